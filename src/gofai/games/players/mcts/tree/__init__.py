"""The tree of MCTS. It knows nothing of games or circuits, only of batches.

    store       nodes and edges in ring buffers, so that the tree is never full
    turns       a node where one role chooses: minimax, means, and proofs
    joints      a node where several choose at once, or chance does: regret matching
    descent     selection, expansion and backpropagation for a batch
    search      `Tree`, which drives those

For a circuit these functions are compiled. Otherwise Python runs the very same ones, with
no need of numba or numpy.
"""
