"""One run of a submission, in a process of its own.

process   the grader's end: it starts the process, watches it, and collects what it reports
child     the other end: it loads the submission under the limits, and reports
failures  an exception, explained in one line
scratch   the folders that runs work in, and leaving no folder or process behind
"""
