"""The tree of MCTS. It knows nothing of games or circuits, only of batches.

    store       nodes and edges in rings, so that the tree is never full
    turns       a node where one role chooses: minimax, means, and proofs
    joints      a node where several choose at once, or chance does: regret matching
    descent     a batch's way down the tree, and back up
    search      `Tree`, which drives those

There is one set of rules. For a circuit its functions are compiled, and otherwise Python runs the
very same ones, with no need of numba or numpy.
"""
