"""Grading: a submission runs in a process of its own, and all that it answers is checked here.

classes      the whole workflow: from a download to a row for each person
downloads/   whose files are whose, and which of them to run
roster       who should have handed something in, and which row is whose
runs/        one run of a submission, in a scratch folder and under limits
trials/      what is asked of each kind of submission, inside its process
rubrics/     the problems and the marks of each assignment
marks        what a grade is made of
copies       near-copies among students, and of gofai's own source
reports      CSV, Gradescope's results.json, and feedback for each student
gradebook    the roster written again, with one column filled

The limits stop accidents. They are not a security sandbox: a submission has the user's rights.
"""
