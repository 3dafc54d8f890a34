"""From rules to a propositional net: a gate for each ground rule, a wire for each ground atom.

apart, worker       the parent's and the child's side of the process that builds
cache               built circuits (blueprints) kept on disk

First the rules are rewritten to have fewer instances:

domains             the values that a variable might take, to estimate sizes
narrowing           wide relations without the arguments that a rule ignores
diagrams            huge static relations as decision diagrams
inlining            a costly relation written out where it is used
splitting           long rules cut into short ones

Then they become gates:

grounding, aspif    every instance of the rules that could matter, from clingo; the file it writes
listing             those instances as rules again, for people and other programs
graph, wiring       an and-inverter graph; making one from a ground program
schedule            the graph as a list of instructions
build               the lists of instructions as a blueprint
"""
