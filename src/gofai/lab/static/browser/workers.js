// How an exported site answers: from the examples that came with it, or else from
// Python in a worker.
//
// A busy worker cannot receive messages, so cancelling terminates it. A second one is kept ready.

const GRACE = 1000; // Milliseconds for cancelled work to end by itself, which is cheaper.
const LONGEST = 310_000; // Python ends its own work at 300 s, but not a student's endless loop.
const LONGEST_START = 120_000; // From when its files have arrived.

/** @typedef {{line?: string, done?: true, downloaded?: true, ready?: true, broken?: string, printed?: string}} Reply */

/** @typedef {{work: object, listener: (reply: Reply) => void}} Request */

/**
 * Write one JSON line of an answer, as the server would.
 * @param {string} kind
 * @param {object} value
 */
const message = (kind, value) => JSON.stringify({ [kind]: value });

/** Receives each line that Python prints. @type {(line: string) => void} */
let onPrint;

/** A worker that runs Python, and the request that it is answering. */
class Python {
  isReady = false;
  /** Receives the replies while it works on a request. @type {((reply: Reply) => void) | null} */
  listener = null;
  #limit = 0;

  constructor() {
    // A worker that is made from a blob is under the page's security policy.
    const file = new URL(`worker.js?touch=${navigator.maxTouchPoints}`, import.meta.url);
    const script = `import ${JSON.stringify(file)};`;
    const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    this.worker = new Worker(address, { type: "module" });
    this.worker.onerror = () => this.receive({ broken: "Python did not start: reload the page" });
    this.worker.onmessage = ({ data }) => this.receive(data);
  }

  get isIdle() {
    return this.isReady && !this.listener;
  }

  /**
   * Start on a request. The time limit counts from now, however long it has waited.
   * @param {Request} request
   */
  take({ work, listener }) {
    this.listener = listener;
    const broken = "stopped at the limit of 300 seconds";
    this.#limit = setTimeout(() => this.receive({ broken }), LONGEST);
    this.worker.postMessage(work);
    listener({ line: message("progress", { doing: "Working" }) });
  }

  /**
   * Handle a worker's message: pass it on, and then free or end the worker if it is done.
   * @param {Reply} reply
   */
  receive(reply) {
    if (reply.printed !== undefined) return onPrint(reply.printed);
    if (reply.downloaded) {
      const broken = "Python did not start in two minutes: close other tabs, and try again";
      this.#limit = setTimeout(() => this.receive({ broken }), LONGEST_START);
      return;
    }
    this.listener?.(reply);
    if (reply.line) return;
    this.listener = null;
    clearTimeout(this.#limit);
    if (reply.ready) {
      this.isReady = true;
      document.documentElement.dataset.python = "ready";
    }
    if (reply.broken) {
      this.worker.terminate();
      pythons.delete(this);
      // A spare that fails to start leaves the waiting work to the other.
      if (!this.isReady && !pythons.size) for (const one of waiting.splice(0)) one.listener(reply);
    }
    if (this.isReady) dispatch();
  }
}

/** @type {Set<Python>} */
const pythons = new Set();
/** @type {Request[]} */
const waiting = [];

/** Give work to each idle worker. The spare starts only when no other is still starting. */
function dispatch() {
  if (pythons.size < 2 && [...pythons].every((python) => python.isReady)) pythons.add(new Python());
  for (const python of pythons) {
    const next = python.isIdle && waiting.shift();
    if (next) python.take(next);
  }
}

/**
 * Make a key for a request that ignores the order of the query's fields.
 * @type {(name: string, query: object) => string}
 */
const keyOf = (name, query) => JSON.stringify([name, Object.entries(query).sort()]);

/** @type {Promise<{name: string, query: object, lines: string[]}[]>} */
let examples;

/** Fetch the examples, and then start Python. @param {typeof onPrint} printListener */
export function start(printListener) {
  onPrint = printListener;
  examples = fetch(new URL("../runtime/examples.json", import.meta.url))
    .then((response) => response.json())
    .catch(() => [])
    .finally(dispatch);
}

/**
 * Yield the lines of an operation's answer.
 * @param {string} name
 * @param {object} query
 * @param {string} code
 * @param {AbortSignal} [signal]
 */
export async function* lines(name, query, code, signal) {
  const key = keyOf(name, query);
  const known = !code && (await examples).find((one) => keyOf(one.name, one.query) === key);
  if (known) return yield* known.lines;
  signal?.throwIfAborted();

  const isUp = [...pythons].some((python) => python.isReady);
  const doing = isUp ? "Waiting for other work" : "Waiting for Python to start";
  const unread = [message("progress", { doing })];
  let wake = () => {};
  /** @param {Reply} reply */
  const listener = ({ line, broken }) => {
    if (line || broken) unread.push(line ?? message("error", { cause: broken }));
    wake();
  };
  /** Terminate the worker that is still busy with this request, if any. */
  const end = () =>
    [...pythons].find((one) => one.listener === listener)?.receive({ broken: "cancelled" });
  const request = { work: { name, request: JSON.stringify(query), code }, listener };
  signal?.addEventListener("abort", () => wake());
  waiting.push(request);
  dispatch();
  try {
    while (true) {
      signal?.throwIfAborted();
      const line = unread.shift();
      if (line) yield line;
      else await new Promise((resolve) => (wake = () => resolve(null)));
    }
  } finally {
    if (waiting.includes(request)) waiting.splice(waiting.indexOf(request), 1);
    else setTimeout(end, GRACE);
  }
}
