"""Terms, rules and inference."""

from gofai.logic.rules import Compare, Not, Rule, check_safety
from gofai.logic.strata import stratify
from gofai.logic.terms import instantiate, match, unify

__all__ = ["Compare", "Not", "Rule", "check_safety", "instantiate", "match", "stratify", "unify"]
