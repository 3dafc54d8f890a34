import json
from pathlib import Path

import pytest

from gofai.blocks import parse_task, solving
from gofai.course.blocks_eval import WORKED_STUDENT, with_reference
from tests.blocks.oracle import reaches_goal

pytestmark = pytest.mark.slow

TASK = "[[B, A], [C]] -> [[B, A, C]]"
STUDENT = """from blockworld import BlockWorld

class BlockWorldHeuristic(BlockWorld):
    def heuristic(self, goal):
        return 0.0

class AStar:
    def search(self, start, goal):
        print("thinking", start.heuristic(goal))
        {}
"""


@pytest.mark.parametrize("method", ["exact", "astar", "greedy"])
def test_solve_reads_an_argument_a_file_and_standard_input(gofai, method):
    Path("task").write_text(TASK, encoding="utf-16")
    for source in [TASK, "task", "-"]:
        [record] = gofai(
            "blocks", "solve", source, "--method", method, "--json", stdin=TASK
        ).records
        assert record["plan"] == [["B", 0], ["A", "C"], ["B", "A"]]
        assert (record["length"], record["lower_bound"], record["optimal"]) == (3, 3, True)


def test_solve_draws_and_explains(gofai):
    out = gofai("blocks", "solve").out
    assert "[2] [3] [7] [4]" in out and "7 moves, proven shortest" in out
    assert "5 moves twice: 5 is above 1" in out


def test_solve_says_when_it_has_no_proof(gofai):
    task = gofai("blocks", "generate", "--size", 1500, "--seed", 1).out
    out = gofai("blocks", "solve", "-", "--time-limit", 0.01, stdin=task).out
    assert "not proven shortest" in out and "stopped by the time limit" in out


def test_a_generated_batch_is_solved_in_order_and_resumes_after_ctrl_c(gofai, monkeypatch):
    lines = gofai("blocks", "generate", "--size", 12, "--count", 4, "--seed", 2, "--json").out
    Path("tasks.jsonl").write_text(lines)
    tasks = list(map(parse_task, lines.splitlines()))
    words = ["blocks", "solve", "tasks.jsonl", "--method", "astar", "--results", "r", "--json"]

    def interrupt_the_third(run):
        if run.task == tasks[2]:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(solving.BestSoFar, "show", interrupt_the_third)
        cut = gofai(*words)
    records = gofai(*words).records
    assert cut.status != 0 and cut.records == records[:2]
    for task, record in zip(tasks, records, strict=True):
        assert record["optimal"] and reaches_goal(task, record["plan"])


def test_pddl_gives_actions_and_a_foreign_domain_is_refused(gofai):
    Path("p.pddl").write_text(
        "(define (problem p) (:objects a b) (:goal (on a b))"
        " (:init (arm-empty) (on-table a) (on-table b) (clear a) (clear b)))"
    )
    Path("d.pddl").write_text("(define (domain d) (:action fly :parameters ()))")
    actions = ["(pickup a)", "(stack a b)"]
    assert gofai("blocks", "solve", "p.pddl", "--json").records[0]["actions"] == actions
    assert "\n".join(actions) in gofai("blocks", "solve", "p.pddl").out
    refused = gofai("blocks", "solve", "p.pddl", "--domain", "d.pddl")
    assert refused.status == 2 and "d.pddl: is not the blocks world" in refused.err


def test_a_results_file_tells_pddl_problems_of_the_same_stacks_apart(gofai):
    def solve(goal):
        init = "(handempty) (ontable a) (ontable b) (clear a) (clear b)"
        text = f"(define (problem p) (:objects a b) (:init {init}) (:goal {goal}))"
        return gofai("blocks", "solve", text, "--results", "results.jsonl", "--json")

    assert solve("(holding a)").records[0]["actions"] == ["(pick-up a)"]
    assert solve("(holding a)").status == 0
    assert "holds the results of other input" in solve("(holding b)").err


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_generated_tasks_can_be_piped_to_solve(gofai, form):
    tasks = gofai("blocks", "generate", "--count", 3, *form).out
    assert len(gofai("blocks", "solve", "-", "--json", stdin=f"// Three\n{tasks}").records) == 3


def test_one_task_may_span_lines(gofai):
    for text in [TASK.replace("->", "->\n"), TASK.replace("A, C", "A,\nC")]:
        assert gofai("blocks", "solve", text, "--json").records[0]["length"] == 3


