"""Propositional inference as the textbook has it (Russell and Norvig, chapter 7).

truth_tables  entailment by trying every world
cnf           conversion to clauses
resolution    entailment by deriving the empty clause
dpll          satisfiability by backtracking

They suit a few dozen symbols. `entails` is for any size, and is tested against them.
"""
