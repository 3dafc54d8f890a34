import contextlib
import io
import json
import subprocess
import sys
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gofai import InputError
from gofai.course.grading.downloads import files as limits
from gofai.course.grading.downloads.corrections import parse_table, table_text
from gofai.course.grading.downloads.people import find_handins
from gofai.course.grading.rubrics import blocks, game, wumpus
from gofai.course.handouts import starter
from gofai.errors import listening

A, B = "class AStar: 'a'", "class AStar: 'b'"
AGENT = "from updatewumpus import *\nintialize_world()"


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def laid_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def handins_at(*paths, expected=blocks.EXPECTED, **options):
    with listening(lambda warning: None):
        return find_handins(paths, expected, **options)[0]


def solutions(path, expected=blocks.EXPECTED, **options):
    """Give each person's main file, or why there is none."""
    found, handins = {}, handins_at(path, expected=expected, **options)
    for handin in handins:
        s = handin.submission(expected)
        found |= {p.name: s.code()[s.main] if s.main else s.lacking for p in handin.people}
    assert len(found) == sum(len(handin.people) for handin in handins)
    return found


CLASSES = {
    "loose files": {"ann.py": A, "bo.py": B, "blockworld.py": "", "notes.pdf": ""},
    "folders": {"ann/student.py": A, "ann/eval.py": "", "bo/hw/src/mine.py": B, "bo/.git/x.py": A},
    "zips": {
        "ann.zip": zipped({"hw\\student.py": A}),
        "bo.zip": zipped({"__MACOSX/._a.py": A, "b.zip": zipped({"student.py": B})}),
    },
    "wrapped": {"export/week 3/ann.py": A, "export/week 3/bo.py": B, "index.html": ""},
    "wrapped in a name like an upload's": {"cs_101_2025_hw/ann.py": A, "cs_101_2025_hw/bo.py": B},
    "Canvas": {
        "ann_1201_88001_student-1.py": A,
        "ann_1201_88002_helper.py": "",
        "bo_LATE_1202_88003_hw_3.zip": zipped({"student.py": B}),
    },
    "Moodle": {
        "ann_31_assignsubmission_file_/student.py": A,
        "ann_31_assignsubmission_onlinetext_/onlinetext.html": "",
        "bo_32_assignsubmission_file/student.py": B,
    },
    "Moodle, flat": {
        "ann_31_assignsubmission_file_student.py": A,
        "bo_32_assignsubmission_file_student (1).py": B,
    },
    "Blackboard": {
        "HW_3_ann_attempt_2025-03-01-09-00-00_student.py": B,
        "HW_3_ann_attempt_2025-03-02-09-00-00_fixed.py": A,
        "HW_3_ann_attempt_2025-03-02-09-00-00.txt": "receipt",
        "HW_3_bo_attempt_2025-03-01-10-00-00_student.py": B,
        "HW_3_bo_attempt_2025-03-03-10-00-00_report.pdf": "",
    },
    "Brightspace": {
        "11-500 - ann - Mar 9, 2025 905 AM/student.py": B,
        "11-500 - ann - Mar 10, 2025 101 PM/student.py": A,
        "12-500 - bo - Mar 9, 2025 1159 PM - student.py": B,
        "index.html": "",
    },
    "Canvas, with short ids, copies and a quiz": {
        "ann_7_9_student.py": B,
        "ann_7_10_student-0a1b2c3d-1111-4222-8333-444455556666.py": A,
        "ann_7_text.html": "",
        "bo8_question_31_12_hw_1_2_b.py": B,
    },
    "Blackboard, translated": {
        "A_1_b_ann_Versuch_2025-03-01-09-00-00_student.py": A,
        "A_1_b_bo_Versuch_2025-03-01-09-00-00_my_attempt_2.py": B,
    },
    "Brightspace, in other locales": {
        "11-500 - ann- 28 février 2025 2105 - student.py": B,
        "11-500 - ann- 1 mars 2025 905 - student.py": A,
        "12-500 - bo - Mar 9, 2025 1201 AM/student.py": A,
        "12-500 - bo - Mar 9, 2025 905 AM/student.py": B,
    },
    "Gradescope, where one leaves a partner": {
        "submission_99/student.py": A,
        "submission_100/student.py": B,
        "submission_metadata.yml": "submission_99:\n  :created_at: !ruby/object:Time {}\n"
        "  :submitters:\n  - {':sid': 01, ':name': ann}\n  - :name: 'bo'\n"
        "submission_100:\n  :submitters:\n  - :name: bo\n",
    },
    "Brightspace, with other times": {
        "11-500 - ann - 9 mars 2025 9 h 05/student.py": B,
        "11-500 - ann - 9 mars 2025 21 h 05/student.py": A,
        "12-500 - bo - 3-9-25 905 PM/student.py": A,
        "12-500 - bo - 3-13-25 905 PM/student.py": B,
    },
    "Moodle, with the instructor's corrections": {
        "ann_31_assignfeedback_file/student.py": B,
        "ann_31_assignsubmission_file/student.py": A,
        "bo_32_assignsubmission_file/student.py": B,
    },
    "a download and a late one": {
        "late/more.zip": zipped({"ann_LATE_1_9_student.py": A}),
        "first.zip": zipped({"ann_1_2_student.py": B, "bo_3_4_student.py": B, "index.html": ""}),
    },
    "drafts": {"ann/v1/student.py": A, "ann/v2/student.py": A, "bo/hw_old.py": B, "bo/hw.py": B},
    "parts": {f"{who}/{part}/a.py": c for who, c in [("ann", A), ("bo", B)] for part in "xy"},
    "with documents and data": {
        "ann.py": A,
        "Ann_report.pdf": "",
        "bo/student.py": B,
        "bo.docx": "",
        **dict.fromkeys(["README.md", "hw3.pdf", "class.csv", "Thumbs.db", ".DS_Store"], ""),
    },
    "saved by Notepad": {"ann.py.txt": A, "bo/student.py.txt": B},
    "with the kit's starter left in": {
        "ann/student.py": starter("blocks").replace("\n", "\r\n"),
        "ann/mine.py": A,
        "bo/student.py": starter("blocks"),
        "bo/work/student.py": B,
    },
    "Gradescope": {
        "export/submission_7/student.py": A,
        "export/submission_8/student.py": B,
        "export/submission_metadata.yml": "---\n"
        "submission_7:\n  :submitters:\n  - :name: ann\n    :sid: '1'\n"
        "submission_8:\n  :submitters:\n  - :name: bo\n    :sid:\n    :email: bo\n",
    },
}