def test_a_bad_line_of_a_batch_is_named(gofai):
    Path("tasks.jsonl").write_text(f"{TASK}\n\n[[A]] -> [[B]]\n")
    refused = gofai("blocks", "solve", "tasks.jsonl")
    assert (refused.status, refused.out) == (2, "") and "tasks.jsonl, line 3" in refused.err


def test_validate_accepts_what_solve_prints_and_names_a_bad_move(gofai):
    solved = gofai("blocks", "solve", TASK, "--json").out
    assert gofai("blocks", "validate", TASK, "-", stdin=solved).status == 0
    assert gofai("blocks", "validate", "--json").records[0]["valid"]
    bad = gofai("blocks", "validate", TASK, "(B, C) (A, C)")
    assert bad.status == 1 and "move 2, (A, C): C is under B" in bad.out


def test_play_takes_moves_hints_and_undo(gofai):
    out = gofai("blocks", "play", TASK, stdin="a c\n?\nB C\nundo\nhint\nb 0\nA C\n(B, A)\n").out
    assert "A is under B" in out and "Try B 0" in out and "Solved in 3." in out
    assert gofai("blocks", "play", "--size", 4, "--seed", 1).out.endswith("<from> <to>: \n")


@pytest.fixture
def course(gofai):
    Path("problems/3").mkdir(parents=True)
    problem = with_reference(parse_task("[[2, 1], [3]] -> [[2, 1, 3]]"))
    figures = {"expanded_nodes": 12, "time": 0.257}
    Path("problems/3/0").write_text(json.dumps(json.loads(problem.file_text()) | figures))


def test_eval_prints_the_course_s_report(gofai, course):
    Path("student.py").write_text(WORKED_STUDENT.read_text())
    done = gofai("blocks", "eval", 3, 0)
    title, reference, yours, check = done.out.splitlines()
    assert (done.status, done.err, title) == (0, "", "3/0: [[2, 1], [3]] -> [[2, 1, 3]]")
    assert reference == "Reference | path length: 3, expanded: 12, time: 0.26s"
    assert yours.startswith("Yours     | path length: 3, expanded: 3, time: ")
    assert "valid and optimal" in check
    assert f"{Path('problems/3/1')}: cannot be read" in gofai("blocks", "eval", 3, 1).err


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ("return [(2, 0), (1, 3), (2, 3)]", 1, "move 3, (2, 3): 3 is under 1; heuristic calls: 1"),
        ("return [(2, 3), (2, 0), (1, 3), (2, 1)]", 1, "1 longer than the reference"),
        ("return None", 1, "path length: None"),
        ("return [1, 2]", 1, "not a list of (what, where) pairs"),
        ("while True: pass", 1, "time limit of 0.2 s"),
        ("return 1 / 0", 2, "student.py, line 10: ZeroDivisionError"),
    ],
)
def test_eval_finds_faults(gofai, course, body, status, message):
    Path("student.py").write_text(STUDENT.format(body))
    done = gofai("blocks", "eval", 3, 0, "--time-limit", 0.2 if "while" in body else 60)
    assert done.status == status and message in done.out + done.err


def test_eval_keeps_a_student_s_prints_out_of_its_json(gofai, course):
    Path("other.py").write_text(STUDENT.format("return [(2, 0), (1, 3), (2, 1)]"))
    done = gofai("blocks", "eval", 3, 0, "--student", "other.py", "--json")
    assert done.records[0]["optimal"] and "thinking" in done.err


def test_eval_runs_in_an_empty_folder(gofai):
    done = gofai("blocks", "eval")
    assert done.status == 0 and "valid and optimal" in done.out and "worked solution" in done.err
    assert "gofai's   | path length" in done.out and "Yours" not in done.out


@pytest.mark.parametrize(
    "task",
    [
        "[[B, A], ['C 1']] -> [[B, A, 'C 1']]",
        "[[A]] -> [[A]]",
        "(define (problem p) (:objects a b) (:init (holding a) (ontable b) (clear b))"
        " (:goal (on b a)))",
    ],
)
def test_a_saved_plan_is_valid(gofai, task):
    assert gofai("blocks", "solve", task, "-o", "plan").status == 0
    assert gofai("blocks", "validate", task, "plan", "--json").records[0]["valid"]


def test_a_planners_file_is_replayed(gofai):
    Path("plan").write_text("; a plan\n0.0: (UNSTACK B A) [1]\n1.0: (stack b a) [1]\n(pickup a)")
    done = gofai("blocks", "validate", "[[B, A]] -> [[A, B]]", "plan")
    assert done.status == 1 and "action 3, (pickup a): it needs (clear a)" in done.out
