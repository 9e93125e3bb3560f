"""Explains a sentence that does not parse."""

from collections.abc import Sequence

from guardagent.language.parser import Tags, stumbling_block
from guardagent.language.tokens import Refusal, Token

_GENERAL = (
    "write the rule as 'Never ACTION if CONDITION', 'Only ACTION if CONDITION' or 'ACTION at most N times'"
)
_HINTS = {
    word: hint
    for words, hint in {
        "could might would maybe perhaps sometimes often generally usually normally ideally preferably": (
            "a guard cannot weigh this: say exactly when the call is forbidden"
        ),
        "too very quite enough much many few several": "give a number: 'more than 100'",
        "etc": "list everything that is meant",
        "again": "write 'more than once', or 'more than once per order'",
        "because since": "a reason may not hold 'if', 'unless' or 'only': make that part a rule",
        "otherwise else": "write a second sentence with its own condition",
        "\" “ ” ` ' ‘ [ ( )": "this mark is never closed or opened",
        "|": "tables are not read: write each row as a sentence",
        "~": "struck-out text is not skipped: delete it",
        "?": "a question is not a rule",
    }.items()
    for word in words.split()
}


def unreadable(tokens: Sequence[Token], tags: Sequence[Tags], start: str) -> Refusal:
    at = stumbling_block(tags, start)
    known = next((token for token in tokens if token.word in _HINTS and token.word not in "()"), None)
    if at >= len(tokens) and known is None:
        return Refusal(f"the sentence is not a complete rule at '{tokens[-1].text}'", tokens[-1:], _GENERAL)
    token = known or tokens[at]
    if token.kind == "MARK" and any(map(str.isdigit, token.text)):
        return Refusal(f"'{token.text}' could be several numbers", [token], "write it as 1234.50 or 1,234.50")
    return Refusal(f"cannot read '{token.text}' here", [token], _HINTS.get(token.word, _GENERAL))
