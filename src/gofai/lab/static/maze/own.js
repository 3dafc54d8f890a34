// The reader's own objective: the example to start from, and what Run chooses.

import { CodePanel } from "../shared/code.js";

const EXAMPLES = {
  "An objective": `# objective(maze) is a maze's energy: local search makes it low.
# maze.grid holds the rows of numbers.
from gofai.maze import solve

def objective(maze):
    moves = solve(maze).moves
    if moves is None:
        return 1000
    ones = sum(row.count(1) for row in maze.grid)
    return ones - moves  # A long solution, and few jumps of 1.
`,
};

/** @param {import("./settings.js").Settings} settings */
export function codePanel(settings) {
  return new CodePanel("maze", EXAMPLES, (code) =>
    settings.change({ code, view: "search", objective: "own", frame: -1 }),
  );
}
