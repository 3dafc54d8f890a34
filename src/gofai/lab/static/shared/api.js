// The pages' only way to call Python. An answer is a stream of JSON lines: see lab/work.py.

import * as pythonWorkers from "../browser/workers.js";
import { capitalised } from "./format.js";

/** @typedef {{doing: string, done?: number | null, total?: number | null}} Progress */

/** @typedef {{cause: string, file?: string, line?: number, column?: number}} Remark */

/** An exported site has no server: its pages run Python themselves, in workers. */
export const workers = document.querySelector("meta[name=python]") && pythonWorkers;

/** The code that the user has chosen to run there, and listeners for its faults and its output. */
export const own = {
  code: "",
  onFault: (/** @type {Remark} */ _remark) => {},
  onPrint: (/** @type {string} */ _line) => {},
};
workers?.start((line) => own.onPrint(line));

/** Reports bad input, a warning or a server failure, with its file and line if known. */
export class Fault extends Error {
  /** @param {Remark} remark */
  constructor({ cause, file, line, column }) {
    const place = [file, line && `line ${line}`, column && `column ${column}`].filter(Boolean);
    const text = place.length ? `${place.join(", ")}: ${cause}` : cause;
    super(file ? text : capitalised(text));
    /** The line of the text that was sent, if the fault is there and not in a file. */
    this.line = file ? undefined : line;
    /** Whether the library refused the input, so that asking again is of no use. */
    this.isOfInput = line !== undefined;
  }
}

/**
 * Fetch the result of an operation, such as "search/run". Throws a Fault if there is none.
 * @param {string} operation
 * @param {object} query
 * @param {{signal?: AbortSignal, onProgress?: (progress: Progress) => void,
 *   onPartial?: (piece: any) => void, onWarning?: (warning: Fault) => void}} [options]
 * @returns {Promise<any>}
 */
export async function call(operation, query, { signal, onProgress, onPartial, onWarning } = {}) {
  const answer = workers?.lines(operation, query, own.code, signal);
  for await (const line of answer ?? served(operation, query, signal)) {
    signal?.throwIfAborted();
    const message = JSON.parse(line);
    if ("result" in message) return message.result;
    if (workers && message.error?.file?.startsWith("your_code.py")) own.onFault(message.error);
    if ("progress" in message) onProgress?.(message.progress);
    else if ("partial" in message) onPartial?.(message.partial);
    else if ("warning" in message) onWarning?.(new Fault(message.warning));
    else throw new Fault(message.error);
  }
  throw new Fault({ cause: "the lab stopped before it had answered" });
}

/**
 * Send a request to the lab's server, and yield the lines of its answer.
 * @param {string} operation
 * @param {object} query
 * @param {AbortSignal} [signal]
 */
async function* served(operation, query, signal) {
  const headers = { "Content-Type": "application/json" };
  const request = { method: "POST", headers, body: JSON.stringify(query), signal };
  try {
    const { body } = await fetch(`/api/${operation}`, request);
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
      const pieces = read.value.split("\n");
      pieces[0] = unfinished + pieces[0];
      unfinished = pieces.pop() ?? "";
      yield* pieces;
    }
    if (unfinished) yield unfinished;
  } catch {
    signal?.throwIfAborted();
    throw new Fault({ cause: "the lab does not answer: is `gofai lab` still running?" });
  }
}
