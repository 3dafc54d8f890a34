"""From rules to a propositional net: a gate for each ground rule, a wire for each ground atom.

apart, worker       the two ends of the child process that builds, and its caps
cache               blueprints kept on disk
splitting           long rules cut into short ones
grounding           every instance of the rules that could matter, from clingo
graph, wiring       an and-inverter graph; the one that a ground program makes
schedule            the graph as a list of instructions
build               the steps from a ground program to a blueprint
"""
