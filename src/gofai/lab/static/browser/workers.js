// How an exported site answers: from the examples that came with it, or else from Python in a worker.
//
// A busy worker hears nothing, so to cancel is to end it. There are two, and so one is always warm.

const GRACE = 1000; // Milliseconds for cancelled work to end by itself, which is cheaper.
const LONGEST = 310_000; // Python ends its own work at 300 s, but not a student's endless loop.

/** @typedef {{line?: string, done?: true, ready?: true, broken?: string, printed?: string}} News */

/** @param {string} kind @param {object} value */
const message = (kind, value) => JSON.stringify({ [kind]: value });

/** Tells of each line that Python prints, as a "print" event. */
export const output = new EventTarget();

class Python {
  isReady = false;
  /** Hears the news while it works on a request. @type {((news: News) => void) | null} */
  listener = null;

  constructor() {
    // A worker that is made from a blob is under the page's security policy.
    const script = `import ${JSON.stringify(new URL("worker.js", import.meta.url))};`;
    const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    this.worker = new Worker(address, { type: "module" });
    this.worker.onerror = () => this.hear({ broken: "Python did not load: reload the page" });
    this.worker.onmessage = ({ data }) => this.hear(data);
  }

  /** @param {News} news */
  hear(news) {
    if (news.printed !== undefined) {
      output.dispatchEvent(new CustomEvent("print", { detail: news.printed }));
      return;
    }
    this.listener?.(news);
    if (news.done) this.listener = null;
    if (news.ready) this.isReady = true;
    if (news.broken) {
      this.worker.terminate();
      pythons.delete(this);
      if (!this.isReady) for (const { listener } of waiting.splice(0)) listener(news);
    }
    if (news.ready) document.documentElement.dataset.python = "ready";
    if (this.isReady && !news.line) dispatch();
  }
}

/** @type {Set<Python>} */
const pythons = new Set();
/** @type {{work: object, listener: (news: News) => void}[]} */
const waiting = [];

/** Give work to each idle worker. The spare starts only when no other is still starting. */
function dispatch() {
  if (pythons.size < 2 && [...pythons].every((python) => python.isReady)) pythons.add(new Python());
  for (const python of pythons) {
    const next = python.isReady && !python.listener && waiting.shift();
    if (!next) continue;
    python.listener = next.listener;
    python.worker.postMessage(next.work);
  }
}

/** The same for two queries that differ only in the order of their keys. @type {(name: string, query: object) => string} */
const keyOf = (name, query) => JSON.stringify([name, Object.entries(query).sort()]);

/** @type {Promise<{name: string, query: object, lines: string[]}[]>} */
const examples = fetch(new URL("../runtime/examples.json", import.meta.url))
  .then((response) => response.json())
  .catch(() => [])
  .finally(dispatch);

/**
 * The lines of an operation's answer.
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

  /** @type {(string | undefined)[]} */
  const heard = [...pythons].some((python) => python.isReady && !python.listener)
    ? []
    : [message("progress", { doing: "Waiting for Python to start" })];
  let wake = () => {};
  /** @param {News} news */
  const listener = ({ line, broken }) => {
    if (line || broken) heard.push(line ?? message("error", { cause: broken }));
    wake();
  };
  /** @param {string} broken */
  const end = (broken) => [...pythons].find((one) => one.listener === listener)?.hear({ broken });
  const request = { work: { name, request: JSON.stringify(query), code }, listener };
  const limit = setTimeout(end, LONGEST, "stopped at the limit of 300 seconds");
  signal?.addEventListener("abort", () => wake());
  waiting.push(request);
  dispatch();
  try {
    while (true) {
      signal?.throwIfAborted();
      const line = heard.shift();
      if (line) yield line;
      else await new Promise((resolve) => (wake = () => resolve(null)));
    }
  } finally {
    clearTimeout(limit);
    if (waiting.includes(request)) waiting.splice(waiting.indexOf(request), 1);
    else setTimeout(end, GRACE, "the work was cancelled");
  }
}
