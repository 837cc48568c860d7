/** One instance of the core, with its own memory and files. It runs in a worker, or under Node for the tests. */
import createModule, { type CoreModule } from "embedded:core";
import type { Disk } from "./messages";

/** The values of GrundyEvent. */
export const Event = { result: 0, check: 1, error: 2, note: 3, progress: 4 } as const;

export interface Hooks {
  /** Returns whether `pause` should be called now. */
  receive(event: number, text: string): boolean;
  defined(name: string): void;
  saved(path: string, bytes: Uint8Array<ArrayBuffer>): void;
  /** Lets other work run in the middle of a call, and says whether to stop that call. */
  pause(): Promise<boolean>;
}

type HostCall = (name: number, request: number) => number | Promise<number>;

interface Exports {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  host_call: HostCall;
}

/** JavaScript promise integration, by which WebAssembly waits for a promise. Not every browser has it. */
const { Suspending, promising } = WebAssembly as {
  Suspending?: new (wait: () => Promise<boolean>) => WebAssembly.ImportValue;
  promising?: (call: HostCall) => HostCall;
};

const FOLDER = "/playground/";

/** The core reads UTF-8, which has no code for half of a surrogate pair. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}

/** Parses JSON from the core. An integer too large for a number to hold exactly becomes a string of its digits. */
export function parseExactly(json: string): unknown {
  if (!/\d{16}/.test(json)) return JSON.parse(json);
  const quoted = json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token,
  );
  return JSON.parse(quoted);
}

export class Core {
  static readonly canPause = Suspending !== undefined;

  private given: Disk = {};
  private readonly hostCall: HostCall;

  private constructor(
    private readonly exports: Exports,
    private readonly files: CoreModule["FS"],
    hooks: Hooks,
  ) {
    this.hostCall = promising ? promising(exports.host_call) : exports.host_call;
    files.mkdirTree(FOLDER);
    files.chdir(FOLDER);
    // The core saves a file by writing a draft and renaming it.
    const rename = files.rename;
    files.rename = (draft, path) => {
      rename(draft, path);
      hooks.saved(path.startsWith(FOLDER) ? path.slice(FOLDER.length) : path, files.readFile(path));
    };
  }

  static async start(module: WebAssembly.Module, hooks: Hooks): Promise<Core> {
    let exports!: Exports;
    const { FS } = await new Promise<CoreModule>((resolve, reject) => {
      createModule({
        instantiateWasm(imports, done) {
          Object.assign(imports.env, {
            page_receive: (event: number, text: number) => hooks.receive(event, readText(exports, text)),
            page_defined: (name: number) => hooks.defined(readText(exports, name)),
            page_pause: Suspending ? new Suspending(() => hooks.pause()) : () => false,
          });
          WebAssembly.instantiate(module, imports)
            .then((instance) => {
              exports = instance.exports as unknown as Exports;
              done(instance);
            })
            .catch(reject);
          return {};
        },
      }).then(resolve, reject);
    });
    return new Core(exports, FS, hooks);
  }

  /** Makes one of the calls of host.c. If it throws, the core is of no further use. */
  async call(name: string, request: object): Promise<unknown> {
    const reply = await this.hostCall(this.newText(name), this.newText(JSON.stringify(request, wellFormed)));
    if (reply === 0) throw new Error(`the call ${name} has no reply`);
    return parseExactly(readText(this.exports, reply));
  }

  /** Files that programs have saved stay, unless these replace them. One whose path cannot be made is left out. */
  setFiles(given: Disk): void {
    const attempt = (change: () => void): void => {
      try {
        change();
      } catch (error) {
        if (!(error instanceof this.files.ErrnoError)) throw error;
      }
    };
    for (const path of Object.keys(this.given)) if (!Object.hasOwn(given, path)) attempt(() => this.files.unlink(path));
    for (const [path, contents] of Object.entries(given)) {
      attempt(() => {
        this.files.mkdirTree(FOLDER + path.slice(0, path.lastIndexOf("/") + 1));
        this.files.writeFile(
          FOLDER + path,
          typeof contents === "string" ? new TextEncoder().encode(contents) : contents,
        );
      });
    }
    this.given = given;
  }

  private newText(text: string): number {
    const bytes = new TextEncoder().encode(`${text}\0`);
    const address = this.exports.malloc(bytes.length);
    if (address === 0) throw new Error("no memory for a request");
    new Uint8Array(this.exports.memory.buffer).set(bytes, address);
    return address;
  }
}

function readText({ memory }: Exports, address: number): string {
  const bytes = new Uint8Array(memory.buffer, address);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}
