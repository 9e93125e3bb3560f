"""Binds the phrases of a sentence to tools, arguments, facts and history, giving formulas."""
