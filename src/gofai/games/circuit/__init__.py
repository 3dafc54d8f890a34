"""The circuit engine: a propositional net, whose logic gates run many playouts at once.

    building/           from the rules to a `Blueprint`, in a child process
    netlist             a blueprint read back as gates, from which smaller circuits are cut
    layout              the blueprint, as the builder writes it and the kernels read it

It runs in kernels that numba compiles once for all games:

    machine             runs instructions on a single state
    lanes, parallel     a bit for each of many states, as one value; the machine on such values
    choice              a uniformly random move in every lane
    playouts            whole random games
    stepping            `Stepper`: those lanes, for Python to drive
    engine              `Circuit`, the `Game` that calls the kernels

A *lane* is one of the 1,024 states that a circuit computes at once, as one bit of each value.
A *kernel* is a function that numba compiles to machine code.
"""
