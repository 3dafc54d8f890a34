"""The knowledge base, against the rule engine CLIPS."""

import random
from functools import partial
from itertools import product

from benchmarks.measure import Table, cpu_seconds
from gofai.logic import KnowledgeBase, entails
from gofai.wumpus import cave_axioms

Fact = tuple[str, ...]
Task = list[tuple[list[Fact], str]]  # Facts to tell, then a question that must hold; and so on.

RULES = """
    Edge(?x, ?y) => Path(?x, ?y)
    Edge(?x, ?y) & Path(?y, ?z) => Path(?x, ?z)
    Calm(?x) & Adjacent(?x, ?y) => Solid(?y)
"""
CLIPS_CONSTRUCTS = [
    "(deftemplate Calm (slot first))",
    "(deftemplate Edge (slot first) (slot second))",
    "(deftemplate Adjacent (slot first) (slot second))",
    "(defrule step (Edge (first ?x) (second ?y)) => (assert (Path ?x ?y)))",
    "(defrule onward (Edge (first ?x) (second ?y)) (Path ?y ?z) => (assert (Path ?x ?z)))",
    "(defrule solid (Calm (first ?x)) (Adjacent (first ?x) (second ?y)) => (assert (Solid ?y)))",
]


def chain(nodes: int) -> Task:
    return [([("Edge", str(n - 1), str(n)) for n in range(1, nodes)], f"Path(0, {nodes - 1})")]


def graph(nodes: int) -> Task:
    rng, names = random.Random(0), list(map(str, range(nodes)))
    edges = [("Edge", *rng.choices(names, k=2)) for _ in range(2 * nodes)]
    return [(edges, f"Path({edges[0][1]}, {edges[0][2]})")]


def grid(size: int) -> Task:
    def visit(x: int, y: int) -> tuple[list[Fact], str]:
        here, around = f"{x}_{y}", [(x, y + 1), (x, y - 1), (x + 1, y), (x - 1, y)]
        facts = [("Calm", here), *(("Adjacent", here, f"{a}_{b}") for a, b in around)]
        return facts, f"Solid({x}_{y + 1})"

    return [visit(x, y) for x, y in product(range(size), repeat=2)]


def ours(task: Task) -> KnowledgeBase:
    kb = KnowledgeBase(RULES)
    for facts, question in task:
        for fact in facts:
            kb.tell(fact)
        assert kb.ask(question)
    return kb


def theirs(task: Task):
    import clips

    engine = clips.Environment()
    for construct in CLIPS_CONSTRUCTS:
        engine.build(construct)
    templates = {template.name: template for template in engine.templates()}
    for facts, _ in task:
        for name, *values in facts:
            templates[name].assert_fact(**dict(zip(("first", "second"), values, strict=False)))
        engine.run()
    return engine


def race(name: str, task: Task) -> list[str]:
    facts = len(ours(task).facts())
    assert facts == theirs(task).eval("(length$ (get-fact-list))")
    mine, peer = (cpu_seconds(partial(engine, task), repeats=2) for engine in (ours, theirs))
    return [name, f"{facts:,}", f"{mine:.2f} s", f"{peer:.2f} s", f"{peer / mine:.1f}x"]


def upkeep(nodes: int) -> list[str]:
    """The cost of one change, beside that of deriving everything."""
    task = graph(nodes)
    whole, kb, edges = cpu_seconds(partial(ours, task), repeats=1), ours(task), task[0][0][:20]
    paths = kb.facts("Path")[-20:]
    proving = cpu_seconds(lambda: [kb.why(path) for path in paths]) / len(paths)
    retracting = cpu_seconds(lambda: [kb.retract(edge) for edge in edges], repeats=1) / len(edges)
    return [
        f"{nodes:,}",
        *(f"{1000 * seconds:,.1f} ms" for seconds in (whole, retracting, proving)),
    ]


def cave_entailment(side: int) -> list[str]:
    text, query = (
        cave_axioms(side) + "~Breeze(Cell 11)\nBreeze(Cell 21)",
        "Pit(Cell 22) | Pit(Cell 31)",
    )
    assert entails(text, query)
    seconds = cpu_seconds(lambda: entails(text, query).steps, repeats=2)
    return [f"{side} x {side}", f"{len(text.splitlines()):,}", f"{seconds:.2f} s"]


def run() -> list[Table]:
    tasks = {
        "Closure of a chain of 500 nodes": chain(500),
        "Closure of 1,000 nodes and 2,000 edges": graph(1000),
        "A grid of 100 x 100, told square by square": grid(100),
    }
    return [
        Table(
            "Forward chaining",
            "Processor seconds to tell the facts from Python and derive all that follows. Both "
            "engines end with the same number of facts. CLIPS runs through clipspy.",
            ["Task", "Facts", "gofai", "CLIPS", "Ratio"],
            [race(name, task) for name, task in tasks.items()],
        ),
        Table(
            "Retraction and proofs",
            "On the closure of a random graph with two edges a node: the mean of 20 retractions, "
            "and of the proofs of the 20 paths that were derived last.",
            ["Nodes", "Deriving everything", "Retracting an edge", "Proving a path"],
            [upkeep(300), upkeep(1000)],
        ),
        Table(
            "Entailment",
            "Processor seconds to read `cave_axioms` and two percepts, and to answer "
            "`Pit(Cell 22) | Pit(Cell 31)` with its premises and its proof.",
            ["Cave", "Sentences", "Time"],
            [cave_entailment(10), cave_entailment(50)],
        ),
    ]
