"""Spells out the noun that the second end of a range leaves unsaid."""

import re
from collections.abc import Sequence

from guardagent.language.lexicon import RESERVED
from guardagent.language.tokens import Token, inserted

_LOW = "at least|no (?:less|fewer) than|(?<!no )more than|over|above"
_HIGH = "at most|no more than|(?<!no )(?:less|fewer) than|under|below"
_RANGE = re.compile(
    "|".join(
        rf"\b(?:{one}) # (\w+) (?:, )?(?:and|or|but) (?:{other}) #$"
        for one, other in ((_LOW, _HIGH), (_HIGH, _LOW))
    )
)


def with_counted_noun_repeated(tokens: Sequence[Token]) -> list[Token]:
    """ "At least 2 images and no more than 8" means 8 images, whatever other number the call has."""
    spelt: list[Token] = []
    for at, token in enumerate(tokens):
        spelt.append(token)
        following = tokens[at + 1] if at + 1 < len(tokens) else None
        has_a_noun = following is not None and following.kind == "WORD" and following.word not in RESERVED
        if token.kind == "NUMBER" and not token.unit and not has_a_noun and at > 5:
            words = ("#" if each.kind == "NUMBER" else each.word for each in tokens[max(at - 10, 0) : at + 1])
            if (found := _RANGE.search(" ".join(words))) and (noun := found[1] or found[2]) not in RESERVED:
                spelt += inserted(noun, token)
    return spelt
