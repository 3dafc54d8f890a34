"""One run of a submission, in a process of its own.

process      the grader's side: it starts the child process, watches it, and collects its events
child        the child's side: it loads the submission under the limits, and reports events
confinement  refusing writes outside the run's folders, and signals to other processes
borrowing    detecting that a submission calls gofai's own solvers
failures     an exception, explained in one line
scratch      temporary folders for runs, and cleaning up folders and processes
"""
