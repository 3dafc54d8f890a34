"""Grading: a submission runs in a process of its own, and all that it answers is checked here.

folders      a folder or a zip file, read into memory
exports      the names that learning management systems give to what students hand in
submissions  whose files are whose, and which file to run
process      one run in a scratch folder, under limits; `child` is the other end of it
trials       what that child does with each kind of submission; `referee` watches an agent
faults       an exception, explained in one line
fairness     the seeded caves, in which reasoning wins without luck
marks        what a grade is made of
wumpus, blocks, heuristic   the problems and the rubric of each assignment
reports      CSV, Gradescope's results.json, and feedback for each student

The limits stop accidents. They are not a security sandbox: a submission has the user's rights.
"""
