"""Thin adapters: each translates a call, asks the Guard, and translates the decision."""
