"""First-order inference as the textbook has it (Russell and Norvig, section 9.5).

clauses     Skolemization, and conversion to clauses
resolution  binary resolution, factoring, and the search for the empty clause

`entails` proves with the same steps, and adds the searches of `engine.prover`.
"""
