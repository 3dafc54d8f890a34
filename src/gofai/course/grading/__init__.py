"""Grading: a submission runs in a process of its own, and this process checks its answers.

classes      the whole workflow: from a download to a row for each person
downloads/   finding each student's files in a download, and choosing the one to run
roster       reading the class list, and matching submissions to its rows
runs/        one run of a submission, in a scratch folder and under limits
trials/      the code that calls a submission, inside the submission's process
rubrics/     the problems and the marks of each assignment
marks        the data types of a rubric's parts, of marks and of grades
copies       near-copies among students, and of gofai's own source
reports      CSV, Gradescope's results.json, and feedback for each student
gradebook    the roster written again, with one column filled

The limits stop accidents. They are not a security sandbox: a submission has the user's rights.
"""
