"""Turning a download into one submission for each person. Every file is used or reported.

files        the files in a folder or a zip file, each read only when it is wanted
platforms    the names that learning platforms give to what students hand in
people       finding the owner of each file, and the attempt of each person that counts
corrections  the table of people, in which the instructor corrects the owners
submissions  reading one person's files, and choosing the one to run
sources      a student's code as text, from a file in any usual encoding or from a notebook
"""