@pytest.mark.parametrize("files", CLASSES.values(), ids=CLASSES)
def test_a_class_as_systems_export_it(tmp_path, files):
    (tmp_path / "all.zip").write_bytes(zipped(files))
    assert solutions(tmp_path / "all.zip") == {"ann": A, "bo": B}
    assert solutions(laid_out(tmp_path / "all", files)) == {"ann": A, "bo": B}


@pytest.mark.parametrize(
    "files",
    [
        {"student.py": A, "scratch.py": "", "test_it.py": "import student", "problems/5/0": ""},
        {"student.py": A, "drafts.ipynb": B},
        {"mine.py": A, "blockworld.py": "", "eval.py": ""},
        {"hw/student.py": A, "report.pdf": ""},
    ],
)
def test_one_students_folder(tmp_path, files):
    assert solutions(laid_out(tmp_path / "ann", files)) == {"ann": A}


def test_a_script_is_run_by_its_driver(tmp_path):
    files = {"agent.py": f"import kb\n{AGENT}", "kb.py": "", "run.py": "import agent"}
    assert solutions(laid_out(tmp_path / "ann", files), wumpus.EXPECTED) == {"ann": "import agent"}


def test_single_settles_a_folder_that_could_be_a_class(tmp_path):
    folder = laid_out(tmp_path / "ann", {"student.py": A, "old.py": B})
    assert solutions(folder).keys() == {"student", "old"}
    assert solutions(folder, single=True) == {"ann": A}


