"""Random valid games, with joins, negation, comparisons, cycles and simultaneous moves."""

import random

THINGS = "a", "b", "c"
VARIABLES = "?w", "?x", "?y", "?z"
STEPS = 3
STATIC = ["(link {} {})", "(thing {})"]
STATE = ["(true (p {}))", "(true (q {} {}))"]
MOVES = ["(does one (go {}))", "(does two (go {}))", "(does {} (go {}))", "(does two pass)"]


def random_game(seed):
    """The text of a game that ends within three steps, unless a role is stuck before."""
    rng = random.Random(seed)

    def fill(form, choices):
        return form.format(*(rng.choice(choices) for _ in range(2)))

    def rules(head, lower, recursive=()):
        for _ in range(rng.randint(1, 3)):
            forms = rng.choices([*lower, *recursive], k=rng.randint(1, 4))
            body = [fill(form, VARIABLES * 2 + THINGS) for form in forms]
            known = [name for name in VARIABLES if name in "".join(body)] * 3 + list(THINGS)
            tests = [f"(not {rng.choice(lower)})", "(distinct {} {})", "(not (distinct {} {}))"]
            body += [
                fill(test, known) for test in rng.choices(tests, [5, 4, 1], k=rng.randrange(3))
            ]
            rng.shuffle(body)
            yield f"(<= {fill(head, known)} {' '.join(body)})"

    path, near, hit = "(path {} {})", "(near {})", "(hit {} {})"
    view = [*STATIC, *STATE, path, near]
    change = [*view, *MOVES, *MOVES]
    sentences = [
        "(role one) (role two) (init (step 0)) (legal one (go a))",
        f"(<= terminal (true (step {STEPS})))",
        *(f"(<= (next (step {n + 1})) (true (step {n})))" for n in range(STEPS)),
        *(f"(thing {thing})" for thing in THINGS),
        *(fill("(link {} {})", THINGS) for _ in range(4)),
        *(fill(form, THINGS) for form in ["(init (p {}))", "(init (q {} {}))"] * 3),
        "(<= (path ?x ?y) (true (q ?x ?y))) (<= (path ?x ?z) (path ?x ?y) (path ?y ?z))",
        *rules(path, STATIC + STATE, [path, path]),
        *rules(near, [*STATIC, *STATE, path], [near]),
        *rules("(legal one (go {}))", view),
        *rules("(legal two (go {}))", view),
        "(<= (legal two pass) (not (true (q a a))))",
        *rules(hit, change, [hit]),
        *rules("(next (p {}))", [*change, hit]),
        *rules("(next (q {} {}))", [*change, hit]),
        "(<= (next (q ?x ?y)) (true (q ?x ?y)) (does one (go ?z)) (distinct ?x ?z))",
        "(<= (next (q ?x ?y)) (does one (go ?x)) (does two (go ?y)))",
        *rules("(sees one (that {}))", [*change, hit]),
        *rules("(goal one 100)", view),
        *rules("(goal one 40)", view),
        "(<= (goal two 70) (path a b)) (<= (goal two 10) (not (path a b)))",
    ]
    return "\n".join(sentences)
