"""`Tree`: the search from a root, a batch at a time, and what it has found there."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import cached_property
from queue import SimpleQueue
from typing import Any, ParamSpec

from gofai.compiling import Kernel
from gofai.games.game import State
from gofai.games.players.mcts.batch import JOINT, Batch
from gofai.games.players.mcts.evaluators import Evaluator
from gofai.games.players.mcts.params import Params
from gofai.games.players.mcts.tree import store
from gofai.games.players.mcts.tree.descent import backpropagate, expand, select
from gofai.games.players.mcts.tree.joints import AVERAGE, MEAN
from gofai.games.players.mcts.tree.store import HIGH, LOW, STEPS, VALUE, VISITS, Store, Trail
from gofai.games.players.player import Meter, MoveValue
from gofai.logic.terms import Term

P = ParamSpec("P")

KERNELS: Sequence[Kernel[Any, Any]] = select, expand, backpropagate
DEPTH = 64  # A trail has room for so many nodes for each leaf, and for DEEPEST more.
DEEPEST = 500
PYTHON_COST = 50  # Python takes about so many times the memory for a node, or the time for a round.
SOLVING_WORK = 200_000
CLOSE = 0.5  # Goal points within which an expected value is taken for the one that is proven.


@dataclass
class Worker:
    """One thread's evaluator, and the nodes that its batch has visited."""

    evaluator: Evaluator
    trail: Trail


class Rota:
    """Lets threads use the tree one at a time, in a fixed order, so that a search repeats."""

    def __init__(self, threads: int) -> None:
        self.turns = [SimpleQueue[None]() for _ in range(threads)]  # Ctrl-C cannot jam these.
        self.turns[0].put(None)
        self.is_ending = False  # Once one thread stops, each of the others stops at its next turn.
        self.has_failed = False

    def wait(self, thread: int) -> bool:
        """Wait for this thread's turn. Return False if another thread has failed."""
        self.turns[thread].get()
        return not self.has_failed

    def pass_on(self, thread: int) -> None:
        """End this thread's turn, and begin the next one's."""
        self.turns[(thread + 1) % len(self.turns)].put(None)

    def fail(self) -> None:
        """Wake every thread, to give up."""
        self.has_failed = True
        for turn in self.turns:
            turn.put(None)


