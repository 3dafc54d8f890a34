"""Marking `design_energy` on pairs of mazes that differ in one quality at a time.

In each pair the better maze comes first. The two agree in length, in the other two qualities, and
in their decisions, forced moves, changes of direction and clusters.
"""

from typing import Any

from gofai.course.grading.runs.failures import WrongAnswer
from gofai.course.grading.runs.process import Run
from gofai.errors import excerpt

ONE_SOLUTION = """
42132/21322/41213/33231/21130 31223/43113/41223/31322/32340
22144/32111/31222/41223/32130 12124/21131/22224/42232/14410
21141/23333/41214/41314/34130 13323/12133/32232/23312/12330
41221/32214/23212/22211/31440 14142/21232/33222/31114/31310
24134/42231/22234/13331/11310 24311/23334/11232/12122/23430
34111/42331/22233/41212/44220 31244/43211/21222/21312/41340
23413/22223/23131/13331/31420 23431/41332/22121/11221/33330
21132/22222/23132/11214/34440 23431/41121/13131/31221/14140
"""
NO_BLACK_HOLES = """
41213/43122/22224/32233/33330 22243/33224/33234/33312/44110
31412/43133/13124/32124/21130 12331/31311/43214/43213/31240
31113/22122/22233/22134/13120 11433/22313/22112/33213/42330
34232/11131/32112/11331/31320 32412/23111/32134/22311/34110
23131/12214/41213/21233/23230 21441/32313/12123/23113/31420
31342/22233/43131/23123/34330 34232/11331/33221/22123/34310
42112/32223/11114/33223/31320 14324/22112/43224/32323/42220
13132/21123/12131/22232/22410 12412/12331/13213/11214/42320
"""
FEWER_WHITE_HOLES = """
12313/12121/33211/13324/12210 31333/22332/32121/22334/22110
11341/43114/43131/23231/14310 34333/21312/13214/23331/31210
24141/41221/33233/11332/41420 34111/41234/32221/41334/33140
31242/22223/22114/42214/33330 21411/11124/32214/12221/23410
34442/32213/42221/12132/14120 21323/21323/13223/42332/41320
31444/43221/32221/41312/11340 12143/13234/32133/43332/42430
21242/31121/43123/41211/21140 21143/41134/22122/31321/33140
34322/11233/31224/23131/11440 31123/32213/42221/21332/34440
"""
UNSOLVABLE = "22333/32114/13114/23113/32140"
EXCEPTIONS = 1  # Misjudged pairs allowed in each set, as an objective may weigh other things too.

MAZES = [UNSOLVABLE, *(ONE_SOLUTION + NO_BLACK_HOLES + FEWER_WHITE_HOLES).split()]


def grid_of(text: str) -> list[list[int]]:
    """Parse a maze's jump numbers, written as rows of digits with slashes between them."""
    return [list(map(int, row)) for row in text.split("/")]


def judge_uniqueness(asked: Run) -> str:
    """Require that the student's objective prefers mazes with only one shortest solution."""
    check_pairs(energies_in(asked), ONE_SOLUTION, "several shortest solutions")
    return "prefers a maze with one shortest solution"


def judge_holes(asked: Run) -> str:
    """Require that black holes count against a maze, and that white holes do not count for it."""
    check_pairs(energies_in(asked), NO_BLACK_HOLES, "black holes")
    check_pairs(energies_in(asked), FEWER_WHITE_HOLES, "more white holes", may_tie=True)
    return "prefers a maze with fewer holes"


def energies_in(asked: Run) -> dict[str, Any]:
    """Read the energy of each maze, and require that the unsolvable one is worse than good ones."""
    energies = dict(zip(MAZES, asked.answer("answers"), strict=True))
    if wrong := [value for value in energies.values() if not isinstance(value, int | float)]:
        raise WrongAnswer(f"gives {excerpt(wrong[0])}, not a number")
    for good in NO_BLACK_HOLES.split()[::2]:
        if not energies[good] < energies[UNSOLVABLE]:
            raise WrongAnswer(f"does not prefer {good} to the unsolvable {UNSOLVABLE}")
    return energies


def check_pairs(energies: dict[str, Any], pairs: str, flaw: str, *, may_tie: bool = False) -> None:
    """Require that the first maze of a pair has the lower energy, in all but `EXCEPTIONS` pairs."""
    ranked = [line.split() for line in pairs.strip().splitlines()]
    gains = [(energies[bad] - energies[good], good, bad) for good, bad in ranked]
    missed = [(good, bad) for gain, good, bad in gains if gain < 0 or (gain == 0 and not may_tie)]
    if len(missed) > EXCEPTIONS:
        good, bad = missed[0]
        values = f"gives {energies[good]:g} to {good} and {energies[bad]:g} to {bad}"
        tally = f"it misjudges {len(missed)} of {len(ranked)} such pairs"
        raise WrongAnswer(f"{values}, which is alike but has {flaw}; {tally}")
