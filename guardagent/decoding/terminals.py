"""Sets of texts, as llguidance terminals: regular expressions with "and" and "not"."""

import json
import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Any, TypeAlias

Terminal: TypeAlias = str

NOTHING, ANYTHING = "NOTHING", "ANYTHING"
_DEPTH = 5  # of the lists and records that VALUE spans
VALUE = f"VALUE{_DEPTH}"

# Each uses only those before it.
_DEFINITIONS = {
    NOTHING: "/[a&&b]/",
    ANYTHING: "~NOTHING",  # any bytes, so that its complement is seen at once to be empty
    "CHARACTER": r'/[^"\\]|\\[^u]|\\u[0-9a-fA-F]{4}/',
    "STRING": r'"\"" CHARACTER* "\""',
    "NUMBER": r"/-?(0|[1-9][0-9]*)(\.[0-9]+)?/",
    "EXPONENT": "/[eE][+-]?[0-9]+/",
    "VALUE0": 'STRING | NUMBER EXPONENT? | "true" | "false" | "null"',
    **{
        f"VALUE{depth + 1}": f'VALUE0 | "[" ({inner} ("," {inner})*)? "]"'
        f' | "{{" (STRING ":" {inner} ("," STRING ":" {inner})*)? "}}"'
        for depth in range(_DEPTH)
        for inner in [f"VALUE{depth}"]
    },
}


def with_definitions(grammar: str) -> str:
    """Adds only the terminals that it uses, since llguidance would compile the others too."""
    for name, terminal in reversed(_DEFINITIONS.items()):
        if name in grammar:
            grammar += f"\n{name}: {terminal}"
    return grammar


def either(terminals: Iterable[Terminal]) -> Terminal:
    return _join(" | ", terminals, neutral=NOTHING, decisive=ANYTHING)


def both(terminals: Iterable[Terminal]) -> Terminal:
    return _join(" & ", terminals, neutral=ANYTHING, decisive=NOTHING)


def without(whole: Terminal, part: Terminal) -> Terminal:
    return whole if part == NOTHING else NOTHING if part == ANYTHING else both([whole, f"~({part})"])


def _join(operator: str, terminals: Iterable[Terminal], neutral: Terminal, decisive: Terminal) -> Terminal:
    parts = [terminal for terminal in dict.fromkeys(terminals) if terminal != neutral]
    if decisive in parts:
        return decisive
    return f"({operator.join(f'({part})' for part in parts)})" if parts else neutral


@lru_cache(maxsize=4096)
def characters(text: str, *, escapes: bool, any_case: bool = False) -> Terminal:
    """The text in each of its spellings. Every character goes in by number, so none can act as syntax."""
    return f"/{''.join(_character(character, escapes, any_case) for character in text)}/" if text else '""'


def _character(character: str, escapes: bool, any_case: bool) -> str:
    cases = {character, character.lower(), character.upper()} if any_case else {character}
    spellings = []
    for case in sorted(case for case in cases if len(case) == 1):
        spellings.append(_by_number(json.dumps(case, ensure_ascii=False)[1:-1] if escapes else case))
        if escapes:
            units = case.encode("utf-16-be", "surrogatepass").hex(" ", 2).split()
            spellings.append("".join(rf"\\u{_either_case(unit)}" for unit in units))
    return f"({'|'.join(spellings)})"


def _either_case(digits: str) -> str:
    return re.sub("[a-f]", lambda digit: f"[{digit[0]}{digit[0].upper()}]", digits)


def _by_number(text: str) -> str:
    return "".join(c if c.isascii() and c.isalnum() else rf"\x{{{ord(c):x}}}" for c in text)


def string(*parts: Terminal) -> Terminal:
    """A JSON string with these parts between its quotes."""
    return rf'"\"" {" ".join(parts)} "\""'


def constant(value: Any) -> Terminal:
    if isinstance(value, str):
        return string(characters(value, escapes=True))
    return characters(json.dumps(value, separators=(",", ":")), escapes=False)


def list_with(element: Terminal) -> Terminal:
    """Lists of plain values, of which this is one."""
    return NOTHING if element == NOTHING else f'"[" (VALUE0 ",")* ({element}) ("," ANYTHING | "]")'


def list_of(element: Terminal) -> Terminal:
    return f'"[" (({element}) ("," ({element}))*)? "]"'


def list_longer_than(length: int) -> Terminal:
    if length < 0:
        return '"[" ANYTHING'
    return f'"[" ({VALUE} ","){{{length}}} ANYTHING' if length else r'"[" /[^\]]/ ANYTHING'


def number_equal_to(bound: Decimal) -> Terminal:
    whole, fraction = _digits(bound)
    sign = "-?" if bound == 0 else "-" if bound < 0 else ""
    return rf"/{sign}{whole}\.{fraction}0*/" if fraction else rf"/{sign}{whole}(\.0+)?/"


def number_above(bound: Decimal) -> Terminal:
    larger = _magnitude_above(bound)
    if bound >= 0:
        return larger
    return without("NUMBER", either([f'"-" {larger}', number_equal_to(bound)]))


def _magnitude_above(bound: Decimal) -> Terminal:
    """Longer than the bound's whole part, or ahead at the first digit that differs."""
    whole, fraction = _digits(bound)
    options = [rf"[0-9]{{{len(whole) + 1},}}(\.[0-9]+)?", rf"{whole}\.{fraction}0*[1-9][0-9]*"]
    for place, digit in enumerate(whole):
        if digit != "9":
            options.append(
                rf"{whole[:place]}[{int(digit) + 1}-9][0-9]{{{len(whole) - place - 1}}}(\.[0-9]+)?"
            )
    for place, digit in enumerate(fraction):
        if digit != "9":
            options.append(rf"{whole}\.{fraction[:place]}[{int(digit) + 1}-9][0-9]*")
    return f"/{'|'.join(options)}/"


def _digits(number: Decimal) -> tuple[str, str]:
    whole, _, fraction = f"{number.copy_abs():f}".partition(".")
    return whole, fraction.rstrip("0")
