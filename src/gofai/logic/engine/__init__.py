"""How inference is made fast. Tests hold it equal to `forward_chain` and `backward_chain`.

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
    replanning  other orders, for when those estimates go badly wrong

Entailment
    sat         sentences as clauses for python-sat, and minimal sets of them
    refutation  a resolution proof, found by clause learning
    instances   first-order clauses by their ground instances, and proofs lifted from those
    prover      the searches for a first-order refutation or a finite world
    deciding    the answer and its evidence, from `sat` or from `prover`
"""
