// Runs preparing.py under Pyodide, in the folder into which the export has fetched everything.

import { loadPyodide } from "./pyodide.mjs";

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/fetched", ".");
try {
  pyodide.runPython(`
import sys
sys.path.insert(0, "/fetched/packages")
from gofai.lab.export.preparing import prepare
prepare("/fetched")`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
