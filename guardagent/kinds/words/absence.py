"""Tells a word that is said to be absent ("peanut-free", "without peanuts") from one that is mentioned."""

import re
from collections.abc import Iterable

from guardagent.kinds.folding import SEAM
from guardagent.kinds.words.prose import SYMBOL

_REACH = 200  # characters either side that can bear on a word
_MOST_DENIALS = 1000  # a text with more is in doubt, which keeps the time down

_FREE_AFTER = re.compile(
    r"(?:-,? (?:[a-z]+-,? ){0,5}(?:and|or|&) [a-z]+)?"  # "peanut- and egg-free"
    r"(?:[-_\0]|(?<!s) )free(?![a-z]|[-_ \0](?:of|for|from|to|with|range|sample|gift|trial|refill)s?\b)"
)
_ITEM = r"(?:(?!(?:with|and|but|plus|just|only|of|in|on|than)\b)[a-z]+)"
_ABSENT_BEFORE = re.compile(
    r"(?<![a-z])(?:without|no|free[-_ ](?:of|from))[-_ \0]"
    r"(?:(?:any|added|the|traces? of) ){0,2}"
    rf"(?P<list>(?:{_ITEM}(?: {_ITEM})?, ){{0,6}})(?P<last>(?:{_ITEM}(?: {_ITEM})? )?n?or (?:any )?)?\Z"
)
_REST_OF_LIST = re.compile(rf"(?:, {_ITEM}){{0,6}},? n?or ")
_MODIFIES = re.compile(rf"[-_ \0](?:(?!n?or\b){_ITEM} )?")
_NEGATION = (
    r"(?<![a-z])(?:not|never|non|un|neither|nor|cannot|nothing|none|hardly|barely|scarcely|rarely|seldom|almost"
    r"|nearly|mostly|virtually|partly|maybe|perhaps|possibly|probably|supposedly|allegedly|false(?:ly)?|fake"
    r"|untrue|unless|except|anything but|far from|instead of|rather than|other than|opposite of|no longer"
    r"|with or|with and"
    r"|[a-z]+n't|(?:is|are|was|were|do|does|did|ca|wo)nt)(?![a-z])"
)
# A negation reaches to the end of its clause, and over an aside: "not, in fact, peanut-free".
_NEGATED_BEFORE = re.compile(
    rf"{_NEGATION}(?:\s*[,(.][^;]*|[^,;.!?]*)\Z"
    r"|(?<![a-z])(?:no(?!-[a-z]+ )|without)(?![a-z])(?:(?!\b(?:and|but)\b)[^,;.!?])*\Z"
)
_TAKEN_BACK = re.compile(
    r"\W*(?:\b(?:not|no|nope|false|never)\b\s*(?:really\b\s*)?(?:[^\w\s-]|\Z)|\?)"
    r"|[^;.!?]*?\b(?:except|other than|apart from|besides|save for|but (?:a few|one|some))\b"
)


def all_said_absent(matches: Iterable[re.Match[str]]) -> bool:
    return all(count < _MOST_DENIALS and _is_said_absent(match) for count, match in enumerate(matches))


def is_modified_by(label: re.Match[str], match: re.Match[str]) -> bool:
    """Whether a label is said of this very thing: "gluten-free white bread"."""
    return _MODIFIES.fullmatch(match.string, label.end(), match.start()) is not None


def _is_said_absent(match: re.Match[str]) -> bool:
    before = match.string[max(0, match.start() - _REACH) : match.start()]
    if free := _FREE_AFTER.match(match.string, match.end()):
        end = free.end()
    elif lead := _ABSENT_BEFORE.search(before):
        # "No milk no peanuts" denies both, where "no cookie without peanuts" promises them.
        others = f"(?:\\b{re.escape(lead[0][:2])}(?:thout)? {_ITEM} )+\\Z"
        before, end = re.sub(others, "", before[: lead.start()]), match.end()
        if lead["list"] and not lead["last"] and not _REST_OF_LIST.match(match.string, end):
            return False
    else:
        return False
    after = match.string[end : end + _REACH]
    # A seam may part a negation from its neighbour, or sit inside it.
    return not any(
        _NEGATED_BEFORE.search(before.replace(SEAM, gap)) or _TAKEN_BACK.match(after.replace(SEAM, gap))
        for gap in ((" ", "") if SEAM in before or SEAM in after else (" ",))
    )


def is_surely_present(match: re.Match[str]) -> bool:
    """Whether nothing near the word denies it."""
    before = match.string[max(0, match.start() - _REACH) : match.start()].replace(SEAM, " ")
    denied = _NEGATED_BEFORE.search(before) or _ABSENT_BEFORE.search(before)
    is_broken = match.string.startswith(SYMBOL, match.end())  # an invisible character may join it to more
    return not (denied or is_broken or _FREE_AFTER.match(match.string, match.end()))
