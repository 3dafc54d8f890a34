"""The instructor's pack for a kit: model answers, worked from that kit's own problems.

search  the questions on search in a cave, and a cave for each in which its effect shows
maze    the experiments on local search and on learning when to restart
packs   the files of each kit's pack
"""
