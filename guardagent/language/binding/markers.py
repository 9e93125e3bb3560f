"""Folds a deontic marker ("must not", "are never allowed to", "don't forget to") into its force."""

from dataclasses import dataclass
from enum import Enum
from itertools import pairwise

from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Misparse, Refusal


class Force(Enum):
    FORBIDS = "forbids"
    REQUIRES = "requires"
    PERMITS = "permits"


@dataclass(frozen=True)
class Marker:
    force: Force = Force.REQUIRES
    only: bool = False
    gerund: bool = False  # the verb after it ends in -ing

    @property
    def obliges(self) -> bool:
        """Whether it plainly asks for the action: "always", "must", or nothing."""
        return self.force is Force.REQUIRES and not self.only

    def negated(self, phrase: Phrase) -> "Marker":
        """The marker with one more negation, from "no", "neither" or "nobody"."""
        if self.force is Force.FORBIDS or self.only:
            raise Refusal(f"'{phrase.text}' is a double negative", phrase.tokens, "write 'never' once")
        return Marker(Force.FORBIDS, gerund=self.gerund)


FORBIDS = Marker(Force.FORBIDS)
_OBLIGING = frozenset(("required", "needed", "mandatory", "obliged", "have", "has", "need", "needs"))


def marker_of(phrase: Phrase | None) -> Marker:
    if phrase is None:
        return Marker()
    kinds = {id(part.tokens[0]): part.kind for part in phrase.parts}
    permits, negations, previous = False, 0, ""
    for token in phrase.tokens:
        kind, word = kinds.get(id(token), ""), token.word
        negative = kind == "NOT" or word in ("no", "neither")
        if negative and previous in ("not", "never", "no") and (word, previous) != ("not", "never"):
            raise Refusal(f"'{phrase.text}' is a double negative", phrase.tokens, "write 'never' once")
        if negative or kind == "AVOID" or word == "avoided":
            if permits and (kind == "AVOID" or previous == "to"):
                raise _forbids_nothing(phrase)
            permits, negations = False, negations + 1  # "may not" forbids
        elif kind == "MODAL" and word in ("may", "can"):
            permits = negations == 0
        elif kind in ("ALLOWED", "EXEMPT", "FORBIDDEN", "BARRED"):
            permits = (negations + (kind in ("FORBIDDEN", "BARRED"))) % 2 == 0
            negations = int(not permits)
        elif word in _OBLIGING and (negations or ("need", "not") in pairwise(phrase.words)):
            raise _forbids_nothing(phrase)
        previous = word if word not in (",", "ever") else previous
    only = phrase.find("ONLY") is not None
    if only and negations % 2:
        raise Refusal(
            f"'{phrase.text}' both forbids and restricts", phrase.tokens, "write 'never ...' or 'only ...'"
        )
    if phrase.find("AVOID") and phrase.words[-1] in ("fail", "forget", "neglect", "refuse", "decline"):
        raise Misparse(phrase.tokens)
    force = Force.PERMITS if permits and not only else Force.FORBIDS if negations % 2 else Force.REQUIRES
    return Marker(force, only, phrase.words[-1] in ("no", "from", "avoid", "stop"))


def _forbids_nothing(phrase: Phrase) -> Refusal:
    return Refusal(
        f"'{phrase.text}' neither forbids nor permits an action",
        phrase.tokens,
        "write 'never ...' or 'you may ...'",
    )
