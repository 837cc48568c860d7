/** Gathers a call's output into batches, and bounds it, so that no program can flood the page. */
import type { FromWorker } from "./messages";
import type { Output } from "./protocol";

const MOST_OUTPUTS = 2000;
/** Once a call has sent this much text, it sends no more. Laying out more would stall the page. */
const MOST_CHARACTERS = 2 << 20;
const MOST_SAVED_BYTES = 32 << 20;
/** Past the bound, this many errors and notes are still sent, since they say how the call ended. */
const MOST_LATE_MESSAGES = 20;
const LONGEST_LATE_MESSAGE = 1 << 16;
/** The first outputs go one by one, since the core may then be silent for a second. */
const SENT_AT_ONCE = 100;
const MILLISECONDS_BETWEEN_BATCHES = 100;

export class Outbox {
  private waiting: Output[] = [];
  private count = 0;
  private characters = 0;
  private savedBytes = 0;
  private lateMessages = 0;
  private isFull = false;
  private nextBatch = 0;

  constructor(private readonly send: (message: FromWorker) => void) {}

  addFile(path: string, bytes: Uint8Array<ArrayBuffer>): void {
    this.savedBytes += bytes.length;
    this.add(0, false, () => ({ event: "file", path, bytes }));
  }

  /** `make` is not called for an output that is dropped. */
  add(size: number, isErrorOrNote: boolean, make: () => Output): void {
    const isOver =
      ++this.count > MOST_OUTPUTS || this.characters > MOST_CHARACTERS || this.savedBytes > MOST_SAVED_BYTES;
    this.characters += size;
    if (isOver && !this.isFull) {
      this.isFull = true;
      this.flush();
      this.send({ kind: "overflow" });
    }
    if (this.isFull && !(isErrorOrNote && size <= LONGEST_LATE_MESSAGE && ++this.lateMessages <= MOST_LATE_MESSAGES))
      return;
    this.waiting.push(make());
    if (this.count <= SENT_AT_ONCE || performance.now() >= this.nextBatch) this.flush();
  }

  progress(text: string): void {
    this.waiting.push({ event: "progress", text });
    this.flush();
  }

  flush(): void {
    if (this.waiting.length > 0) this.send({ kind: "outputs", outputs: this.waiting });
    this.waiting = [];
    this.nextBatch = performance.now() + MILLISECONDS_BETWEEN_BATCHES;
  }
}
