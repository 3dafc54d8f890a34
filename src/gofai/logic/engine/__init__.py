"""The fast forms of inference. Tests compare them with the textbook's forms.

Running one rule
    store       facts and their indexes
    ordering    a cheap order for a rule's body
    joins       the compiler from a rule's body to nested loops

Forward chaining, for the knowledge base
    program     a set of rules as layers of triggers, and queries as joins
    chaining    semi-naive evaluation, and truth maintenance

Backward chaining, for the interpreter of games
    tables      each way of asking for a relation, planned and compiled
    tabling     goals on demand, remembered answers, cycles
    costs       the estimates that `ordering` goes by here
    replanning  trying other orders when those estimates are badly wrong

Entailment
    sat         sentences as clauses for python-sat, and minimal sets of them
    backjumping a SAT solver in plain Python, for where python-sat is missing
    refutation  a resolution proof, found by clause learning
    instances   first-order clauses by their ground instances, and proofs lifted from those
    prover      the searches for a first-order refutation or a finite world
    deciding    the answer and its evidence, from `sat` or from `prover`
"""
