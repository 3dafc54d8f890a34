"""From a download to submissions. Each person has one, and each file is used or accounted for.

files        the files in a folder or a zip file, each read only when it is wanted
platforms    the names that learning platforms give to what students hand in
people       whose files are whose, and which attempt of each person counts
corrections  the table in which the instructor says whose a file is
submissions  one person's files as they are read, and which of them to run
sources      a student's code as text, from a file in any usual encoding or from a notebook
"""