class Tree:
    """One role's search tree. It is kept from one move to the next.

    Each evaluator has a thread, which values its batch while the others use the tree.
    """

    def __init__(
        self, evaluators: Sequence[Evaluator], params: Params, *, paranoid: bool = False
    ) -> None:
        first = evaluators[0]
        self.game, self.width, self.is_compiled = first.game, first.width, first.is_compiled
        self.growth, self.caution = params.batch_growth, params.caution
        self.store = new_store(first, params, len(evaluators), paranoid=paranoid)
        leaves = len(first.batch.keys)
        shapes = {"steps": (DEPTH * leaves + DEEPEST, 3), "edges": leaves, "nodes": leaves}
        self.workers = [Worker(evaluator, Trail(**shapes)) for evaluator in evaluators]
        self.retune()

    def retune(self) -> None:
        """Copy the evaluators' current search constants, such as exploration, into the tree."""
        tree = self.store
        tree.exploration, tree.minimax_weight, tree.proof_bias = self.workers[0].evaluator.tuning

    def forget(self) -> None:
        """Discard the whole tree, by advancing the serial numbers past every node in the ring."""
        self.store.next_node += len(self.store.nodes)
        self.store.root = 0

    @cached_property
    def pool(self) -> ThreadPoolExecutor:
        """Make the threads, which end when the tree is dropped."""
        return ThreadPoolExecutor(len(self.workers) - 1)

    def compile(self) -> None:
        """Compile or load the kernels of the tree and of its evaluator."""
        for kernel in (*KERNELS, *self.workers[0].evaluator.kernels):
            kernel.prepare()

    def call(self, kernel: Kernel[P, None]) -> Callable[P, None]:
        """Pick a kernel's compiled form, or its Python one."""
        return kernel.compiled if self.is_compiled else kernel.python

    def search(self, state: State, meter: Meter) -> None:
        """Grow the tree from a state, until it is solved or there is no time for a batch."""
        rota, jobs = Rota(len(self.workers)), []
        try:
            self.set_root(state, meter)
            for thread in range(1, len(self.workers)):
                jobs.append(self.pool.submit(self.work, thread, rota, meter))
            self.work(0, rota, meter)
            for job in jobs:
                job.result()
            if self.store.root and self.is_joint:
                self.set_root(state, meter, thorough=True)
            for worker in self.workers:
                worker.evaluator.warn_of_bad_goals()
        except BaseException:  # Such as Ctrl-C. A batch that is half done would spoil the next.
            rota.fail()
            wait(jobs)
            self.forget()
            raise

    def work(self, thread: int, rota: Rota, meter: Meter) -> None:
        """Select, value and backpropagate batches on one thread, until the search ends."""
        worker, began = self.workers[thread], meter.limit.elapsed
        is_valued = None  # Until there is a batch.
        try:
            while rota.wait(thread):
                if is_valued is not None:
                    self.finish(worker, is_valued)
                began, took = meter.limit.elapsed, meter.limit.elapsed - began
                rota.is_ending |= self.is_settled or meter.spent or meter.limit.remaining <= took
                if rota.is_ending:
                    rota.pass_on(thread)
                    return
                self.start(worker, meter)
                rota.pass_on(thread)
                is_valued = worker.evaluator.evaluate(meter)
        except BaseException:
            rota.fail()
            raise

    def set_root(self, state: State, meter: Meter, *, thorough: bool = False) -> None:
        """Search from this state. If it is in the tree already, all that is known of it stays."""
        worker = self.workers[0]
        batch = self.begin(worker)
        worker.evaluator.put_root(state)
        worker.trail.edges[0] = -1
        self.call(expand)(self.store, worker.trail, batch)
        self.finish(worker, worker.evaluator.evaluate(meter), thorough=thorough)
        meter.effort += batch.children.count if self.store.root else 0

    def begin(self, worker: Worker) -> Batch:
        """Empty a worker's batch, and free the oldest eighth of each ring buffer for new nodes."""
        tree, batch, parts = self.store, worker.evaluator.batch, 8 * len(self.workers)
        tree.lost_nodes = tree.next_node - len(tree.nodes) * 7 // 8
        tree.lost_rows = tree.next_row - tree.row_ring * 7 // 8
        tree.node_limit = tree.next_node + len(tree.nodes) // parts
        tree.row_limit = tree.next_row + tree.row_ring // parts
        worker.trail.length = batch.leaves.count = batch.positions = batch.children.count = 0
        return batch

    def start(self, worker: Worker, meter: Meter) -> None:
        """Select and expand a batch of leaves. A small tree gets small batches."""
        tree, evaluator, batch = self.store, worker.evaluator, self.begin(worker)
        wanted = min(evaluator.batch_size, meter.limit.effort - meter.effort) / self.width
        young = evaluator.least_size / self.width + self.growth * tree.rows[self.header, VISITS]
        visits = max(1, int(min(wanted, 1 + young / len(self.workers), len(batch.keys))))
        self.call(select)(tree, worker.trail, batch, visits)
        evaluator.make_positions(tree.states)
        self.call(expand)(tree, worker.trail, batch)
        made = batch.children.count
        self.width += (max(1, made / visits) - self.width) * min(0.5, visits / 500)
        meter.effort += max(made, visits)

    def finish(self, worker: Worker, is_valued: bool, *, thorough: bool = False) -> None:
        """Backpropagate a batch. If the clock ended before it was valued, drop its new nodes."""
        tree, batch = self.store, worker.evaluator.batch
        if is_valued:
            self.call(backpropagate)(tree, worker.trail, batch, thorough)
            return
        for position in range(batch.positions):
            if batch.firsts[position] < batch.firsts[position + 1]:
                tree.nodes[worker.trail.nodes[position], store.HEADER] = 0
        if not store.is_alive(tree, tree.root):
            tree.root = 0

    @property
    def root(self) -> int:
        """The root's index in the ring buffer of nodes."""
        return self.store.root % len(self.store.nodes)

    @property
    def header(self) -> int:
        """The index of the root's first row, which holds the values of the root as a whole."""
        return store.header_of(self.store, self.root)

    @property
    def is_joint(self) -> bool:
        """Whether several roles choose at once at the root."""
        return self.store.nodes[self.root, store.CHOOSER] == JOINT

    @property
    def is_opposed(self) -> bool:
        """Whether the other roles are assumed to play against the player."""
        return bool(self.store.opposed)

    @property
    def is_settled(self) -> bool:
        """Whether to stop: the root is solved, or there was no time to expand it."""
        return not self.store.root or self.store.rows[self.header, STEPS] > 0

    @property
    def proven_value(self) -> float | None:
        """What the role can guarantee at the root, if that is known."""
        low, high = (self.store.rows[self.header, column] for column in (LOW, HIGH))
        return round(low, 4) if self.store.root and low == high else None

    def move_rows(self) -> dict[Term, int]:
        """Map the role's moves at the root to their rows. A forced move gets the root's own row."""
        tree, header, player = self.store, self.header, self.store.player
        if not tree.root:
            return {}
        widths = [tree.nodes[self.root, store.WIDTH + role] for role in range(tree.roles)]
        first, column = header + 1, player
        if self.is_joint:
            first, column = first + math.prod(widths) + sum(widths[:player]), 0
        term = self.workers[0].evaluator.move
        rows = {term(tree.moves[row, column]): row for row in range(first, first + widths[player])}
        return rows if len(rows) > 1 else dict.fromkeys(rows, header)

    def values(self) -> dict[Term, MoveValue]:
        """Return each root move's value and visits, and whether its bounds prove that value."""
        tree, rows, header, found = self.store, self.store.rows, self.header, {}
        edges = defaultdict(list)  # In a joint step, those of each move's row.
        if tree.root and self.is_joint:
            for edge in range(header + 1, header + 1 + tree.nodes[self.root, store.SIZE]):
                edges[header + tree.moves[edge, tree.player]].append(edge)
        for move, row in self.move_rows().items():
            low, high, value = rows[row, LOW], rows[row, HIGH], rows[row, VALUE + tree.player]
            visits, steps = rows[row, VISITS], rows[row, STEPS]
            if self.is_joint and row != header:
                visits = sum(rows[edge, VISITS] for edge in edges[row])
                steps = max(rows[edge, STEPS] for edge in edges[row])
                is_saddle = tree.opposed and self.proven_value is not None
                value = low if is_saddle and low == high else rows[row, MEAN]
            proven = low == high and abs(value - low) < CLOSE
            value = low if proven else min(max(value, 0.0), tree.best_goals[tree.player])
            length = int(steps) if proven and steps else None
            found[move] = MoveValue(round(value, 4), int(visits) + 1, proven, length)
        return found

    def preferences(self) -> dict[Term, float]:
        """Rate each root move: by its probability if roles move at once, else by cautious value."""
        rows, moves = self.store.rows, self.move_rows()
        if self.is_joint:
            return {move: rows[row, AVERAGE] for move, row in moves.items()}
        penalty = self.caution * self.store.exploration / math.sqrt(len(moves) or 1)
        return {
            move: rows[row, VALUE + self.store.player]
            - (0 if rows[row, STEPS] else penalty / math.sqrt(rows[row, VISITS] + 1))
            for move, row in moves.items()
        }


