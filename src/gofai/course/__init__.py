"""The Python modules that the assignments use, their starter kits, and the grader.

wumpus_world   the functions of `updatewumpus` and `updatewumpusNowWithRocks`
worldfile      the JSON file in which those modules store a world
fopc           the functions of `FOPC`
blockworld     the class of `blockworld`; `student` is a worked solution that uses it
blocks_eval    the report of the course's eval.py
handouts/      the handout and the starter of each assignment
kits           a starter kit: the handout and starters, with seeded problems and their answers
answers/       the instructor's model answers for a kit
grading/       running and marking what students hand in

The public interface is the four top-level modules, and the commands `course` and `grade`.
"""
