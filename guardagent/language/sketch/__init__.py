"""Proposes whole rules from the loose words of a sentence that did not compile. They are only answers."""
