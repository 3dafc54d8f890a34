"""The assignments' own module interfaces, starter kits and the grader.

wumpus_world   the functions of `updatewumpus` and `updatewumpusNowWithRocks`
worldfile      the file in which they keep a world
fopc           the functions of `FOPC`
blockworld     the class of `blockworld`; `student` is a worked solution that uses it
blocks_eval    the report of the course's eval.py
handouts/      the handout and the starter of each assignment
kits           those, with seeded problems and their answers
answers/       the instructor's model answers for a kit
grading/       running and marking what students hand in

What is promised is the four top-level modules, and the commands `course` and `grade`.
"""
