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
from gofai.course.grading.downloads.exports import Person
from gofai.course.grading.downloads.finding import find_shares
from gofai.course.grading.downloads.folders import read_tree, walk
from gofai.course.grading.downloads.roster import matched, parse_roster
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


def solutions(path, expected=blocks.EXPECTED, **options):
    """Each person's main file, after checking that every file is used or accounted for."""
    heard, found, accounted = [], {}, []
    with listening(heard.append):
        shares = find_shares([path], expected, **options)
    for share in shares:
        s = share.submission(expected)
        accounted += [*s.unused, *(file.origin for _, file in walk(share.borrowed | share.files))]
        assert len(s.code()) + len(s.unused) >= len(list(walk(share.files)))
        found |= {person.name: s.code()[s.main] if s.main else s.lacking for person in share.people}
    assert len(found) == sum(len(share.people) for share in shares)
    for _, file in walk(read_tree(path)):
        assert file.origin in accounted or file.origin in str(heard) or file.origin.endswith(".yml")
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
    "a section of one, and a late student": {"Section A/ann.py": A, "late/bo/student.py": B},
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
        "ann.zip": "not a zip file",
        "ann/student.py": A,
        "bo.ipynb": "{}",
        "cy/report.txt": "",
        "di.py": "#" * 3 * 2**20,
    }
    assert solutions(laid_out(tmp_path, files)) == {
        "ann": A,
        "ann (2)": "ann.zip is damaged or locked, and cannot be read",
        "bo": "bo.ipynb is not a notebook: cells is missing",
        "cy": "there is no Python file",
        "di": "di.py is larger than the limit of 2 MB",
    }


@pytest.mark.parametrize("sections", [("sec1", "sec2"), ("Monday", "Friday")])
@pytest.mark.parametrize("place", ["{}/heur.py", "{}.py", "{}_hw3/src/student.py"])
def test_sections_give_a_row_for_each_person(tmp_path, sections, place):
    first, second = sections
    people = {"ann": first, "bo": first, "cy": second, "di": second}
    files = {f"{where}/{place.format(who)}": f"{A} # {who}" for who, where in people.items()}
    found = solutions(laid_out(tmp_path, files | {f"{second}/ed.pdf": "", "flo/student.py": B}))
    assert {name.removesuffix("_hw3"): code for name, code in found.items()} == {
        **{who: f"{A} # {who}" for who in people},
        "ed": "ed.pdf is not code",
        "flo": B,
    }


def test_sections_may_be_zipped_or_small_and_may_share_a_name(tmp_path):
    files = {
        "am.zip": zipped({"am/ann/heur.py": A, "am/bo/heur.py": A}),
        "noon/ann/heur.py": B,
        "noon/cy/heur.py": B,
        "pm/di/heur.py": A,
    }
    found = solutions(laid_out(tmp_path, files))
    assert found == {"ann": A, "bo": A, "ann (2)": B, "cy": B, "di": A}


def test_a_folder_that_could_be_a_section_has_a_note_either_way(tmp_path):
    files = {"ann/fast.py": A, "ann/slow.py": B, "bo/x.py": B, "cy/x.py": B, "late/di.py": A}
    with listening((heard := []).append):
        shares = find_shares([laid_out(tmp_path, files)], blocks.EXPECTED)
    assert sorted(share.people[0].name for share in shares) == ["ann", "bo", "cy", "di"]
    assert [str(note).rpartition(": ")[2] for note in heard] == ["fast, slow", "late"]


def test_one_who_hands_in_only_a_document_has_a_row(tmp_path):
    reads = f"{A}\nopen('table.txt')"
    others = ["di.pdf", "di_notes.docx", "ed.java", "annie.txt", "bo.pdf", "table.txt"]
    laid_out(tmp_path, {"ann.py": reads, "bo.py": B, **dict.fromkeys(others, "")})
    assert solutions(tmp_path) == {
        "ann": reads,
        "bo": B,
        "di": "di.pdf is not code",
        **dict.fromkeys(["ed", "annie"], "there is no Python file"),
    }
    with listening(lambda warning: None):
        ann, bo, *_ = (
            s.submission(blocks.EXPECTED) for s in find_shares([tmp_path], blocks.EXPECTED)
        )
    assert (list(dict(ann.files)), bo.unused) == (
        ["ann.py", "table.txt"],
        {"bo.pdf": "is not code"},
    )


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
    [share] = find_shares([laid_out(tmp_path, {"ann.zip": zipped(files)})], blocks.EXPECTED)
    found = share.submission(blocks.EXPECTED)
    assert [name for name, _ in found.files] == ["C_/top.py", "student.py", "top.py"]


def test_people_with_no_code_and_names_with_underscores_have_rows(tmp_path):
    canvas = {"ann_1_text.html": "", "LATE_anon_x7Q_5_essay.pdf": "", "bo_2_link.html": ""}
    assert solutions(laid_out(tmp_path / "c", canvas)).keys() == {"ann", "anon_x7Q", "bo"}
    names = "a_lee", "b_lee", "cy"
    blackboard = {f"HW_1_{name}_attempt_2025-03-01-09-00-00_student.py": A for name in names}
    assert solutions(laid_out(tmp_path / "b", blackboard)).keys() == set(names)


def test_paths_are_grouped_as_a_download_is_but_a_download_is_not_one_student(tmp_path):
    laid_out(tmp_path, CLASSES["Canvas"])
    shares = find_shares(sorted(tmp_path.iterdir()), blocks.EXPECTED)
    assert [(share.people[0].name, len(share.files)) for share in shares] == [("ann", 2), ("bo", 1)]
    (tmp_path / "cs_101_2025_hw.zip").write_bytes(zipped(CLASSES["Canvas"]))
    assert solutions(tmp_path / "cs_101_2025_hw.zip") == {"ann": A, "bo": B}


