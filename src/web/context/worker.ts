/** Runs one core, away from the page's thread. */
import { Core, Event, parseExactly, type Hooks } from "./core";
import type { FromWorker, ToWorker } from "./messages";
import { Outbox } from "./outbox";
import type { Line } from "./protocol";

const MILLISECONDS_BETWEEN_PAUSES = 100;
/** Only a loop that loads a file could define more in one call. */
const MOST_DEFINITIONS = 100_000;

function send(message: FromWorker): void {
  postMessage(message);
}

function newCall(): { outbox: Outbox; definitions: number; isStopping: boolean; nextPause: number } {
  const nextPause = performance.now() + MILLISECONDS_BETWEEN_PAUSES;
  return { outbox: new Outbox(send), definitions: 0, isStopping: false, nextPause };
}

let core: Promise<Core> | undefined;
let call = newCall();

const hooks: Hooks = {
  receive(event, text) {
    const { outbox } = call;
    if (event === Event.progress) outbox.progress(text);
    else if (event === Event.note) outbox.add(text.length, true, () => ({ event: "note", text }));
    else if (event < Event.note)
      outbox.add(text.length, event === Event.error, () => ({ event: "line", line: parseExactly(text) as Line }));
    return Core.canPause && performance.now() >= call.nextPause;
  },

  // This is not batched, since the worker may be ended at any moment.
  defined(name) {
    if (++call.definitions <= MOST_DEFINITIONS) send({ kind: "defined", name });
  },

  saved(path, bytes) {
    call.outbox.addFile(path, bytes);
  },

  // A timer lets the worker take a message that is waiting for it.
  async pause() {
    await new Promise((resolve) => setTimeout(resolve));
    call.nextPause = performance.now() + MILLISECONDS_BETWEEN_PAUSES;
    return call.isStopping;
  },
};

async function handle(message: ToWorker): Promise<void> {
  switch (message.kind) {
    case "start":
      core = Core.start(message.module, hooks);
      await core;
      break;
    case "files":
      (await core)?.setFiles(message.disk);
      break;
    case "call": {
      call = newCall();
      const reply = await (await core)?.call(message.name, message.request);
      call.outbox.flush();
      send({ kind: "reply", reply });
      break;
    }
    case "stop":
      call.isStopping = true;
  }
}

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  handle(data).catch((error: unknown) => {
    call.outbox.flush();
    send({ kind: "crash", cause: String(error) });
  });
};
