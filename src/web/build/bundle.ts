/** Makes one HTML file from the core that is in FOLDER. Run it from the top: node bundle.cjs FOLDER [SCRIPT FILE] */
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type BuildOptions, type OnLoadResult, type Plugin } from "esbuild";
import { catalogues, course, licences } from "./contents";
import { manual } from "./manual";

const folder = resolve(process.argv[2] ?? "build/web");
const [mainScript = "src/web/main.ts", file = `${folder}/grundy.html`] = process.argv.slice(3);

function json(value: unknown): OnLoadResult {
  return { contents: JSON.stringify(value), loader: "json" };
}

const modules: Record<string, () => OnLoadResult | Promise<OnLoadResult>> = {
  core: () => ({ contents: readFileSync(`${folder}/core.js`), loader: "js" }),
  wasm: () => ({ contents: gzipSync(readFileSync(`${folder}/core.wasm`), { level: 9 }), loader: "binary" }),
  worker: async () => ({ contents: (await bundle("src/web/context/worker.ts")).script, loader: "text" }),
  catalogues: () => json(catalogues()),
  course: () => json(course()),
  manual: () => json(manual()),
};

const embedded: Plugin = {
  name: "embedded",
  setup(builder) {
    builder.onResolve({ filter: /^embedded:/ }, ({ path }) => ({ path: path.slice(9), namespace: "embedded" }));
    builder.onLoad({ filter: /./, namespace: "embedded" }, ({ path }) => modules[path]?.());
  },
};

async function bundle(entry: string): Promise<{ script: string; style: string; inputs: string[] }> {
  const options = {
    entryPoints: [entry],
    bundle: true,
    minify: true,
    charset: "utf8",
    target: "es2022",
    outdir: folder,
    write: false,
    metafile: true,
    plugins: [embedded],
    // The core's glue names these for its runs under Node.
    external: ["fs", "path", "crypto", "child_process", "perf_hooks"],
  } satisfies BuildOptions;
  const { outputFiles, metafile } = await build(options);
  const text = (extension: string): string => outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? "";
  return { script: text(".js"), style: text(".css"), inputs: Object.keys(metafile.inputs) };
}

async function main(): Promise<void> {
  const { script, style, inputs } = await bundle(mainScript);
  // Inside a script element, this would change how the end of the element is found.
  const inline = script.replaceAll("<!--", "\\x3c!--");
  const parts: Record<string, string> = {
    digest: createHash("sha256").update(inline).digest("base64"),
    style,
    script: inline,
    licences: `${readFileSync(`${folder}/licences.txt`, "utf8")}\n${licences(inputs)}`
      .replaceAll("&", "&amp;")
      .replaceAll("<", "&lt;"),
  };
  const frame = readFileSync("src/web/index.html", "utf8");
  writeFileSync(
    file,
    frame.replace(/\{\{(\w+)\}\}/g, (whole, name: string) => parts[name] ?? whole),
  );
}

void main();