def test_several_downloads_are_one_class(tmp_path):
    first = {f"{name}_3{n}_assignsubmission_file/student.py": A for n, name in enumerate("abc")}
    later = {"b_31_assignsubmission_file/student.py": B, "stray/student.py": B}
    laid_out(tmp_path, {"z.zip": zipped(first), "later.zip": zipped(later), "d.py": A})
    shares = find_shares([tmp_path / n for n in ("z.zip", "d.py", "later.zip")], blocks.EXPECTED)
    found = [(s.people[0].name, *s.submission(blocks.EXPECTED).code().values()) for s in shares]
    assert sorted(found) == [("a", A), ("b", B), ("c", A), ("d", A), ("stray", B)]


def test_a_download_with_little_in_it_is_still_canvass(tmp_path):
    one = {"ann_1_2_hw.zip": zipped({"student.py": A, "old.py": B})}
    assert solutions(laid_out(tmp_path / "one", one)) == {"ann": A}
    links = {"ann_1_link.html": "", "bo_2_text.html": "", "cy.py": A}
    assert solutions(laid_out(tmp_path / "links", links)).keys() == {"ann", "bo", "cy"}


def test_nobody_is_graded_on_shared_code_or_an_earlier_attempt_without_a_note(tmp_path):
    loose = {"bo.py": f"import a\n{B}", "a.py": A, "cy.py": B}
    assert solutions(laid_out(tmp_path / "loose", loose))["cy"] == B
    laid_out(tmp_path / "tries", CLASSES["Blackboard"])
    with listening((heard := []).append):
        find_shares([tmp_path / "loose", tmp_path / "tries"], blocks.EXPECTED)
    assert "shared code: a.py" in str(heard[0])
    assert "bo: the last attempt holds no code" in str(heard[1])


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
    [share] = find_shares([laid_out(tmp_path, files)], blocks.EXPECTED)
    unused = share.submission(blocks.EXPECTED).unused
    assert {name[23:25] + name[34:]: reason for name, reason in unused.items()} == {
        "01_student.py": "is not in the last attempt with code",
        "02_a.pdf": "is not code",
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
    [share] = find_shares([laid_out(tmp_path, {"hw.ipynb": json.dumps(notebook)})], blocks.EXPECTED)
    code, defined = share.submission(blocks.EXPECTED).code(), {}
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


@pytest.mark.parametrize(
    "text",
    [
        'Student,ID,SIS Login ID\n Points Possible,,\n"Lée,\nAnn",11,al3\n'
        '"Ray, Bo",12,br4\n"Ray, Bo",13,br5',
        "Class of May\nFirst name;Surname;ID number;Email address\nAnn;Lée;11;al3@u.example\n"
        "Bo;Ray;012;br4@u.example\n;;;\nBo;Ray;13;br5@u.example",
    ],
)
def test_a_roster_knows_people_as_each_platform_names_them(text):
    with listening(lambda warning: None):
        ann, bo, other_bo = roster = parse_roster(text)
    for person in (
        Person("leeann", "999"),
        Person("al3"),
        Person("Ann Lee", "12"),
        Person("Annie", "11"),
    ):
        assert matched(roster, [person]) == {person: ann}
    people = [Person("Bo Ray", "13"), Person("Bo Ray (2)", "12"), Person("Cy")]
    assert matched(roster, people) == {people[0]: other_bo, people[1]: bo}


@pytest.mark.parametrize(
    "text",
    [
        "Name;Vorname;E-Mail-Adresse\nLee;Ann;al3@u.example",
        "Nom,Prénom,Courriel\nLee,Ann,al3@u.example",
        "Nombre,Apellidos,Correo electrónico\nAnn,Lee,al3@u.example",
        "ID,CS 101\nStudent Name,Student Email\nAnn Lee,al3@u.example",
        "Name,First name,Email\nAnn Lee,Ann,AL3@u.example\n"
        "Name,First name,Email\nAnn Lee,Ann,al3@u.example",
        "Ann Lee <al3@u.example>,",
    ],
)
def test_rosters_of_other_shapes_list_the_same_person(text):
    with listening(lambda warning: None):
        assert [each.person for each in parse_roster(text)] == [("Ann Lee", "", "al3@u.example")]


def test_a_doubtful_match_has_a_note():
    roster = parse_roster("name,id\nAnn Marie Lee,1\nBo Ray,2\nYu Li,3\nLi Yu,4")
    people = [Person("Ann Lee"), Person("Cy Fox", "2"), Person("Li Yu"), Person("Yu Li")]
    with listening((heard := []).append):
        found = matched(roster, people)
    assert [found[person].person.id for person in people] == ["1", "2", "4", "3"]
    assert [str(note).split(" is taken for ")[0] for note in heard] == ["Cy Fox", "Ann Lee"]


@pytest.mark.parametrize("text", ["Ann Lee,11\nBo Ray,12", "name,id\nLee, Ann,11", "name,id"])
def test_a_roster_that_could_be_misread_is_refused(text):
    with pytest.raises(InputError):
        parse_roster(text)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 400), st.binary(min_size=1, max_size=4))
def test_a_damaged_export_gives_submissions_or_an_input_error(tmp_path, at, junk):
    data = zipped({"ann/student.py": A, "bo.zip": zipped({"student.py": B})})
    (tmp_path / "all.zip").write_bytes(data[:at] + junk + data[at + len(junk) :])
    with contextlib.suppress(InputError):
        assert solutions(tmp_path / "all.zip")
