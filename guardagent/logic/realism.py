"""Preferences that steer Z3 to values that really behave as the model says.

The encoding leaves patterns, dates and long lists free. Among a pool of spelled-out texts, short lists and
a few plain weeks it is exact, so that is where a model is looked for first. No proof rests on this.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import combinations, islice
from pathlib import Path
from zoneinfo import ZoneInfo

from guardagent.kinds.pattern import Pattern, Unreadable
from guardagent.logic import formula as f
from guardagent.logic import smt
from guardagent.logic.encoding import Encoding
from guardagent.logic.smt import Expr, as_number, every, implies, is_kind, some
from guardagent.logic.values import FUNCTIONS

FIRST_MONDAY = datetime(2030, 1, 7, tzinfo=UTC)  # few clocks change in the weeks that follow
PLAIN_WORDS = ("A1", "B2", "C3", "D4", "E5", "F6", "G7", "H8")
_OTHER_KINDS = ("someone@example.org", "https://example.org/", "notes.txt", "SELECT 1", "pwd")
_MOST_PAIRS = 60
_LONGEST_FILLER = 20_000
_DAY = 86_400


def preferences(encoding: Encoding) -> tuple[list[Expr], list[Expr]]:
    """What a model needs in order to be real, then what makes it easy to read. Earlier ones weigh more."""
    on_lists = list(_patterns_on_lists(encoding))
    encoding.render()
    for text in list(_pool(encoding)):
        encoding.script.constant(text)
    reads, unrolled = encoding.reads.values(), encoding.quantifiers.unrolled
    values = [*dict.fromkeys([*(read.value for read in reads), *(value for value, _ in encoding.uses)])]
    values = [value for value in values if value not in encoding.script.constants]
    in_pool = f"(< (- 1) (text_of {{}}) {len(encoding.script.texts)})"
    dates = [operands[0] for function, operands in encoding.applications.values() if function == "moment"]
    needs = [
        # A date is spelled afterwards, so it takes a text that nothing else has.
        *(f"(< (text_of {value}) 0)" for value in values if value in dates),
        *(implies(is_kind("text", value), in_pool.format(value)) for value in values),
        *_readable(encoding),
        *_kinds(encoding),
        *on_lists,
        *_functions(encoding),
        *(f"(< (- 1) {witness} {unrolled})" for witness in encoding.quantifiers.witnesses()),
        *(read.given for read in reads if isinstance(read.leaf, f.Arg | f.Fact)),
        *(has for _, has in encoding.script.fields.values()),
        *_about("num", values, "(is_int (* 100.0 (num_of {})))"),
        *_about("list", values, f"(<= 0 (size {{}}) {unrolled})"),
    ]
    plain = some(f"(= {{0}} {encoding.script.constant(word)})" for word in PLAIN_WORDS)
    likings = [
        *_about("num", values, "(<= 0.0 (num_of {}))"),
        *_about("num", values, "(is_int (num_of {}))"),
        *_about("list", values, "(= (size {}) 1)"),
        *_about("text", values, plain),
    ]
    return [need for need in needs if need != smt.TRUE], [like for like in likings if like != smt.TRUE]


def _about(kind: str, values: list[Expr], template: str) -> Iterator[Expr]:
    return (implies(is_kind(kind, value), template.format(value)) for value in values)


def _pool(encoding: Encoding) -> Iterator[str]:
    script = encoding.script
    yield from PLAIN_WORDS
    if encoding.pooled:
        return
    encoding.pooled = True
    spelled = [text for text in script.texts if text]
    samples = [sample for pattern in encoding.patterns for sample in pattern.samples()]
    uses = {kind for _, kind in encoding.uses}
    if samples:
        yield from (*samples, *_OTHER_KINDS)
        yield from (f"{sample} {PLAIN_WORDS[0]}" for sample in samples[:_MOST_PAIRS])
    if uses & {"text or list", "text"}:
        parts = list(dict.fromkeys([*samples, *spelled]))
        for one, other in islice(combinations(parts, 2), _MOST_PAIRS):
            yield from (f"{one} and {other}", f"{other} ; {one}")
        yield " ; ".join(parts[:_MOST_PAIRS])
        yield from (variant for text in spelled[:_MOST_PAIRS] for variant in (f"{text}x", f"x{text}"))
    for function, operands in encoding.applications.values():
        if function == "exists":
            yield from _some_files(script.constants[operands[1]])
    if "list or text" in uses:
        lengths = {int(bound) + step for bound in script.numbers.values() for step in (-1, 0, 1)}
        yield from ("x" * length for length in sorted(lengths) if 0 <= length <= _LONGEST_FILLER)


def _some_files(root: str) -> list[str]:
    files = (path.name for path in Path(root).glob("[!.]*") if path.is_file())
    return [*sorted(islice(files, 3)), "."]


def _readable(encoding: Encoding) -> Iterator[Expr]:
    unreadable = {
        pattern: [value for text, value in encoding.script.texts.items() if not _can_read(pattern, text)]
        for pattern in encoding.patterns
    }
    for value, pattern, _ in encoding.matches:
        for part in (value, *(f"(item {value} {index})" for index in range(encoding.quantifiers.unrolled))):
            yield every(f"(distinct {part} {text})" for text in unreadable[pattern])


def _can_read(pattern: Pattern, text: str) -> bool:
    try:
        pattern.mentioned_in(text)
    except Unreadable:
        return False
    return True


def _kinds(encoding: Encoding) -> Iterator[Expr]:
    """Each value is of a kind that the formulas take it for: at best, the first that each use names."""
    uses = defaultdict(list)
    for value, kinds in encoding.uses:
        if smt.kind_of(value) is None:
            uses[value].append(kinds.split(" or "))
    for value, kinds_by_use in uses.items():
        shared = [kind for kind in kinds_by_use[0] if all(kind in kinds for kinds in kinds_by_use)]
        wanted = shared or [kinds[0] for kinds in kinds_by_use]
        yield some(is_kind(kind, value) for kind in wanted)
        yield is_kind(wanted[0], value)


def _patterns_on_lists(encoding: Encoding) -> Iterator[Expr]:
    for value, pattern, mode in encoding.matches:
        if smt.kind_of(value) == "text":
            continue
        on_items = []
        for index in range(encoding.quantifiers.unrolled):
            item, there = f"(item {value} {index})", f"(< {index} {encoding.script.size(value)})"
            encoding.uses[item, "text"] = None
            matched = encoding.match(item, pattern, mode)
            on_items.append(implies(there, matched) if mode == "covers" else every([there, matched]))
        combined = every(on_items) if mode == "covers" else some(on_items)
        yield implies(is_kind("list", value), smt.equals(encoding.match(value, pattern, mode), combined))


def _functions(encoding: Encoding) -> Iterator[Expr]:
    start = int(FIRST_MONDAY.timestamp())
    for read in encoding.reads.values():
        if isinstance(read.leaf, f.Now):
            yield f"(is_int {as_number(read.value)})"
            yield f"(<= {start}.0 {as_number(read.value)} {start + 4000 * _DAY}.0)"
            yield f"(<= {as_number(read.value)} {start + 56 * _DAY}.0)"
    for value, (function, operands) in encoding.applications.items():
        if function in ("key", "keys", "flatten"):
            yield smt.equals(value, operands[0])
        elif function == "/":
            yield f"(= (* {as_number(value)} {as_number(operands[1])}) {as_number(operands[0])})"
        elif function == "exists":
            root, texts = encoding.script.constants[operands[1]], encoding.script.texts
            found = (text for path, text in texts.items() if FUNCTIONS["exists"](path, root))
            yield smt.equals(smt.as_truth(value), some(smt.equals(operands[0], text) for text in found))
        elif function == "moment":
            yield every([is_kind("text", operands[0]), f"(is_int {as_number(value)})"])
            yield f"(<= 0.0 {as_number(value)} {start + 40_000 * _DAY}.0)"
            yield f"(< (abs (- {as_number(value)} {start}.0)) {400 * _DAY}.0)"
    yield from real_clock(encoding, FIRST_MONDAY)


def real_clock(encoding: Encoding, around: datetime) -> Iterator[Expr]:
    """The day, hour and weekday of each moment, for as long as no clock changes."""
    for value, (function, operands) in encoding.applications.items():
        if function in ("day", "hour", "weekday"):
            offset = around.astimezone(ZoneInfo(encoding.script.constants[operands[1]])).utcoffset()
            yield _on_clock(function, as_number(value), operands[0], offset)


def _on_clock(function: str, result: Expr, moment: Expr, offset: timedelta | None) -> Expr:
    local = f"(to_int (+ {as_number(moment)} {smt.real(int(offset.total_seconds()) if offset else 0)}))"
    second = f"(to_real (mod {local} {_DAY}))"
    return smt.equals(
        result,
        {
            "day": f"(- {as_number(moment)} {second})",
            "hour": f"(/ {second} 3600.0)",
            "weekday": f"(to_real (mod (+ (div {local} {_DAY}) 3) 7))",  # the epoch was a Thursday
        }[function],
    )
