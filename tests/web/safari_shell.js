/* global arguments, load, read */
/** Runs texts in the core under jsc, the shell of Safari's engine: jsc safari_shell.js -- FOLDER TEXT... */
const [folder, ...texts] = arguments;

// The shell has none of a browser's objects. The texts are ASCII.
Object.assign(globalThis, {
  self: { location: { href: "" } },
  module: {},
  console: { log: print, warn: print },
  performance: Date,
  crypto: { getRandomValues: (array) => array },
  TextEncoder: class {
    encode = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));
  },
  TextDecoder: class {
    decode = (bytes) => String.fromCharCode(...bytes);
  },
});
load(`${folder}/core.cjs`);

async function main() {
  const core = await globalThis.module.exports.Core.start(
    new WebAssembly.Module(read(`${folder}/core.wasm`, "binary")),
    { receive: (_, text) => print(text), defined() {} },
  );
  await core.call("open", { flags: 0 });
  for (const text of texts) await core.call("run", { name: "test", text, options: 0 });
}

main().catch(print);
