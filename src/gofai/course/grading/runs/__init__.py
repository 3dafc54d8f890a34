"""One run of a submission, in a process of its own.

process      the grader's end: it starts the process, watches it, and collects what it reports
child        the other end: it loads the submission under the limits, and reports
confinement  refusing writes outside the run's folders, and signals to others' processes
borrowing    noticing that a submission calls gofai's own solvers
failures     an exception, explained in one line
scratch      the folders that runs work in, and leaving no folder or process behind
"""
