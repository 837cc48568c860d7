/** Runs one core, away from the page's thread. */
import { Core, Event, parseExactly } from "./core";
import type { FromWorker, ToWorker } from "./messages";
import type { Line, Output } from "./protocol";

const MILLISECONDS_BETWEEN_PAUSES = 100;

let core: Promise<Core> | undefined;
let isStopping = false;
let nextPause = 0;

function send(message: FromWorker): void {
  postMessage(message);
}

function output(item: Output): void {
  send({ kind: "outputs", outputs: [item] });
}

function receive(event: number, text: string): boolean {
  if (event === Event.note) output({ event: "note", text });
  else if (event === Event.progress) output({ event: "progress", text });
  else if (event < Event.note) output({ event: "line", line: parseExactly(text) as Line });
  return Core.canPause && performance.now() >= nextPause;
}

/** A timer lets the worker take a message that is waiting for it. */
async function pause(): Promise<boolean> {
  await new Promise((resolve) => setTimeout(resolve));
  nextPause = performance.now() + MILLISECONDS_BETWEEN_PAUSES;
  return isStopping;
}

async function handle(message: ToWorker): Promise<void> {
  switch (message.kind) {
    case "start":
      core = Core.start(message.module, {
        receive,
        pause,
        saved: (path, bytes) => output({ event: "file", path, bytes }),
      });
      break;
    case "files":
      (await core)?.setFiles(message.files);
      break;
    case "call":
      isStopping = false;
      nextPause = performance.now() + MILLISECONDS_BETWEEN_PAUSES;
      send({ kind: "reply", reply: await (await core)?.call(message.name, message.request) });
      break;
    case "stop":
      isStopping = true;
  }
}

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  handle(data).catch((error: unknown) => send({ kind: "crash", cause: String(error) }));
};
