/** What passes between context.ts and worker.ts. The page sends no call until the last is answered. */
import type { Files, Output } from "./protocol";

export type ToWorker =
  | { kind: "start"; module: WebAssembly.Module }
  | { kind: "files"; files: Files }
  | { kind: "call"; name: string; request: object }
  | { kind: "stop" };

export type FromWorker =
  | { kind: "outputs"; outputs: Output[] }
  | { kind: "reply"; reply: unknown }
  /** The core has trapped, and the worker is of no further use. */
  | { kind: "crash"; cause: string };
