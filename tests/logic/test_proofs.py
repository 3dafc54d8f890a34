import json

from gofai.logic import KnowledgeBase

RULES = "Calm(?x) & Adjacent(?x, ?y) => Solid(?y)\nSolid(?x) & ~Wumpus(?x) => Safe(?x)"


def test_a_proof_is_drawn_with_its_reasons():
    kb = KnowledgeBase(RULES + "\nAdjacent(a, b)")
    kb.tell(("Calm", "a"), because="felt at step 1")
    assert str(kb.why("Safe(?x)")).split("\n") == [
        "Safe(b)  [by Solid(?x) & ~Wumpus(?x) => Safe(?x)]",
        "├─ Solid(b)  [by Calm(?x) & Adjacent(?x, ?y) => Solid(?y)]",
        "│  ├─ Calm(a)  [felt at step 1]",
        "│  └─ Adjacent(a, b)  [told]",
        "└─ ~Wumpus(b)  [the opposite cannot be shown]",
    ]


def test_a_failure_names_the_missing_premise():
    proof = KnowledgeBase(RULES + "\nAdjacent(a, b)\nCalm(c)").why("Safe(b)")
    assert not proof
    assert [step.text for step in proof.walk() if not step and not step.premises] == ["Calm(a)"]


def test_a_failure_names_the_fact_in_the_way():
    proof = KnowledgeBase(RULES + "\nSolid(b)\nWumpus(b)").why("Safe(b)")
    assert [(step.text, step.holds) for step in proof.walk()] == [
        ("Safe(b)", False),
        ("Solid(b)", True),
        ("~Wumpus(b)", False),
        ("Wumpus(b)", True),
    ]


def test_the_variables_of_a_failed_query_stay_apart_from_a_rule():
    proof = KnowledgeBase(RULES).why("Solid(?x)")
    assert [step.text for step in proof.walk()] == ["Solid(?x)", "Calm(?x')", "Adjacent(?x', ?x)"]


def test_steps_cite_the_lines_of_their_own_text():
    for blank_lines in 0, 3:
        kb = KnowledgeBase("\n" * blank_lines + "A => B\nA")
        assert [step["line"] for step in kb.why("B").steps()] == [blank_lines + 1, None]


def test_a_deep_proof_needs_no_recursion_and_little_room():
    kb = KnowledgeBase("At(?x) & Next(?x, ?y) => At(?y)\nAt(0)")
    for n in range(3000):
        kb.tell(("Next", str(n), str(n + 1)))
    proof = kb.why("At(3000)")
    assert len(json.loads(json.dumps(proof.steps()))) == 6001
    drawing = str(proof)
    assert all(f"Next({n}, {n + 1})" in drawing for n in range(0, 3000, 97))
    assert max(map(len, drawing.split("\n"))) < 150


def test_a_shared_proof_is_drawn_once():
    rules = "".join(f"A{n} & B{n} => A{n + 1} & B{n + 1}\n" for n in range(40))
    lines = str(KnowledgeBase(rules + "A0 & B0").why("A40")).split("\n")
    assert sum("[by" in line for line in lines) == 79


def test_text_stays_text_in_a_notebook():
    kb = KnowledgeBase()
    kb.tell(("Said", "<script>"), because="<img>")
    html = kb.why("Said(?x)")._repr_svg_()
    assert "&lt;script&gt;" in html
    assert "<img>" not in html
