"""The plain spellings of forbidden words and quoted text. Disguises and other kinds are left to the guard."""

from functools import lru_cache

from guardagent.decoding import terminals as t
from guardagent.decoding.terminals import NOTHING, Terminal
from guardagent.kinds.literal import Literal
from guardagent.kinds.pattern import Pattern
from guardagent.kinds.words import Words

# In a JSON string. "Without peanuts" and "peanut-free" are no mention, so a word is ruled out only where
# nothing before or just after it could say that it is absent.
_LEAD = r"((/([ !#-\[\]-~]|\\n)*/ & ~/(?is).*(no|without|free).*/) /[ ,.;:(_\x2f-]|\\n/)?"
_TRAIL = r"(/[.,;:!?)]|\\n| [0-9a-eg-zA-EG-Z]/ CHARACTER*)?"

# ASCII that is no letter, and the common blocks of punctuation and emoji.
_BREAK = (
    r"/[\t\n\r -@\[-`{-~\x{a0}\x{a1}\x{ab}\x{bb}\x{bf}\x{2010}-\x{2027}\x{2190}-\x{2bff}\x{1f300}-\x{1faff}]/"
)


@lru_cache(maxsize=1024)
def in_argument(pattern: Pattern) -> Terminal:
    """JSON strings that surely mention the pattern."""
    if (spellings := _spellings(pattern, escapes=True)) == NOTHING:
        return NOTHING
    if isinstance(pattern, Literal):
        return t.string("CHARACTER*", spellings, "CHARACTER*")
    return t.string(_LEAD, spellings, _TRAIL)


@lru_cache(maxsize=1024)
def in_reply(pattern: Pattern) -> Terminal:
    """Texts that say the pattern. To write "no peanuts" is still to say "peanuts"."""
    if (spellings := _spellings(pattern, escapes=False)) == NOTHING:
        return NOTHING
    if isinstance(pattern, Literal):
        return f"ANYTHING {spellings} ANYTHING"
    return f"(ANYTHING {_BREAK})? {spellings} ({_BREAK} ANYTHING)?"


def _spellings(pattern: Pattern, escapes: bool) -> Terminal:
    match pattern:
        case Literal():
            texts = list(filter(None, pattern.texts))
        case Words():
            texts = list(filter(pattern.mentioned_in, pattern.forms()))
        case _:
            texts = []
    return t.either(t.characters(text, escapes=escapes, any_case=True) for text in texts)
