"""A right solution of each assignment, as a student might write it."""

from gofai.course.handouts import starter


def after_starter(kind, code):
    """The starter's definitions, then those that replace them, then its last lines."""
    head, guard, tail = starter(kind).partition('if __name__ == "__main__":')
    return f"{head}{code}\n\n{guard}{tail}".replace("$variant", "DU-03-41")


def changed(source, *pairs):
    """A mistake, as replacements that must each find their text."""
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


WUMPUS = (
    changed(
        starter("wumpus").partition("def choose")[0],
        "import match",
        "import instantiate, match",
        "# TODO: rules for",
        '([("Clean", "?x"), ("Adjacent", "?x", "?y")], ("Free", "?y")),\n    #',
        "# TODO: fire each",
        "self.fire()  # on a fact",
        "# TODO: apply the",
        "self.fire()  # on a rule",
        "    def ask(",
        """    def fire(self):
        grown = True
        while grown:
            grown = False
            for premises, conclusion in self.rules:
                ways = [{}]
                for premise in premises:
                    ways = [way | more for way in ways
                            for more in self.ask(instantiate(premise, way))]
                for way in ways:
                    fact = tuple(instantiate(conclusion, way))
                    if fact not in self.facts:
                        self.facts.append(fact)
                        grown = True

    def ask(""",
        "for fact in self.facts]",
        "for fact in self.facts if fact[0] == pattern[0]]",
    )
    + """
def cells(kb, kind):
    return {found["?x"] for found in kb.ask((kind, "?x"))}

def near(kb, cell):
    return [found["?y"] for found in kb.ask(("Adjacent", cell, "?y"))]

def toward(a, b):
    return "Right" if b[5] > a[5] else "Left" if b[5] < a[5] else "Up" if b[6] > a[6] else "Down"

def first_step(kb, here, targets):
    queue, visited = [[here]], cells(kb, "Visited")
    for way in queue:
        if way[-1] in targets:
            return way[1]
        if way[-1] in visited:
            queue += [[*way, c] for c in near(kb, way[-1]) if all(c != w[-1] for w in queue)]

kb, world, alive = KnowledgeBase(), intialize_world(), True
for rule in RULES:
    kb.tell_rule(*rule)
percept = take_action(world, "Right")
while percept[7] == "living":
    here = percept[5]
    perceive(kb, percept, look_ahead(world))
    if percept[2] == "glitter":
        take_action(world, "PickUp")
    visited, free = cells(kb, "Visited"), cells(kb, "Free")
    smelled = [set(near(kb, cell)) - free - visited for cell in cells(kb, "Nasty")]
    lairs = set.intersection(*smelled) if alive and smelled else set()
    safe = {cell for cell in cells(kb, "Solid") - visited if not alive or cell not in lairs}
    there = first_step(kb, here, lairs if len(lairs) == 1 else safe or {"Cell 11"} - {here})
    if there is None:
        take_action(world, "Exit")
        break
    take_action(world, toward(here, there))
    alive, action = (False, "Shoot") if there in lairs else (alive, "Step")
    percept = take_action(world, action)
"""
)

BLOCKS = after_starter(
    "blocks",
    """
import heapq

def towers(world):
    return {s[i]: s[i + 1:] for s in world.get_state() for i in range(len(s))}

def estimate(self, goal):
    now, then = towers(self), towers(goal)
    wrong = [b for b in now if now[b] != then[b]]
    return len(wrong) + sum(bool(set(now[b]) & set(then[b])) for b in wrong)

def search(self, start, goal):
    plans, frontier = {start: []}, [(0, 0, start)]
    while frontier:
        _, _, world = heapq.heappop(frontier)
        if world == goal:
            return plans[world]
        for move, child in world.get_neighbors():
            plan = plans[world] + [move]
            if child not in plans or len(plan) < len(plans[child]):
                plans[child], h = plan, child.heuristic(goal)
                heapq.heappush(frontier, (len(plan) + h, h, child))

BlockWorldHeuristic.heuristic, AStar.search = estimate, search
""",
)
DEADLOCKS = "len(wrong) + sum(bool(set(now[b]) & set(then[b])) for b in wrong)"

