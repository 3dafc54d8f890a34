// Python, in a worker of an exported site. It answers one request at a time: see lab/browser.py.

const RUNTIME = new URL("../runtime/", import.meta.url).href;
const MOST_PRINTED = 200; // Lines, for each request.
// Pyodide holds back a line that has not ended, until its file is synced.
const FLUSH = `import os, sys
for file in sys.__stdout__, sys.__stderr__: file.flush(); os.fsync(file.fileno())`;

const fetchPlain = fetch;

/** @param {string} name */
async function fetched(name) {
  const response = await fetchPlain(RUNTIME + name);
  if (!response.ok) throw new Error(`${name} is missing`);
  return response;
}

/** The export keeps the interpreter compressed, so Pyodide's request for it is answered here. */
async function interpreter() {
  const { body } = await fetched("pyodide.asm.wasm.bin");
  const headers = { "Content-Type": "application/wasm" };
  return new Response(body?.pipeThrough(new DecompressionStream("gzip")), { headers });
}

let printed = 0;
/** @param {string} text */
const print = (text) => printed++ < MOST_PRINTED && postMessage({ printed: text.slice(0, 500) });

async function start() {
  const [wasm, packages, loader, core] = await Promise.all([
    interpreter(),
    fetched("packages.zip"),
    import(`${RUNTIME}pyodide.js`),
    import(`${RUNTIME}pyodide.asm.js`),
  ]);
  globalThis.fetch = async (url) => (`${url}`.endsWith(".wasm") ? wasm : fetchPlain(url));
  const options = { indexURL: RUNTIME, createPyodideModule: core.default };
  const python = await loader.loadPyodide({ ...options, stdout: print, stderr: print });
  python.setStdin({ error: true });
  python.unpackArchive(await packages.arrayBuffer(), "zip");
  return { python, respond: python.pyimport("gofai.lab.browser").respond };
}

const started = start();
started.then(
  () => postMessage({ ready: true }),
  (error) => postMessage({ broken: `Python did not load (${error.message}): reload the page` }),
);

globalThis.onmessage = async ({ data: { name, request, code } }) => {
  const { python, respond } = await started;
  printed = 0;
  try {
    respond(name, request, code, (/** @type {string} */ line) => postMessage({ line }));
    python.runPython(FLUSH);
    postMessage({ done: true });
  } catch {
    postMessage({
      broken: "Python stopped: it may have run out of memory, or recursed too deeply",
    });
  }
};
