"""Rosters, who is who on them, and the gradebook that is written from one."""

import re
import sys
from datetime import UTC, datetime

import pytest

from gofai import InputError
from gofai.course.grading.classes import Class, LatePolicy
from gofai.course.grading.downloads.people import find_handins
from gofai.course.grading.downloads.platforms import Person
from gofai.course.grading.gradebook import Gradebook
from gofai.course.grading.roster import parse_roster, read_roster
from gofai.course.grading.rubrics import blocks
from gofai.errors import listening
from gofai.text import load
from tests.course.test_submissions import A, laid_out


@pytest.fixture(autouse=True)
def heard():
    with listening((heard := []).append):
        yield heard


def ids(text, *people):
    return [[row.person.id for row in match.rows] for match in read_roster(text).match(people)]


@pytest.mark.parametrize(
    "text",
    [
        'Student,ID,SIS Login ID\n Points Possible,,\n"Lée,\nAnn",11,al3\n'
        '"Ray, Bo",12,br4\n"Ray, Bo",13,br5',
        "Class of May\nFirst name;Surname;ID number;Email address\nAnn;Lée;11;al3@u.example\n"
        "Bo;Ray;12;br4@u.example\n;;;\nBo;Ray;13;br5@u.example",
    ],
)
def test_a_roster_knows_people_as_each_platform_names_them(text):
    for person in ("leeann", "999"), ("al3",), ("Ann Lee", "12"), ("Annie", "011"), ("Ann M Lee",):
        assert ids(text, Person(*person)) == [["11"]]
    people = Person("Bo Ray", "13"), Person("Bo Ray (2)", "12"), Person("Cy")
    assert ids(text, *people) == [["13"], ["12"], []]
    assert ids(text, Person("Bo Ray")) == [[]]


@pytest.mark.parametrize(
    "text",
    [
        "Name;Vorname;E-Mail-Adresse\nLee;Ann;al3@u.example",
        "Nom,Prénom,Courriel\nLee,Ann,al3@u.example",
        "Nombre,Apellidos,Correo electrónico\nAnn,Lee,al3@u.example",
        "ID,CS 101\nStudent Name,Student Email\nAnn Lee,al3@u.example",
        "Name,First name,Email\nName,First name,Email\nAnn Lee,Ann,al3@u.example",
        "Name,Email,Role\nAnn Lee,al3@u.example,Learner\nTo Be,tb@u.example,Teaching Assistant",
        "Ann Lee <al3@u.example>,",
    ],
)
def test_rosters_of_other_shapes_list_the_same_person(text):
    assert [each.person for each in parse_roster(text)] == [("Ann Lee", "", "al3@u.example")]


@pytest.mark.parametrize("text", ["Name,Kennung\nWei Li,1\nWei Li,2", "Wei Li\nWei Li"])
def test_two_rows_are_never_merged(text):
    assert len(parse_roster(text)) == 2


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee,11\nBo Ray,12",
        "name,id\nLee, Ann,11",
        "name,id",
        'name,id\n"Ann Lee,1\nBo Ray,2',
        'name,id\n"Ann Lee,1\nBo Ray",2',
        "name,id\nAnn Lee,1.23E+11",
    ],
)
def test_a_roster_that_could_be_misread_is_refused(text):
    with pytest.raises(InputError):
        parse_roster(text)


def test_the_work_of_matching_grows_in_step_with_the_class():
    def calls(size):
        people = [Person(f"Ann{n} Marie Lee{n}", str(n + 1)) for n in range(size)]
        text, count = "\n".join(["name,id", *(f"{p.name},{p.id}" for p in people)]), []
        sys.setprofile(lambda *event: count.append(0))
        try:
            found = ids(text, *people)
        finally:
            sys.setprofile(None)
        assert found == [[person.id] for person in people]
        return len(count)

    assert calls(200) < 11 * calls(20)


def teams(folder, roster, *names):
    """Give the names in each team, with any notes, and the names of the absent."""
    roster = read_roster(roster)
    laid_out(folder, dict.fromkeys(names, A))
    handins, _ = find_handins([folder], blocks.EXPECTED, is_enrolled=roster.has_name)
    people = Class(handins, roster, LatePolicy())
    found = [[": ".join([m.person.name, *m.notes]) for m in team] for _, team in people.teams]
    return found, [row.person.name for row in people.absent]


GROUPS = "Name,ID,Group\nAnn Lee,1,Team 1\nBo Ray,2,Team 1\nCy Fox,3,\nDi Ek,4,Team-2"


@pytest.mark.parametrize(
    ("names", "expected", "absent"),
    [
        (["team1_2_9_a.py"], [["Bo Ray", "Ann Lee"]], ["Cy Fox", "Di Ek"]),
        (["leeann_1_9_a.py"], [["leeann"]], ["Bo Ray", "Cy Fox", "Di Ek"]),
        (
            ["Team 1_4_assignsubmission_file/a.py", "Default group_assignsubmission_file_/a.py"],
            [["Cy Fox"], ["Ann Lee", "Bo Ray"]],
            ["Di Ek"],
        ),
        (
            ["Team-2-Di Ek_1_assignsubmission_file/a.py"],
            [["Di Ek"]],
            ["Ann Lee", "Bo Ray", "Cy Fox"],
        ),
    ],
)
def test_a_group_shares_only_the_work_that_is_named_after_it(tmp_path, names, expected, absent):
    assert teams(tmp_path, GROUPS, *names) == (expected, absent)


def test_blackboards_user_names_may_all_begin_alike(tmp_path):
    roster = "Name,Username,Role\nAnn Lee,s_1,Student\nBo Ray,s_2,Student\nCy Do,s_3,Reader"
    names = [f"HW_3_s_{n}_attempt_2025-03-04-10-10-00_student.py" for n in (1, 2)]
    assert teams(tmp_path, roster, *names) == ([["Ann Lee"], ["Bo Ray"]], [])


