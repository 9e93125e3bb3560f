"""Plain words in prose."""

from guardagent.kinds.words.thesaurus import Thesaurus
from guardagent.kinds.words.words import Words

__all__ = ["Thesaurus", "Words"]
