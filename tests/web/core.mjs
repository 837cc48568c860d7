/** Runs the core's WebAssembly under Node, with text for output, as the command has. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

// Emscripten's glue is built for a worker, and asks where its script is.
globalThis.self ??= { location: { href: "" } };

export const folder = resolve(process.env.GRUNDY_WEB ?? "build/web");
const { Core, Event } = createRequire(import.meta.url)(`${folder}/core.cjs`);
const module = new WebAssembly.Module(readFileSync(`${folder}/core.wasm`));

/** Returns a function that runs a text, or a file if the text is null. `flags` is a union of GrundyFlag. */
export async function openCore({ flags = 0, bytes = 0, seconds = 0, language = "en", files = {} } = {}) {
  let results, messages;
  const core = await Core.start(module, {
    receive(event, text) {
      if (event === Event.result) results += `${text}\n`;
      else if (event !== Event.progress) messages += `${text}\n`;
      return false;
    },
    defined() {},
    saved() {},
  });
  core.setFiles(files);
  await core.call("open", { flags });
  await core.call("configure", { language, seconds, bytes });
  return async (text, name = "test") => {
    results = messages = "";
    const { status } = await core.call("run", { name, text, options: 0 });
    return { status, results, messages };
  };
}
