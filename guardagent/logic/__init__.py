"""The formula, its evaluator and its Z3 encoding."""