def test_nobody_is_left_out(tmp_path):
    files = {
        "al.zip": "not a zip file",
        "ann/student.py": A,
        "bo.ipynb": "{}",
        "cy/report.txt": "",
        "di.py": "#" * 3 * 2**20,
    }
    assert solutions(laid_out(tmp_path, files)) == {
        "ann": A,
        "al": "al.zip is damaged or locked, and cannot be read",
        "bo": "bo.ipynb is not a notebook: cells is missing",
        "cy": "there is no Python file",
        "di": "di.py is larger than the limit of 2 MB",
    }


SECTIONS = {"am/ann.py": A, "am/bo/heur.py": B, "am/cy.pdf": "", "di/x.py": A, "syllabus.pdf": ""}


def test_sections_are_told_by_the_roster(tmp_path):
    laid_out(tmp_path, SECTIONS | {"pm.zip": zipped({"pm/ann/heur.py": B})})
    found = solutions(tmp_path, is_enrolled={"ann", "bo", "di"}.__contains__)
    assert found == {"ann": A, "bo": B, "di": A, "ann (2)": B}


def test_what_the_download_does_not_say_is_asked_in_a_table(tmp_path):
    handins, unclear = find_handins([laid_out(tmp_path, SECTIONS)], blocks.EXPECTED)
    assert [handin.people[0].name for handin in handins] == ["am", "di"]
    asked = {"am/ann.py": "am", "am/bo": "am", "am/cy.pdf": "am", "syllabus.pdf": ""}
    assert {file.path: file.student for file in unclear} == asked
    table = table_text(unclear).lstrip("\ufeff")
    assert find_handins([tmp_path], blocks.EXPECTED, corrections=parse_table(table))[1] == []
    assert solutions(tmp_path, corrections=parse_table(table)).keys() == {"am", "di"}
    for path, name in ("ann.py", "'=ann"), ("bo", "bo"), ("cy.pdf", "cy"):
        table = table.replace(f"{path},am", f"{path},{name}")
    found = solutions(tmp_path, corrections=parse_table(f"{table}am/bo,ed"))
    assert found == {"=ann": A, "bo": B, "ed": B, "cy": "cy.pdf is not code", "di": A}
    with pytest.raises(InputError, match="'flo' is in the table"):
        solutions(tmp_path, corrections=parse_table(f"{table}flo,flo"))
    with pytest.raises(InputError, match="version '2'"):
        parse_table(table.replace("people,1", "people,2"))


def test_a_loose_program_may_read_nobodys_files_but_not_a_classmates(tmp_path):
    files = {"ann.py": f"import bo, util\n{A}", "bo.py": B, "cy.py": B, "util.py": "", "t.txt": ""}
    ann, bo, _ = (
        each.submission(blocks.EXPECTED) for each in handins_at(laid_out(tmp_path, files))
    )
    assert (list(dict(ann.files)), bo.main) == (["ann.py", "t.txt", "util.py"], "bo.py")


def test_one_huge_submission_leaves_the_rest_of_the_class_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_INNER_FILES", 9)
    data = {f"{n}.txt": "" for n in range(5)}
    nested = zipped({"student.py": A, "a.zip": zipped(data), "b.zip": zipped(data)})
    files = {"ann.zip": zipped({f"{n}.py": A for n in range(10)}), "bo.py": B, "cy.zip": nested}
    found = solutions(laid_out(tmp_path, files))
    assert (found["bo"], found["cy"]) == (B, A) and "more than the limit" in found["ann"]


@pytest.mark.parametrize(
    "scalar",
    ["!binary |-\n      Wm/DqyDm\n      nY4=", "!!binary Wm/DqyDmnY4=", '"Zo\\xEB \\u674E"'],
)
def test_gradescopes_names_are_read_as_ruby_writes_them(tmp_path, scalar):
    index = f"submission_1:\n  :submitters:\n  - :name: {scalar}\n"
    laid_out(tmp_path, {"submission_1/student.py": A, "submission_metadata.yml": index})
    assert solutions(tmp_path) == {"Zo\xeb \u674e": A}
    laid_out(tmp_path, {"submission_metadata.yml": index.replace(scalar, "!binary Zo?")})
    with pytest.raises(InputError, match=r"metadata.yml\D+3.*base64"):
        solutions(tmp_path)


