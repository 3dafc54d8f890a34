// The user's own heuristic, problem or search: the examples to start from, and what Run chooses.

import { CodePanel } from "../shared/code.js";
import { SEARCHES } from "./settings.js";

const EXAMPLES = {
  "A heuristic": `# h(state), or h(state, problem), estimates the cost that is left.
# On a cave mission: print(state) shows what a state holds.
def h(state, problem):
    x, y = (1, 1) if state.has_gold else problem.cave.gold
    return abs(state.x - x) + abs(state.y - y)
`,
  "A search problem": `# A problem has initial, is_goal and successors. The textbook's
# and Berkeley's classes work too. Call yours "problem".
class Jugs:
    """Measure 2 litres with jugs that hold 4 and 3."""

    initial = (0, 0)

    def is_goal(self, state):
        return state[0] == 2

    def successors(self, state):
        a, b = state
        right, left = min(a, 3 - b), min(b, 4 - a)
        moves = {
            "fill 4": (4, b), "fill 3": (a, 3), "empty 4": (0, b), "empty 3": (a, 0),
            "pour 4 in 3": (a - right, b + right), "pour 3 in 4": (a + left, b - left),
        }
        return [(name, new, 1) for name, new in moves.items() if new != state]

problem = Jugs()

def h(state):
    return 0 if state[0] == 2 else 1
`,
  "A search function": `# bfs(problem), dfs(problem), ucs(problem), greedy(problem, h) or astar(problem, h)
# returns a list of actions, or None. This one has a mistake for you to find.
from heapq import heappop, heappush
from itertools import count

def astar(problem, h):
    ties, expanded = count(), set()
    frontier = [(0, next(ties), 0, problem.initial, [])]
    while frontier:
        _, _, g, state, plan = heappop(frontier)
        if problem.is_goal(state):
            return plan
        if state not in expanded:
            expanded.add(state)
            for action, child, cost in problem.successors(state):
                f = cost + h(child)
                heappush(frontier, (f, next(ties), g + cost, child, plan + [action]))
    return None
`,
};

/**
 * Make the code editor. Run picks the view, problem and heuristic from the names defined.
 * @param {import("./settings.js").Settings} settings
 */
export function codePanel(settings) {
  return new CodePanel("search", EXAMPLES, settings, (code, names) => {
    const { kind, view } = settings.values;
    const isProblem = names.includes("problem");
    const search = [settings.values.algorithm, ...SEARCHES].find(
      (name) => SEARCHES.includes(name) && names.includes(name),
    );
    if (search) {
      // The first look is at a graph, on which an order is easiest to follow.
      const isFirst = !settings.values.code && kind === settings.defaults.kind;
      const world = isFirst || kind === "own" ? "graph" : kind;
      const { heuristic } =
        settings.values.heuristic === "own" ? settings.defaults : settings.values;
      return settings.alter({
        code,
        view: "yours",
        algorithm: search,
        kind: isProblem ? "own" : world,
        heuristic: names.includes("h") ? "own" : heuristic,
      });
    }
    settings.alter({
      code,
      kind: isProblem ? "own" : kind === "own" && names.includes("h") ? "mission" : kind,
      heuristic: isProblem && !names.includes("h") ? settings.defaults.heuristic : "own",
      view: ["exercises", "yours", "practice"].includes(view) ? "watch" : view,
    });
  });
}