SEARCH = """
from collections import deque
from heapq import heappop, heappush
from itertools import count

def blind(problem, take):
    closed, frontier = set(), deque([(problem.initial, [])])
    while frontier:
        state, plan = take(frontier)
        if problem.is_goal(state):
            return plan
        if state not in closed:
            closed.add(state)
            frontier.extend((child, [*plan, a]) for a, child, _ in problem.successors(state))

def bfs(problem):
    return blind(problem, deque.popleft)

def dfs(problem):
    return blind(problem, deque.pop)

def ucs(problem):
    return astar(problem, lambda state: 0)

def astar(problem, h):
    ties, best, frontier = count(), {problem.initial: 0}, [(0, 0, 0, problem.initial, [])]
    while frontier:
        _, _, g, state, plan = heappop(frontier)
        if problem.is_goal(state):
            return plan
        if g > best[state]:
            continue
        for action, child, cost in problem.successors(state):
            if g + cost < best.get(child, 1e9):
                best[child] = g + cost
                f = g + cost + h(child)
                heappush(frontier, (f, next(ties), g + cost, child, [*plan, action]))
"""

HEURISTIC = """
def heuristic(state, problem):
    x, y = problem.cave.gold
    if state.has_gold:
        return state.x + state.y - 2
    return abs(state.x - x) + abs(state.y - y) + 1 + x + y - 2
"""

MAZE = after_starter(
    "maze",
    """
import math

def landings(maze, r, c):
    k, n = maze[r][c], len(maze)
    ends = (r + k, c), (r - k, c), (r, c + k), (r, c - k)
    return [(y, x) for y, x in ends if 0 <= y < n and 0 <= x < n]

def distances(maze):
    found, queue = {(0, 0): 0}, [(0, 0)]
    while queue:
        cell = queue.pop(0)
        for end in landings(maze, *cell):
            if end not in found:
                found[end] = found[cell] + 1
                queue.append(end)
    return found

def walk(maze, iterations, chance):
    best, now, n = maze, energy(maze), len(maze)
    for step in range(iterations):
        r, c = divmod(random.randrange(n * n - 1), n)
        other = [row[:] for row in maze]
        other[r][c] = random.choice(
            [k for k in range(1, longest_jump(n, r, c) + 1) if k != maze[r][c]])
        rise = energy(other) - now
        if rise <= 0 or random.random() < chance(rise, step):
            maze, now = other, now + rise
            best = min(maze, best, key=energy)
    return best

def descend(maze, iterations):
    return walk(maze, iterations, lambda rise, step: 0)

def restarts(n, iterations, descents):
    first = random_maze(n)
    starts = [first] + [random_maze(n) for _ in range(descents - 1)]
    return min((descend(maze, iterations) for maze in starts), key=energy)

def uphill(maze, iterations, p):
    return walk(maze, iterations, lambda rise, step: p)

def anneal(maze, iterations, t, decay):
    return walk(maze, iterations, lambda rise, step: math.exp(-rise / (t * decay**step)))

def design_energy(maze):
    found, ways = distances(maze), {(0, 0): 1}
    for cell in found:
        for end in landings(maze, *cell):
            if found[end] == found[cell] + 1:
                ways[end] = ways.get(end, 0) + ways[cell]
    leads = {goal := (len(maze) - 1,) * 2}
    for _ in found:
        leads |= {cell for cell in found if leads & set(landings(maze, *cell))}
    return energy(maze) + 100 * (ways.get(goal) != 1) + len(found.keys() - leads)

def epsilon_greedy(values, epsilon):
    if random.random() < epsilon:
        return random.randrange(len(values))
    return values.index(max(values))

def softmax(values, tau):
    weights = [math.exp((value - max(values)) / tau) for value in values]
    return random.choices(range(len(values)), weights)[0]

def bandit(arms, pull, choose, pulls):
    means, counts = [0.0] * len(arms), [0] * len(arms)
    for turn in range(pulls):
        i = turn if turn < len(arms) else choose(means)
        counts[i] += 1
        means[i] += (pull(arms[i]) - means[i]) / counts[i]
    return means

def sarsa(world, episodes, alpha, gamma, epsilon):
    q = {}
    def decide(state):
        pairs = [(state, action) for action in world.actions(state)]
        return pairs and pairs[epsilon_greedy([q.get(p, 0) for p in pairs], epsilon)] or None
    for _ in range(episodes):
        pair = decide(world.reset())
        while pair:
            state, reward = world.step(pair[1])
            after = decide(state)
            future = q.get(after, 0)
            q[pair] = q.get(pair, 0) + alpha * (reward + gamma * future - q.get(pair, 0))
            pair = after
    return q

def variant_moves(maze):
    kind, (a, b), (y, x) = VARIANT.split("-")
    ways = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]
    ways = [(i, j) for i, j in ways if "D" in kind or not (i and j)]
    far = {(int(a), int(b), None): 0}
    for r, c, back in (queue := list(far)):
        if (r, c) == (int(y), int(x)):
            return far[r, c, back]
        for i, j in ways:
            s, d = r + i * maze[r][c], c + j * maze[r][c]
            end = s % 6, d % 6, (-i, -j) if "U" in kind else None
            if ("W" in kind or (s, d) == end[:2]) and (i, j) != back and end not in far:
                far[end] = far[r, c, back] + 1
                queue.append(end)
""",
)