def test_an_archive_cannot_name_a_place_outside_itself(tmp_path):
    files = {"student.py": A, "../up.py": "", "/top.py": "", "C:\\top.py": "", "a/../../up.py": ""}
    [handin] = handins_at(laid_out(tmp_path, {"ann.zip": zipped(files)}))
    found = handin.submission(blocks.EXPECTED)
    assert [name for name, _ in found.files] == ["C_/top.py", "student.py", "top.py"]


def test_people_with_no_code_and_names_with_underscores_have_rows(tmp_path):
    canvas = {"ann_1_text.html": "", "LATE_anon_x7Q_5_essay.pdf": "", "bo_2_link.html": ""}
    assert solutions(laid_out(tmp_path / "c", canvas)).keys() == {"ann", "anon_x7Q", "bo"}
    names = "a_lee", "b_lee", "cy"
    blackboard = {f"HW_1_{name}_attempt_2025-03-01-09-00-00_student.py": A for name in names}
    assert solutions(laid_out(tmp_path / "b", blackboard)).keys() == set(names)


def test_paths_are_grouped_as_a_download_is_but_a_download_is_not_one_student(tmp_path):
    laid_out(tmp_path, CLASSES["Canvas"])
    handins = handins_at(*sorted(tmp_path.iterdir()))
    assert [(handin.people[0].name, len(handin.files)) for handin in handins] == [
        ("ann", 2),
        ("bo", 1),
    ]
    (tmp_path / "cs_101_2025_hw.zip").write_bytes(zipped(CLASSES["Canvas"]))
    assert solutions(tmp_path / "cs_101_2025_hw.zip") == {"ann": A, "bo": B}


def test_several_downloads_are_one_class(tmp_path):
    first = {f"{name}_3{n}_assignsubmission_file/student.py": A for n, name in enumerate("abc")}
    later = {"b_31_assignsubmission_file/student.py": B, "stray/student.py": B}
    laid_out(tmp_path, {"z.zip": zipped(first), "later.zip": zipped(later), "d.py": A})
    handins = handins_at(*[tmp_path / n for n in ("z.zip", "d.py", "later.zip")])
    found = [(s.people[0].name, *s.submission(blocks.EXPECTED).code().values()) for s in handins]
    assert sorted(found) == [("a", A), ("b", B), ("c", A), ("d", A), ("stray", B)]


def test_a_download_with_little_in_it_is_still_canvass(tmp_path):
    one = {"ann_1_2_hw.zip": zipped({"student.py": A, "old.py": B})}
    assert solutions(laid_out(tmp_path / "one", one)) == {"ann": A}
    links = {"ann_1_link.html": "", "bo_2_text.html": "", "cy.py": A}
    assert solutions(laid_out(tmp_path / "links", links)).keys() == {"ann", "bo", "cy"}


def test_an_earlier_attempt_is_not_graded_without_a_note(tmp_path):
    with listening((heard := []).append):
        find_handins([laid_out(tmp_path, CLASSES["Blackboard"])], blocks.EXPECTED)
    assert "bo: the last attempt holds no code" in str(*heard)


@pytest.mark.parametrize(
    ("files", "time"),
    [
        ({"HW_ann_attempt_2025-03-04-21-05-00_a.py": A}, "2025-03-04 21:05:00"),
        ({"1-5 - ann - Mar 4, 2025 905 PM/a.py": A}, "2025-03-04 21:05:00"),
        ({"1-5 - ann - 13-03-2025 2105/a.py": A}, "2025-03-13 21:05:00"),
        ({"1-5 - ann - 04-03-2025 2105/a.py": A}, "None"),
        (
            {"submission_metadata.yml": "s1:\n  :created_at: 2025-03-04 21:05:00.000000000 -08:00"},
            "2025-03-04 21:05:00-08:00",
        ),
    ],
)
def test_the_time_of_handing_in_is_read_where_it_is_certain(tmp_path, files, time):
    [handin] = handins_at(laid_out(tmp_path, files))
    assert str(handin.uploads[0].label.time) == time


