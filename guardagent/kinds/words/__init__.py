"""Plain words in prose."""

from guardagent.kinds.words.thesaurus import Thesaurus
from guardagent.kinds.words.words import Category, Words

__all__ = ["Category", "Thesaurus", "Words"]
