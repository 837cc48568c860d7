/** The modules that build/bundle.ts makes. */

declare module "*.css";

/** worker.ts, bundled as a classic script. */
declare module "embedded:worker" {
  const source: string;
  export default source;
}

/** The core's WebAssembly, compressed with gzip. */
declare module "embedded:wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

/** For each language, the translations of the page's own words. */
declare module "embedded:catalogues" {
  const catalogues: Record<string, Record<string, string>>;
  export default catalogues;
}

/** The tour, the worksheets and their marking files, by their paths below games/. */
declare module "embedded:course" {
  const files: Record<string, string>;
  export default files;
}

/** Pages of the manual, by their file names. */
declare module "embedded:manual" {
  const pages: Record<string, { title: string; html: string }>;
  export default pages;
}
