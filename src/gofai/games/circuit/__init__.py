"""The circuit engine: the rules, ground into logic gates that run many playouts at once.

Building, in a process of its own:

    process, worker     the two ends of that process, and its caps on time and memory
    splitting           long rules cut into short ones
    grounding           every instance of the rules that could matter, from clingo
    graph, wiring       an and-inverter graph; the one that a ground program makes
    schedule            the graph as a list of instructions
    build, layout       all these steps in order; what they give

Running, in kernels that numba compiles once for all games:

    compiling           how a function becomes a kernel
    machine             runs instructions on a single state
    lanes, parallel     a bit for each of many states, as one value; the machine on such values
    choice              a uniformly random move in every lane
    playouts            whole random games
    engine              `Circuit`, the `Game` that calls the kernels
"""
