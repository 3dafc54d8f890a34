// Runs preparing.py under Pyodide, in the folder into which the export has fetched everything.

import { loadPyodide } from "./pyodide.mjs";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/work", ".");
try {
  pyodide.runPython(`
import sys
sys.path.insert(0, "/work/packages")
from gofai.lab.export.preparing import prepare
prepare("/work")`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
