// Python, in a worker of an exported site. It answers one request at a time: see lab/browser.py.

const RUNTIME = new URL("../runtime/", import.meta.url).href;
const MOST_PRINTED = 200; // Lines, for each request.
// Pyodide holds back a line that has not ended, until its file is synced.
const FLUSH = `import os, sys
for file in sys.__stdout__, sys.__stderr__: file.flush(); os.fsync(file.fileno())`;
const [GZIP, ZIP] = [0x1f8b, 0x504b]; // The first two bytes of such files.

// Pyodide avoids a feature of WebAssembly that crashes iOS 18. An iPad calls itself a Mac, and
// differs only in having touch points, which a worker is not told of. So the page passes them on.
const touchPoints = Number(new URL(import.meta.url).searchParams.get("touch"));
Object.defineProperty(navigator, "maxTouchPoints", { value: touchPoints });

/**
 * Download a file of the runtime, and check that its first two bytes are `kind`.
 * @type {(name: string, kind: number) => Promise<ArrayBuffer>}
 */
async function download(name, kind) {
  const response = await fetch(RUNTIME + name);
  if (!response.ok) throw new Error(`${name} is missing from the site`);
  const bytes = await response.arrayBuffer();
  if (bytes.byteLength < 2 || new DataView(bytes).getUint16(0) !== kind) {
    throw new Error(`${name} is damaged on the site, as when Git LFS has replaced it`);
  }
  return bytes;
}

/** @param {ArrayBuffer} bytes */
const decompress = (bytes) =>
  new Response(
    new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();

let printed = 0;
/**
 * Send a line of Python's output to the page, up to the limit for a request.
 * @param {string} text
 */
function print(text) {
  if (printed < MOST_PRINTED) postMessage({ printed: text.slice(0, 500) });
  if (printed++ === MOST_PRINTED) postMessage({ printed: `(Cut after ${MOST_PRINTED} lines.)` });
}

/** Tell the page that Python did not start. @param {any} error */
const giveUp = (error) =>
  postMessage({ broken: `Python did not start: ${error?.message ?? error}` });

/** Download and start Pyodide, and import the lab's Python code. */
async function start() {
  const [wasm, stdlib, packages, loader, core] = await Promise.all([
    download("pyodide.asm.wasm.bin", GZIP).then(decompress),
    download("python_stdlib.zip", ZIP),
    download("packages.zip", ZIP),
    import(`${RUNTIME}pyodide.js`),
    import(`${RUNTIME}pyodide.asm.js`),
  ]);
  postMessage({ downloaded: true });
  // Pyodide would fetch its two files itself. If it cannot instantiate the first, it only logs
  // that, and then waits for ever.
  const fetchPlain = fetch;
  globalThis.fetch = async (url) => {
    if (`${url}`.endsWith(".wasm")) return new Response();
    return `${url}`.endsWith(".zip") ? new Response(stdlib) : fetchPlain(url);
  };
  WebAssembly.instantiateStreaming = (_, imports) => {
    const instance = WebAssembly.instantiate(wasm, imports);
    instance.catch(giveUp);
    return instance;
  };
  const python = await loader.loadPyodide({
    indexURL: RUNTIME,
    createPyodideModule: core.default,
    stdout: print,
    stderr: print,
    env: { PYTHONHASHSEED: "0" }, // A set of strings then has the same order in every browser.
  });
  globalThis.fetch = fetchPlain;
  python.unpackArchive(packages, "zip");
  return { python, respond: python.pyimport("gofai.lab.browser").respond };
}

const started = start();
started.then(() => postMessage({ ready: true }), giveUp);

globalThis.onmessage = async ({ data: { name, request, code } }) => {
  const { python, respond } = await started;
  printed = 0;
  try {
    // Safari can end a worker only while it runs JavaScript, which an endless loop in Python never
    // does. Given a buffer to look for Ctrl-C in, Python runs some all the time.
    python.setInterruptBuffer(code ? new Uint8Array(1) : undefined);
    respond(name, request, code, (/** @type {string} */ line) => postMessage({ line }));
    python.runPython(FLUSH);
    postMessage({ done: true });
  } catch {
    postMessage({
      broken: "Python stopped: it may have run out of memory, or recursed too deeply",
    });
  }
};
