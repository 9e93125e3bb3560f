"""Binds the phrases of a sentence to tools, arguments, facts and history, giving formulas.

English nests, so these modules call one another as the grammar's rules do. They import each other whole
(`terms.value`), which keeps the order of imports from mattering.
"""
