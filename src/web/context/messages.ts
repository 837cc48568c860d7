/** What passes between context.ts and worker.ts. The page sends no call until the last is answered. */
import type { Output } from "./protocol";

/** The files that the page has given, and those that programs have saved, by path. */
export type Disk = Record<string, string | Uint8Array>;

export type ToWorker =
  | { kind: "start"; module: WebAssembly.Module }
  | { kind: "files"; disk: Disk }
  | { kind: "call"; name: string; request: object }
  | { kind: "stop" };

export type FromWorker =
  | { kind: "outputs"; outputs: Output[] }
  | { kind: "defined"; name: string }
  /** The call has sent as much as it may. */
  | { kind: "overflow" }
  | { kind: "reply"; reply: unknown }
  /** The core has trapped, and the worker is of no further use. */
  | { kind: "crash"; cause: string };