# Unlike the reference, these rules keep a fact for every square, and are written infix.
PAWNS = """
role(white) role(black) foe(white,black) foe(black,white)
col(a) col(b) col(c) side(a,b) side(b,a) side(b,c) side(c,b)
step(white,1,2) step(white,2,3) step(white,3,4) step(black,4,3) step(black,3,2) step(black,2,1)
init(at(X,1,white)) :- col(X)
init(at(X,2,none)) :- col(X)
init(at(X,3,none)) :- col(X)
init(at(X,4,black)) :- col(X)
init(turn(white))
can(R,move(X,M,X,N)) :- true(turn(R)) & true(at(X,M,R)) & step(R,M,N) & true(at(X,N,none))
can(R,move(X,M,Y,N)) :- true(turn(R)) & true(at(X,M,R)) & step(R,M,N) & side(X,Y) & foe(R,O) & true(at(Y,N,O))
legal(R,A) :- can(R,A)
legal(R,noop) :- foe(R,O) & true(turn(O))
changed(X,M) :- does(R,move(X,M,Y,N))
changed(Y,N) :- does(R,move(X,M,Y,N))
next(at(X,M,none)) :- does(R,move(X,M,Y,N))
next(at(Y,N,R)) :- does(R,move(X,M,Y,N))
next(at(X,M,W)) :- true(at(X,M,W)) & ~changed(X,M)
next(turn(R)) :- foe(R,O) & true(turn(O))
free :- can(R,A)
wins(white) :- true(at(X,4,white))
wins(black) :- true(at(X,1,black))
wins(R) :- foe(R,O) & true(turn(O)) & ~free
terminal :- wins(R)
goal(R,100) :- wins(R)
goal(R,0) :- role(R) & ~wins(R)
"""  # noqa: E501

PLAYER = """
from itertools import product

def value(game, state, role, depth):
    if game.is_terminal(state):
        return game.goal(state, role)
    return max(worth(game, state, role, m, depth) for m in game.legal(state, role)) if depth else 50

def worth(game, state, role, move, depth, known={}):
    if (state, role, move, depth) not in known:
        moves = [[move] if each == role else game.legal(state, each) for each in game.roles]
        after = [game.next(state, joint) for joint in product(*moves)]
        known[state, role, move, depth] = min(value(game, s, role, depth - 1) for s in after)
    return known[state, role, move, depth]

def choose(game, state, role):
    return max(game.legal(state, role), key=lambda move: worth(game, state, role, move, 99))

def children(game, state):
    for joint in product(*(game.legal(state, each) for each in game.roles)):
        yield game.next(state, joint)

def minimax(game, state, role, mine=True):
    if game.is_terminal(state):
        return game.goal(state, role)
    return (max if mine else min)(minimax(game, s, role, not mine) for s in children(game, state))

def alpha_beta(game, state, role, mine=True, alpha=-1e9, beta=1e9):
    if game.is_terminal(state):
        return game.goal(state, role)
    for child in children(game, state):
        found = alpha_beta(game, child, role, not mine, alpha, beta)
        alpha, beta = (max(alpha, found), beta) if mine else (alpha, min(beta, found))
        if alpha >= beta:
            break
    return alpha if mine else beta
"""

EPILOG_PAWNS = """
role(white) role(black) foe(white,black) foe(black,white)
col(a) col(b) col(c) side(a,b) side(b,a) side(b,c) side(c,b)
step(white,1,2) step(white,2,3) step(white,3,4) step(black,4,3) step(black,3,2) step(black,2,1)
init(pawn(X,1,white)) :- col(X)
init(pawn(X,4,black)) :- col(X)
init(control(white))
legal(move(X,M,X,N)) :- control(R) & pawn(X,M,R) & step(R,M,N) & ~pawn(X,N,_)
legal(move(X,M,Y,N)) :- control(R) & pawn(X,M,R) & step(R,M,N) & side(X,Y) & foe(R,O) & pawn(Y,N,O)
move(X,M,Y,N) :: control(R) & foe(R,O) ==>
  ~pawn(X,M,R) & ~pawn(Y,N,O) & pawn(Y,N,R) & ~control(R) & control(O)
wins(white) :- pawn(_,4,white)
wins(black) :- pawn(_,1,black)
wins(R) :- foe(R,O) & control(O) & ~legal(_)
terminal :- wins(_)
goal(R,100) :- wins(R)
"""
