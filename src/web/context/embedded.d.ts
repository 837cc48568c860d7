/** Emscripten's glue for the core. */
declare module "embedded:core" {
  export interface CoreModule {
    FS: {
      ErrnoError: new () => unknown;
      chdir(path: string): void;
      mkdirTree(path: string): void;
      readFile(path: string): Uint8Array<ArrayBuffer>;
      writeFile(path: string, bytes: Uint8Array): void;
      unlink(path: string): void;
      rename: (from: string, to: string) => void;
    };
  }

  export default function createModule(options: {
    instantiateWasm(
      imports: { env: WebAssembly.ModuleImports },
      done: (instance: WebAssembly.Instance) => void,
    ): object;
  }): Promise<CoreModule>;
}
