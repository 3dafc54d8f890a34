"""The trials: functions that call a submission in the child process, and report its answers.

A trial imports what it needs before it loads the submission, so that this costs the student no
time and none of the student's files can stand in for it. There is a module for each assignment,
and `estimates` has what the trials of heuristics share.
"""
