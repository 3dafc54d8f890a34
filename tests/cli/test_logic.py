import json
from pathlib import Path

import pytest

from gofai.cli import logic
from gofai.cli.logic.shell import converse
from gofai.logic import KnowledgeBase
from gofai.logic.shell import Shell

FAMILY = "Parent(?x, ?y) & Parent(?y, ?z) => Grand(?x, ?z)\nParent(Ann, Bo)\nParent(Bo, Cy Jr)\n"


def test_the_built_in_example(gofai):
    assert gofai("logic", "ask").out == "ASK Explore(?x)\n?x = Cell 22\n"
    assert "yes" in gofai("logic", "ask", "Safe(Cell 22)").out


def test_a_file_in_utf_16_with_proofs_as_json(gofai):
    Path("family.kb").write_text(FAMILY.replace("\n", "\r\n"), encoding="utf-16")
    [record] = gofai("logic", "ask", "family.kb", "Grand(?a, ?b)", "--why", "--json").records
    assert record["answers"] == [{"?a": "Ann", "?b": "Cy Jr"}]
    texts = [step["text"] for step in record["proofs"][0]["steps"]]
    assert texts == ["Grand(Ann, Cy Jr)", "Parent(Ann, Bo)", "Parent(Bo, Cy Jr)"]


def test_no_is_an_answer_and_says_what_is_missing(gofai):
    outcome = gofai("logic", "ask", "-", "Grand(Ann, Di)", "--why", stdin=FAMILY)
    assert outcome.status == 0
    assert "does not follow" in outcome.out
    assert "Parent(Bo, Di)  [missing" in outcome.out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["bad.kb", "A"], "bad.kb, line 2, column 6: cannot read 'B(x) V C(x) => D': the course's"),
        (["absent.kb", "A"], "absent.kb: cannot be read"),
        (["bad.kb"], "give a query"),
        (["Safe(?x"], "the query, line 1, column 5"),
        (["Safe(?x)", "&", "Calm(?x)"], "in quotes"),
        (["bad.jsonl"], "bad.jsonl, line 2: "),
    ],
)
def test_bad_input(gofai, words, message):
    Path("bad.kb").write_text("A\nB(x) V C(x) => D\n")
    Path("bad.jsonl").write_text('\n{"knowledge": "~A => A", "query": "A"}\n')
    outcome = gofai("logic", "ask", *words)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_an_answer_that_rests_on_negation_as_failure_says_so(gofai):
    done = gofai("logic", "ask", "--json")
    assert done.records[0]["assumed"] == ["~Visited(Cell 22)"]
    assert "negation as failure" in done.err
    assert not gofai("logic", "ask", "Safe(?x)").err


def test_a_prolog_file_is_known_by_its_name_and_asked_in_its_own_notation(gofai):
    for name in "kin.pl", "kin.txt":
        Path(name).write_text("parent(ann, bo).\nparent(bo, cy).\n")
    for words in ["kin.pl"], ["kin.txt", "--format", "prolog"]:
        done = gofai("logic", "ask", *words, "parent(X, bo)", "--json", "--why")
        assert (done.records[0]["answers"], done.err) == ([{"X": "ann"}], "")
    assert "write ?X" in gofai("logic", "ask", "kin.txt", "parent(X, bo)").err


def test_not_with_brackets_is_refused_at_its_line(gofai):
    done = gofai("logic", "ask", "-", "C(?x)", stdin="A(a)\nA(?x) & not(B(?x)) => C(?x)")
    assert done.status == 2
    assert "line 2" in done.err
    assert "~" in done.err


def test_entails_gives_its_evidence(gofai):
    [yes] = gofai("logic", "entails", "--why", "--json").records
    assert (yes["answer"], [each["line"] for each in yes["premises"]]) == ("yes", [3, 7])
    assert yes["proof"][-1]["literals"] == []
    [unknown] = gofai("logic", "entails", "P22", "--json").records
    assert ["P22" in world for world in unknown["worlds"]] == [True, False]
    assert "False  [" in gofai("logic", "entails", "P22 | P31", "--why").out


def test_entails_takes_a_batch_and_a_time_limit(gofai):
    holes = range(12)
    pigeons = [" | ".join(f"In({p}, {h})" for h in holes) for p in range(13)]
    pigeons += [
        f"~In({p}, {h}) | ~In({q}, {h})" for h in holes for p in range(13) for q in range(p)
    ]
    lines = [{"knowledge": pigeons, "query": "In(0, 0)"}, {"knowledge": "A & ~A", "query": "A"}]
    Path("all.jsonl").write_text("\n".join(map(json.dumps, lines)))
    records = gofai("logic", "entails", "all.jsonl", "--time-limit", 0.5, "--json").records
    assert [record["answer"] for record in records] == [None, "contradiction"]


def test_a_batch(gofai):
    lines = [{"knowledge": ["A => B", "A"]}, {"knowledge": "A", "query": "C", "note": 1}]
    Path("all.jsonl").write_text("\n".join(map(json.dumps, lines)))
    records = gofai("logic", "ask", "all.jsonl", "B", "--json").records
    assert [record["answers"] for record in records] == [[{}], []]


def test_the_time_limit_stops_a_fruitless_join(gofai):
    numbers = "".join(f"N({n})\n" for n in range(200))
    query = "N(?a) & N(?b) & N(?c) & N(?d) & N(?e) & f(?a, ?b, ?c, ?d, ?e) = none"
    outcome = gofai("logic", "ask", "-", query, "--time-limit", 0.1, "--json", stdin=numbers)
    assert outcome.records[0]["status"] == "limit"


def test_a_session_can_be_saved_and_loaded(gofai):
    script = 'Rain => Wet\nASSERT Rain\nSaid("a, b")\nWet?\nsave my.kb\nclear\nfacts\nload my.kb\n'
    outcome = gofai("logic", "shell", "--empty", stdin=script + "retract Rain\nquit\nnonsense\n")
    assert outcome.status == 0
    assert "logic> Wet?\nyes\n" in outcome.out
    assert "logic> facts\nnone\n" in outcome.out
    assert outcome.out.endswith("- Rain\n- Wet\n")
    assert KnowledgeBase(Path("my.kb").read_text()).facts("Said") == [("Said", "a, b")]


def test_a_script_goes_on_after_a_fault_and_then_reports_it(gofai):
    outcome = gofai("logic", "shell", stdin="help\ntell P(?x ?y)\nask Explore(?x)\n")
    assert outcome.status == 2
    assert "Cell 22" in outcome.out
    assert "standard input, line 2, column 11" in outcome.err


def test_a_person_may_make_mistakes_and_press_ctrl_c(monkeypatch, capsys):
    typed = iter(["hlep", KeyboardInterrupt(), "retract Wet", "why Wet", EOFError()])

    def read(_):
        line = next(typed)
        if isinstance(line, BaseException):
            raise line
        return line

    monkeypatch.setattr("builtins.input", read)
    converse(Shell(KnowledgeBase("Rain\nRain => Wet")))
    out, err = capsys.readouterr()
    assert "'hlep' is not a command" in err
    assert "never told" in out
    assert "Rain  [told]" in out


def test_the_demo(capsys):
    logic.demo()
    assert "- Explore(Cell 22)" in capsys.readouterr().out


def test_a_shell_with_no_input_just_ends(gofai):
    assert gofai("logic", "shell").status == 0
