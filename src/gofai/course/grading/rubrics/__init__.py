"""The problems and the marks of each assignment.

wumpus     an agent; `fairness` chooses its caves, `safety` judges its steps, and `knowledge`
           tests its knowledge base
blocks     A* in BlockWorld; `traps` has its hard problems, and `expansions` checks its order
search     bfs, dfs, ucs and astar, on the problems of `graphs`
heuristic  a heuristic for the mission in a visible cave
maze       evaluation, `local_search`, `design` and `learning`; `variants` has each student's rules
game       rules in GDL; `trees` marks minimax and alpha-beta, and `ladder` a player
series     many short trials in one process
"""
