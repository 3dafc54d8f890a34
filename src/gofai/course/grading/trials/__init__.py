"""What the child process asks of each kind of submission. A trial only reports the answers.

A trial imports what it needs before it loads the submission, so that this costs the student no
time and none of the student's files can stand in for it. There is a module for each assignment,
`estimates` has what the trials of heuristics share, and `series` runs several in one process.
"""
