"""Binds limits: on one call's number, or on a count or total over calls."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from guardagent.language import lexicon
from guardagent.language.binding import history, names, quantities
from guardagent.language.binding.actions import Act, Target
from guardagent.language.binding.context import Context
from guardagent.language.binding.objects import Picked, Size
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Refusal, Token
from guardagent.language.vocabulary import stems_of
from guardagent.logic import formula as f

_CALENDAR = {"day": 86400, "week": 604800, "month": 2678400, "year": 31622400}
_PERIODIC = {
    "hourly": "hour",
    "daily": "day",
    "weekly": "week",
    "monthly": "month",
    "yearly": "year",
    "today": "day",
}
_TIMES = {"once": 1, "twice": 2, "thrice": 3, "second": 2}


@dataclass(frozen=True)
class Limited:
    """Some calls, and the bound that the sentence puts on them."""

    scope: f.Formula
    bound: f.Formula | None = None
    negative: f.Formula = f.FALSE  # an amount that would win budget back
    accumulates: bool = False


def frequency_of(phrase: Phrase, bare: str) -> tuple[str, int]:
    """`bare` is what "twice" alone means where it stands."""
    relation = phrase.find("comparator", "or_more")
    count = next(
        int(token.number or _TIMES.get(token.word, 0))
        for token in phrase.tokens
        if token.number is not None or token.word in _TIMES
    )
    return quantities.relation_of(relation.words) if relation else bare, count


def window_of(windows: Sequence[Phrase], context: Context) -> f.Window | None:
    if not windows:
        return None
    phrase = windows[0]
    if any(each.text != phrase.text for each in windows):
        raise Refusal("a limit has one time window", windows[-1].tokens, "write a rule for each")
    span = phrase.find("SPAN")
    count, _, unit = (
        span.word.partition("-")
        if span
        else (next((token.number for token in phrase.tokens if token.number is not None), 1), "", "")
    )
    unit = (
        unit
        or next((lexicon.stem(each.word) for each in phrase.all("TIME_UNIT")), "")
        or _PERIODIC[phrase.word]
    )
    if unit in ("month", "year") or {"calendar", "this", "today", "same"} & set(phrase.words):
        if (
            count != 1
            or unit not in _CALENDAR
            or {"last", "past", "previous", "any", "rolling"} & set(phrase.words)
        ):
            raise Refusal(
                f"'{phrase.text}' is not a fixed length of time",
                phrase.tokens,
                "give it in days: 'in any 30 days'",
            )
        return f.Window(_CALENDAR[unit], unit, context.vocabulary.zone or "UTC")  # type: ignore[arg-type]
    seconds = int(float(count) * lexicon.SECONDS[unit])
    if seconds <= 0:
        raise Refusal(f"'{phrase.text}' is no time at all", phrase.tokens)
    return f.Window(seconds)


def is_across(phrases: Sequence[Phrase]) -> bool:
    return any(phrase.word == "across" for phrase in phrases)


def limited(acts: Sequence[Act], found: Mapping[str, Target], upper: bool) -> dict[str, list[Limited]]:
    """`upper` says that the sentence states what is within the limit ("at most"), not what is past it."""
    context = next(iter(found.values())).context

    def spreads(*kinds: str) -> list[Phrase]:
        return list(dict.fromkeys(each for act in acts for each in act.restrictors(*kinds)))

    nouns = [noun for per in spreads("per") for noun in per.all("noun")]
    keys = [noun.tokens for noun in nouns if not _means_each_call(noun.tokens, found)]
    same = [
        thing
        for act in acts
        for head in (*act.heads, *act.restrictors("place"))
        for thing in head.descendants()
        if thing.find("SAME")
    ]
    keys += list(dict.fromkeys(thing.one("noun").tokens for thing in same))
    for each_call in spreads("each_call"):
        if (noun := each_call.find("noun")) and not _means_each_call(noun.tokens, found):
            keys.append(noun.tokens)
    frequency = spreads("frequency")
    sizes = [
        pick.size for target in found.values() for pick in target.picks if pick.size and pick.scope != f.FALSE
    ]
    adjectives = [
        part for act in acts for head in act.heads if head.kind == "thing" for part in head.one("noun").parts
    ]
    totals = [
        each
        for each in adjectives
        if each.word in lexicon.TOTALS and not names.some_peer_has(each.tokens, context)
    ]
    totals += [
        size
        for size in spreads("size")
        if ("total", "of") in zip(size.words, size.words[1:], strict=False) and size.words[-2] == "of"
    ]
    windows = [*spreads("window"), *(each for each in totals if each.word in _PERIODIC)]
    over_calls = spreads("total", "window", "across")
    if not keys and (frequency or spreads("total")):
        keys = _implied_keys(acts, found)
    if not (frequency or keys or over_calls or totals or any(size.amount is None for size in sizes)):
        if spreads("per", "each_call") and not sizes:
            raise Refusal("there is no limit for this to apply to", spreads("per", "each_call")[0].tokens)
        return {
            tool: [Limited(pick.scope, pick.size and pick.size.per_call) for pick in target.picks]
            for tool, target in found.items()
        }
    place = (frequency or over_calls or spreads("per", "each_call") or same or totals or [sizes[0].phrase])[0]
    if len(frequency) > 1 or (not frequency and len({size.phrase for size in sizes}) != 1):
        raise Refusal(
            f"'{place.text}' needs one limit to apply to",
            place.tokens,
            "write 'more than 3 times' or 'more than $100 in total', one to a sentence",
        )
    if (
        spreads("each_call")
        and len(keys) < len(spreads("each_call"))
        or (len(nouns) > len([k for k in keys]) and (frequency or sizes[0].amount is None))
    ):
        raise Refusal(
            f"no argument says which calls '{place.text}' counts together",
            place.tokens,
            "name an argument: 'per `order_id`'",
        )
    outcome: history.Outcome = "unfailed" if any("successfully" in act.words for act in acts) else "any"
    template = f.Calls((), outcome, window_of(windows, context), is_across(spreads("across")))
    if template.window and any(each.word != "across" for each in spreads("across")):
        raise Refusal("a time window spans conversations", spreads("across")[0].tokens, "write two rules")
    counted = {
        tool: _counted(target, frequency, upper, place)
        for tool, target in found.items()
        if not target.context.through_shell
    }
    return _accumulated(counted, found, keys, template)


def _implied_keys(acts: Sequence[Act], found: Mapping[str, Target]) -> list[tuple[Token, ...]]:
    """ "Never refund an order twice" counts for each order."""
    contexts = [target.context for target in found.values()]
    things = [
        *(head for act in acts for head in act.heads),
        *(thing for act in acts for place in act.restrictors("place") for thing in place.one("things").parts),
    ]
    keys = []
    for thing in dict.fromkeys(things):
        if thing.kind != "thing" or thing.word not in ("a", "an", "any", "each"):
            continue
        last = thing.tokens[-1:]
        word = lexicon.stem(last[0].word)
        if lexicon.is_plural(last[0].word):
            continue
        if all(names.arguments_named(last, context) for context in contexts):
            keys.append(last)
        elif word == "tool" or all(
            word in context.vocabulary.tool_words[context.tool] and not names.is_action(word, context)
            for context in contexts
        ):
            hint = f"write '{word}s' to count them all together, or name a key: 'per `ARGUMENT`'"
            raise Refusal(f"no argument says which '{word}' is counted", thing.tokens, hint)
    return keys


def _means_each_call(tokens: Sequence[Token], found: Mapping[str, Target]) -> bool:
    """ "Per transaction" is one call; "per order" is a key where a tool says which order."""
    word = stems_of(tokens)[-1]
    contexts = [target.context for target in found.values()]
    arguments = [each for context in contexts for each in names.arguments_named(tokens, context)]
    if any(not each.is_number or each.is_identifier for each in arguments):
        return False
    own = all(
        word in context.vocabulary.tool_words[context.tool] or names.is_action(word, context)
        for context in contexts
    )
    return len(tokens) == 1 and (
        own or bool(arguments) or word in ("call", "transaction", "request", "time", "operation")
    )


def _counted(target: Target, frequency: Sequence[Phrase], upper: bool, place: Phrase) -> Picked:
    if frequency:
        relation, count = frequency_of(frequency[0], "<=" if upper else ">=")
        pick = Picked(target.whole, Size(None, ((relation, f.Const(count)),), frequency[0]))
    else:
        picks = [pick for pick in target.picks if pick.scope != f.FALSE]
        if any(pick.size is None for pick in picks):
            raise Refusal(
                f"it is not clear what '{place.text}' applies to",
                place.tokens,
                "write one limit to a sentence",
            )
        pick = Picked(f.any_of(pick.scope for pick in picks), picks[0].size)
    assert pick.size is not None
    bounds = tuple(
        (("<=" if upper else ">=") if relation == "==" and pick.size.amount is None else relation, limit)
        for relation, limit in pick.size.bounds
    )
    if any(relation[0] != ("<" if upper else ">") for relation, _ in bounds):
        hint = "a guard can stop a call but cannot make one: write 'at most' or 'never more than'"
        raise Refusal(f"'{pick.size.phrase.text}' is not an upper limit", pick.size.phrase.tokens, hint)
    return Picked(pick.scope, replace(pick.size, bounds=bounds))


def _accumulated(
    counted: Mapping[str, Picked],
    found: Mapping[str, Target],
    keys: Sequence[Sequence[Token]],
    template: f.Calls,
) -> dict[str, list[Limited]]:
    selectors = {}
    for tool, pick in counted.items():
        context = found[tool].context
        assert pick.size is not None
        # What the ledger cannot know of an earlier call is taken to have held, which counts more calls.
        parts = pick.scope.operands if isinstance(pick.scope, f.And) else (pick.scope,)
        where = f.all_of(filter(history.of_the_call_alone, parts)) if context.positive else f.TRUE
        key = tuple(
            history.key_term(history.key_argument(tokens, context), context, fold=True) for tokens in keys
        )
        selectors[tool] = f.Selector(tool, where, key, pick.size.amount or f.Const(1))
    indexes = history.grouped(list(selectors.values()), template)
    limits = {}
    for tool, pick in counted.items():
        assert pick.size is not None
        own = selectors[tool]
        total = quantities.summed([*(f.Tally(calls, own.key) for calls in indexes), own.amount])
        negative = (
            f.Compare("<", own.amount, f.Const(0)) if isinstance(own.amount, f.Arg | f.Field) else f.FALSE
        )
        limits[tool] = [Limited(pick.scope, pick.size.of(total), negative, accumulates=True)]
    return limits
