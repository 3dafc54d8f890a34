import contextlib
import io
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gofai import InputError
from gofai.course.grading.downloads.submissions import find_submissions
from gofai.course.grading.rubrics import blocks, wumpus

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
    found = find_submissions([path], expected, **options)
    return {s.student: dict(s.files)[s.main].decode() if s.main else s.lacking for s in found}


CLASSES = {
    "loose files": {"ann.py": A, "bo.py": B, "blockworld.py": "", "notes.pdf": ""},
    "folders": {"ann/student.py": A, "ann/eval.py": "", "bo/hw/src/mine.py": B, "bo/.git/x.py": A},
    "zips": {
        "ann.zip": zipped({"hw\\student.py": A}),
        "bo.zip": zipped({"__MACOSX/._a.py": A, "b.zip": zipped({"student.py": B})}),
    },
    "wrapped": {"export/week 3/ann.py": A, "export/week 3/bo.py": B, "index.html": ""},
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
        "bo": "bo.ipynb is not a .py or .zip file",
        "cy": "there is no Python file",
        "di": "di.py is larger than the limit of 2 MB",
    }


def test_an_archive_cannot_name_a_place_outside_itself(tmp_path):
    files = {"student.py": A, "../up.py": "", "/top.py": "", "C:\\top.py": "", "a/../../up.py": ""}
    [found] = find_submissions([laid_out(tmp_path, {"ann.zip": zipped(files)})], blocks.EXPECTED)
    assert [name for name, _ in found.files] == ["student.py"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 400), st.binary(min_size=1, max_size=4))
def test_a_damaged_export_gives_submissions_or_an_input_error(tmp_path, at, junk):
    data = zipped({"ann/student.py": A, "bo.zip": zipped({"student.py": B})})
    (tmp_path / "all.zip").write_bytes(data[:at] + junk + data[at + len(junk) :])
    with contextlib.suppress(InputError):
        assert solutions(tmp_path / "all.zip")
