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


def recursive_game(seed):
    """Layers of mutually recursive views with negation and `or`, of which play uses only a part."""
    rng = random.Random(seed)
    things = "1", "2", "3"
    given = {"(true (p {}))": 1, "(true (q {} {}))": 2, "(true (u {} {} {}))": 3}

    def atom(forms, terms):
        return rng.choice(forms).format(*rng.choices(terms, k=4))

    def rule(head, lower, cycle=()):
        pool = [*rng.sample(VARIABLES, rng.randint(1, 3)) * 3, *things]
        body = [atom([*lower, *cycle * 2], pool) for _ in range(rng.randint(1, 2))]
        body += [atom(cycle, pool)] if cycle else []
        if rng.random() < 0.3:
            body.append(f"(or {atom([*lower, *cycle], pool)} {atom(lower, pool)})")
        body += [f"(not {atom(lower, pool)})" for _ in range(rng.choice([0, 0, 1, 2]))]
        body += [atom(["(distinct {} {})"], pool)] * (rng.random() < 0.2)
        if cycle and rng.random() < 0.4:  # Only wiring sees that it never holds, and cuts the loop.
            body += [never := atom([*given], pool), f"(not {never})"]
        head = atom([head], pool)
        used = [name for name in VARIABLES if name in f"{head}{body}"]
        guards = [f"({rng.choice('dde')} {name})" for name in used]
        return f"(<= {head} {' '.join(body + guards)})"

    def facts(forms, count):
        return [atom(forms, things) for _ in range(count)]

    state = [form[6:-1] for form in given]
    sentences = ["(role a) (d 1) (d 2) (d 3) (e 1) (e 2) (<= (legal a (m ?x ?y)) (d ?x) (e ?y))"]
    sentences += [f"(init {fact})" for fact in facts(state, 6)] + facts(["(link {} {})"], 4)
    lower = [*given, *given, "(link {} {})"]
    for layer in range(2):
        arities = rng.choices([1, 2, 3, 4], [5, 5, 2, 1], k=rng.randint(1, 3))
        if seed % 4:  # Many propositions on one cycle are cheap, and make tangled loops.
            arities = [0] * rng.randint(4, 7) if layer else arities[:1]
        cycle = [f"(v{layer}{n}{' {}' * arity})" for n, arity in enumerate(arities)]
        for head in cycle:
            sentences += [rule(head, lower), *(rule(head, lower, cycle) for _ in range(2))]
        lower += cycle
    views = lower[len(given) * 2 + 1 :]
    for form in state:
        sentences.append(rule(f"(next {form})", [*lower, *["(does a (m {} {}))"] * 6]))
        sentences += [f"(next {fact})" for fact in facts([form], 2)]
    sentences += [f"(<= (next (shown {fact})) {fact})" for fact in facts(views, 3)]
    sentences += [rule("(legal a (extra {}))", views), rule("(sees a {})", views)]
    won, *ends = facts(views, 3)
    sentences += [f"(<= (goal a 100) {won}) (<= (goal a 0) (not {won}))"]
    return "\n".join([*sentences, f"(<= terminal {' '.join(ends)})"])