def test_finders_names_are_read_and_composed(tmp_path):
    data = zipped({"Zoexx/student.py": A, "bo/student.py": B})
    (tmp_path / "all.zip").write_bytes(data.replace(b"Zoexx", "Zoe\u0308".encode()))
    assert solutions(tmp_path / "all.zip") == {"Zo\xeb": A, "bo": B}


def test_each_unused_file_has_its_reason(tmp_path):
    files = {
        "HW_ann_attempt_2025-03-01-09-00-00_student.py": B,
        "HW_ann_attempt_2025-03-02-09-00-00_student.py": f"import helper\n{A}\nopen('h.txt')",
        **{
            f"HW_ann_attempt_2025-03-02-09-00-00_{n}": ""
            for n in ("helper.py", "h.txt", "old.py", "a.pdf")
        },
    }
    [handin] = handins_at(laid_out(tmp_path, files))
    unused = handin.submission(blocks.EXPECTED).unused
    assert {name[23:25] + name[34:]: reason for name, reason in unused.items()} == {
        "01_student.py": "is not in the last attempt with code",
        "02_old.py": "is not imported by student.py, which is graded",
    }


def test_a_notebook_gives_its_code_cells(tmp_path):
    cells = [
        ("markdown", "class AStar is below"),
        ("code", ["%%writefile helper.py\n", "X = 7"]),
        ("code", "%%bash\nls -l"),
        ("code", "if True:\n    !pip list\n%matplotlib inline\nimport os"),
        ("code", f"%%time\nY = (7\n% 4)\n{A}\ndef f(): import helper"),
    ]
    notebook = {"cells": [{"cell_type": kind, "source": source} for kind, source in cells]}
    [handin] = handins_at(laid_out(tmp_path, {"hw.ipynb": json.dumps(notebook)}))
    code, defined = handin.submission(blocks.EXPECTED).code(), {}
    exec(code["hw.ipynb"], defined)
    assert (defined["Y"], "AStar" in defined, code["helper.py"]) == (3, True, "X = 7\n")


def test_a_notebook_runs_without_its_host(tmp_path):
    cells = [
        "pip install gofai",
        "!pip install \\\n  gofai",
        "from google.colab import drive\ndrive.mount('/content')\nget_ipython().system('ls')",
        f"from __future__ import annotations\nls = 3\nx: Later = ls\n{A}\nprint(x)",
    ]
    notebook = {"cells": [{"cell_type": "code", "source": source} for source in cells]}
    files = {"student.py": starter("blocks"), "hw.ipynb": json.dumps(notebook)}
    program = solutions(laid_out(tmp_path / "ann", files))["ann"]
    assert subprocess.check_output([sys.executable, "-Sc", program], text=True) == "3\n"


def test_rules_and_a_player_are_one_students(tmp_path):
    one = {"pawns.gdl": "(role x)", "mine.py": "def choose(): 0"}
    assert solutions(laid_out(tmp_path / "ann", one), game.EXPECTED) == {"ann": "(role x)"}
    two = {"ann.kif": "(role x)", "ann.py": "def choose(): 0", "bo.kif": "(role y)"}
    assert solutions(laid_out(tmp_path / "all", two), game.EXPECTED).keys() == {"ann", "bo"}


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 400), st.binary(min_size=1, max_size=4))
def test_a_damaged_export_gives_submissions_or_an_input_error(tmp_path, at, junk):
    data = zipped({"ann/student.py": A, "bo.zip": zipped({"student.py": B})})
    (tmp_path / "all.zip").write_bytes(data[:at] + junk + data[at + len(junk) :])
    with contextlib.suppress(InputError):
        assert solutions(tmp_path / "all.zip")
