"""The problems and the marks of each assignment.

wumpus     an agent; `fairness` chooses its caves, `safety` judges its steps, and `knowledge`
           tests its knowledge base
blocks     A* in BlockWorld; `traps` has the problems on which a wrong search goes astray
heuristic  a heuristic for the mission in a visible cave
maze       evaluation and design; `searches` marks local search, `learning` the bandit and SARSA,
           and `variants` gives each student rules of their own
estimates  what the two rubrics of heuristics share
game       rules in GDL; `ladder` marks a player
"""