def new_store(evaluator: Evaluator, params: Params, threads: int, *, paranoid: bool) -> Store:
    """Allocate the tree's ring buffers, sized by the memory limit and the usual branching."""
    batch, chance, roles = evaluator.batch, evaluator.chance, evaluator.batch.roles
    cost = 1 if evaluator.is_compiled else PYTHON_COST
    widest = max(evaluator.most_moves, batch.joint_moves)
    most_rows, width = 2 * widest + roles + 1, 1 + evaluator.width
    node_bytes = 8 * (store.WIDTH + roles + evaluator.words + 1) + width * (
        4 * VALUE + 8 * roles + 8
    )
    nodes = max(64 * threads, int(params.megabytes * 2**20 / node_bytes / cost))
    rows = max(8 * threads * most_rows, int(nodes * width))
    states: Any = (nodes, evaluator.words) if evaluator.is_compiled else {}
    tree = Store(
        roles=roles,
        player=batch.player,
        chance=chance,
        best_goals=roles,
        zero_sum=1,
        opposed=int(paranoid or roles - (chance >= 0) <= 2),
        paranoid=int(paranoid),
        solving_work=SOLVING_WORK // cost,
        **params.fields_of(Store),
        next_node=nodes,
        next_row=rows,
        row_ring=rows,
        widest=widest,
        table=nodes,
        nodes=(nodes, store.WIDTH + roles),
        states=states,
        words=evaluator.words,
        rows=(rows + most_rows, VALUE + roles),
        children=rows + most_rows,
        moves=(rows + most_rows, roles),
        scratch=(3, widest),
    )
    for role, goal in enumerate(evaluator.best_goals):
        tree.best_goals[role] = 100.0 if paranoid else goal
    return tree
