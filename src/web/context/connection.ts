/** The page's end of one worker. */
import wasm from "embedded:wasm";
import workerSource from "embedded:worker";
import { t } from "../language";
import type { FromWorker, ToWorker } from "./messages";
import type { Listener } from "./protocol";

/** Thrown by a call whose worker has been ended. `crash` says why, unless the page ended it. */
export class Ended extends Error {
  constructor(readonly crash: string | null) {
    super(crash ?? "stopped");
  }
}

interface PendingCall {
  listener: Listener;
  names: string[];
  resolve(reply: unknown): void;
  reject(reason: Ended): void;
}

let shared: { module: Promise<WebAssembly.Module>; script: string } | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const bytes = new Response(wasm).body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

export class Connection {
  ended: Ended | undefined;

  private readonly worker: Worker;
  private readonly started: Promise<void>;
  private pending: PendingCall | undefined;

  constructor() {
    shared ??= {
      module: compile(),
      script: URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" })),
    };
    this.worker = new Worker(shared.script);
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.receive(data);
    this.worker.onerror = ({ message }) => this.end(message || "the worker cannot start");
    this.started = shared.module
      .then((module) => this.worker.postMessage({ kind: "start", module } satisfies ToWorker))
      .catch((error: unknown) => this.end(String(error)));
  }

  send(message: ToWorker): void {
    void this.started.then(() => this.worker.postMessage(message));
  }

  /** What the call defines is added to `names` as it goes. */
  call(name: string, request: object, listener: Listener = () => undefined, names: string[] = []): Promise<unknown> {
    if (this.ended) return Promise.reject(this.ended);
    this.send({ kind: "call", name, request });
    return new Promise((resolve, reject) => (this.pending = { listener, names, resolve, reject }));
  }

  end(crash: string | null): void {
    this.worker.terminate();
    this.ended ??= new Ended(crash);
    this.pending?.reject(this.ended);
    this.pending = undefined;
  }

  private receive(message: FromWorker): void {
    switch (message.kind) {
      case "outputs":
        for (const output of message.outputs) this.pending?.listener(output);
        break;
      case "defined":
        this.pending?.names.push(message.name);
        break;
      case "overflow":
        this.pending?.listener({
          event: "note",
          text: t("There is too much output, so the rest is not shown. Ask for less at a time."),
        });
        break;
      case "reply":
        this.pending?.resolve(message.reply);
        break;
      case "crash":
        this.end(message.cause);
    }
  }
}
