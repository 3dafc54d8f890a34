"""The assignments' own module interfaces, starter kits and the grader."""
