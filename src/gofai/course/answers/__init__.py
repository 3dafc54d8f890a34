"""The instructor's answer pack for a kit: model answers, computed from that kit's problems.

search  the written questions on search, each with a cave that shows what it asks about
maze    the experiments on local search and on learning when to restart
packs   the files of each kit's pack
"""
