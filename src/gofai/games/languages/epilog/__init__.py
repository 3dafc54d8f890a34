"""The Epilog dialect of Stanford's Gamemaster, which is translated to GDL as it is read.

syntax       its sentences, as terms
builtins     its arithmetic, comparisons and counts
modes        which views depend on what their callers have bound
bodies       its subgoals, whose order matters, as GDL's literals, whose order does not
translation  its operations, turns and goals as GDL
lint         likely mistakes that Gamemaster accepts silently
ranges       tables in place of the built-ins, where the numbers have known bounds
"""
