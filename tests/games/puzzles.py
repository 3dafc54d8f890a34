"""Small puzzles for the tests of the portfolio and the solver."""

import random
from functools import cache

from gofai.games import Game


@cache
def on(engine, text):
    return Game.parse(text, engine=engine)


def counter(steps):
    """Rules for (step N), from 0 on."""
    facts = "".join(f"(succ {n} {n + 1})" for n in range(steps))
    return f"(init (step 0)) (<= (next (step ?m)) (true (step ?n)) (succ ?n ?m)) {facts}"


def random_roads(seed, places=40):
    """Three roads out of each place, circles among them, and the goal of each place that ends."""
    rng = random.Random(seed)
    ends = {place: rng.choice([0, 20, 50, 70]) for place in rng.sample(range(1, places), 8)}
    roads = {x: rng.sample(range(places), 3) for x in range(places) if x not in ends}
    return roads, ends


def road_rules(roads, ends):
    return (
        "(role r) (init (at 0)) (<= (legal r (go ?y)) (true (at ?x)) (road ?x ?y))"
        "(<= (next (at ?y)) (does r (go ?y))) (<= terminal (true (at ?x)) (end ?x ?g))"
        "(<= (goal r ?g) (true (at ?x)) (end ?x ?g))"
        + "".join(f"(road {x} {y})" for x, ys in roads.items() for y in ys)
        + "".join(f"(end {x} {goal})" for x, goal in ends.items())
    )


def steps_from(roads, start):
    steps, layer = {start: 0}, [start]
    for place in layer:
        for other in roads.get(place, ()):
            if other not in steps:
                steps[other] = steps[place] + 1
                layer.append(other)
    return steps


def best_way(roads, ends, start):
    """The best goal from a place and the fewest steps to it, or None. It knows nothing of GDL."""
    steps = steps_from(roads, start)
    best = max(((ends[place], -steps[place]) for place in steps if place in ends), default=None)
    return best and (best[0], -best[1])


def latin_square(size):
    """Fill a grid so that no row or column repeats a number. A dead end scores nothing."""
    return (
        "".join(f"(n {n})" for n in range(size))
        + """
    (role r) (legal r stop) (<= (next over) (does r stop))
    (<= (init (empty ?x ?y)) (n ?x) (n ?y))
    (<= (legal r (put ?x ?y ?v)) (true (empty ?x ?y)) (n ?v)
        (not (across ?y ?v)) (not (down ?x ?v)))
    (<= (across ?y ?v) (true (has ?x ?y ?v))) (<= (down ?x ?v) (true (has ?x ?y ?v)))
    (<= (next (has ?x ?y ?v)) (does r (put ?x ?y ?v)))
    (<= (next (has ?x ?y ?v)) (true (has ?x ?y ?v)))
    (<= (chosen ?x ?y) (does r (put ?x ?y ?v)))
    (<= (next (empty ?x ?y)) (true (empty ?x ?y)) (not (chosen ?x ?y)))
    (<= open (true (empty ?x ?y))) (<= terminal (true over)) (<= terminal (not open))
    (<= (goal r 100) (not open)) (<= (goal r 0) open)"""
    )


def queens(size):
    """Any empty square is legal, and only the goal knows of attacks."""
    squares = [(x, y) for x in range(size) for y in range(size)]
    lines = "".join(f"(square {x} {y} {x + y} {x - y + size})" for x, y in squares)
    return f"""(role r) {counter(size)} {lines}
    (<= (legal r (put ?x ?y)) (square ?x ?y ?a ?b) (not (true (queen ?x ?y))))
    (<= (next (queen ?x ?y)) (does r (put ?x ?y))) (<= (next (queen ?x ?y)) (true (queen ?x ?y)))
    (<= (on ?x ?y ?a ?b) (true (queen ?x ?y)) (square ?x ?y ?a ?b))
    (<= attack (true (queen ?x ?y)) (true (queen ?x ?v)) (distinct ?y ?v))
    (<= attack (true (queen ?x ?y)) (true (queen ?u ?y)) (distinct ?x ?u))
    (<= attack (on ?x ?y ?a ?b) (on ?u ?v ?a ?d) (distinct ?x ?u))
    (<= attack (on ?x ?y ?a ?b) (on ?u ?v ?c ?b) (distinct ?x ?u))
    (<= terminal (true (step {size}))) (<= (goal r 100) (not attack)) (<= (goal r 0) attack)"""


def lock(switches, steps):
    """Turn on just the odd switches within so many steps. A log of the moves bears on nothing."""
    wanted = " ".join(
        f"(true (on {n}))" if n % 2 else f"(not (true (on {n})))" for n in range(switches)
    )
    return (
        "".join(f"(legal r (flip {n}))" for n in range(switches))
        + f"""
    (role r) {counter(steps)}
    (<= (next (on ?n)) (does r (flip ?n)) (not (true (on ?n))))
    (<= (next (on ?n)) (true (on ?n)) (not (does r (flip ?n))))
    (<= (next (last ?n)) (does r (flip ?n)))
    (<= opened {wanted}) (<= terminal opened) (<= terminal (true (step {steps})))
    (<= (goal r 100) opened) (<= (goal r 0) (not opened))"""
    )


# Lay four stones that join the banks. The rule for a way through them is recursive.
FORD = f"""(role r) {counter(4)} {"".join(f"(road {n} {n + 1})" for n in range(1, 9))}
    (<= (near ?x ?y) (road ?x ?y)) (<= (near ?x ?y) (road ?y ?x))
    (<= (legal r (lay ?x)) (near ?x ?y))
    (<= (next (stone ?x)) (does r (lay ?x))) (<= (next (stone ?x)) (true (stone ?x)))
    (<= (dry 3) (true (stone 3))) (<= (dry ?y) (dry ?x) (near ?x ?y) (true (stone ?y)))
    (<= terminal (true (step 4))) (<= (goal r 100) (dry 6)) (<= (goal r 0) (not (dry 6)))"""
