"""Terms, rules and inference."""
