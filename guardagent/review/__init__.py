"""Finds misplaced negations in Python code, and holds code to a policy."""

from guardagent.review.finding import Finding
from guardagent.review.reviewer import review_source

__all__ = ["Finding", "review_source"]