def test_github_classrooms_folders_find_their_students(tmp_path):
    roster = "identifier,github_username,github_id,name\n1,lee,7,Bo Lee\n2,ann-lee,8,Ann\n3,,,Cy"
    found = teams(tmp_path, roster, "hw-1-ann-lee/a.py", "hw-1-lee/a.py")
    assert found == ([["Ann"], ["Bo Lee"]], ["Cy"])


def test_staff_get_no_row_and_doubtful_matches_get_a_note(tmp_path, heard):
    roster = "Name,ID,Role\nAnn Lee,1,Student\nBo Ray,2,Student\nTo Be,3,TA\nEm Ok,4,Teacher"
    assert teams(tmp_path, roster, "leeann_7_9_a.py", "robert_2_9_a.py", "beto_3_9_a.py") == (
        [
            ["leeann: has the id 7, but 1 on the roster"],
            ["robert: is taken for Bo Ray on the roster"],
        ],
        [],
    )
    assert "beto is not a student" in str(*heard)


def test_namesakes_get_no_score_until_the_table_gives_an_id(tmp_path):
    roster = read_roster("Name,ID\nWei Li,111\nWei Li,222\nBo Ray,333")
    laid_out(tmp_path, {"Wei Li.py": A, "Bo Ray.py": A})

    def gathered(**corrections):
        handins, _ = find_handins([tmp_path], blocks.EXPECTED, corrections=corrections)
        return Class(handins, roster, LatePolicy())

    people = gathered()
    assert people.unclear == [("Wei Li.py", "Wei Li", "may be line 2 or 3 of the roster")]
    assert [people.absent_grade(row, None, None).marks for row in people.absent] == [[], []]
    people = gathered(**{"Wei Li.py": ("222",)})
    assert ([row.person.id for row in people.absent], people.ambiguous) == (["111"], set())
    assert people.teams[1][1][0].person[:2] == ("Wei Li", "222")


@pytest.mark.parametrize(
    ("time", "due", "days"),
    [
        ("2025-03-04T23:59:40", "2025-03-04T23:59", 0),
        ("2025-03-05T00:00:00", "2025-03-04T23:59", 1),
        ("2025-03-06T00:00:00", "2025-03-04T23:59-05:00", 2),
        ("2025-03-05T04:00:00Z", "2025-03-04T23:59-05:00", 0),
        ("2025-03-05T05:00:00Z", "2025-03-04T23:59-05:00", 1),
    ],
)
def test_each_day_begun_is_a_day_late(time, due, days):
    policy = LatePolicy(datetime.fromisoformat(due))
    assert policy.days_late(datetime.fromisoformat(time), False) == days
    assert LatePolicy().days_late(datetime.now(UTC), False) == 0


@pytest.mark.parametrize(
    ("text", "encoding", "total"),
    [
        (
            "Student,ID,HW10 (7),HW1 (8)\n,,,Manual Posting\n    Points Possible,,5,20.00\n"
            '"Lée, Ann",007,1,{7.5|}\n"Ray, Bo",2,,{0|}\n"Student, Test",3,,\n',
            "utf-8",
            20,
        ),
        (
            '\ufeff"Last Name"\t"Username"\t"HW1 [Total Pts: 10 Score] |55"\r\n'
            '"Lée"\t"al"\t"{7.5|Needs Grading}"\r\n"Ray"\t"br"\t"{0|}"\r\n',
            "utf-16-le",
            10,
        ),
        (
            "OrgDefinedId,Name,HW1 Points Grade <Numeric MaxPoints:12>,End-of-Line Indicator\r\n"
            "#007,Lée,{7.5|3},#\r\n\r\n#2,Ray,4,#",
            "utf-8-sig",
            12,
        ),
        ('sep=;\nName;Notiz;HW1\nLée;"a\nb";{7,5|-}\nRay;=1+1;EX\n', "cp1252", None),
        ("Name\tHW1 [Total Pts: 1.100 Score]\nLée\t{7,5|}\nRay\t3,25\n", "utf-16", 1100),
        ('Name,HW1\nPoints Possible,"1,100.00"\nLée,{7.5|}\nRay,"1,050.00"\n', "utf-8", 1100),
        ("Full name,HW1,Maximum Grade\nLée,{7.5|},30.00\nRay,B+,30.00\n", "utf-8", 30),
    ],
    ids=["Canvas", "Blackboard", "Brightspace", "a spreadsheet", "commas", "thousands", "Moodle"],
)
def test_a_gradebook_is_written_as_it_came(tmp_path, text, encoding, total):
    """Each `{new|old}` is a cell that changes. One student has 7.5, and one is absent."""
    old, new = (re.sub(r"{(.*?)\|(.*?)}", kept, text).encode(encoding) for kept in (r"\2", r"\1"))
    (path := tmp_path / "in.csv").write_bytes(old)
    roster = load(path, read_roster)
    book, (ann, bo) = Gradebook(path, roster, "HW1"), roster.students
    assert book.filled({ann.line: 7.5, bo.line: 0}, {bo.line}) == new
    assert book.points_possible() == total


@pytest.mark.parametrize(("column", "words"), [("HW", "several"), ("Name", "no column")])
def test_the_column_must_be_one_column_of_scores(tmp_path, column, words):
    (path := tmp_path / "in.csv").write_text("Name,HW1,HW2\nAnn,,")
    with pytest.raises(InputError, match=f"{words}.*'HW1', 'HW2'"):
        Gradebook(path, load(path, read_roster), column)
