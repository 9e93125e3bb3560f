"""Scenarios, and the instruments that measure how a model handles negation."""
