"""The tree of MCTS on a circuit, compiled. Importing any of these modules loads numba.

compiling   how a function becomes a kernel here
store       nodes and edges in rings, so that the tree is never full
turns       selection and backpropagation where one role chooses
joints      the same where several roles choose at once, or chance does
descent     a batch's way down the tree, and back up
sheets      states moved into lanes and out again
expansion   new nodes, their children, and playouts, all in lanes
units       the network's hidden layer as one value
network     a small neural network that values states, and its training
selfplay    the games that it learns from
"""
