"""Binds limits: on one call's number, or on a count or total over calls."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from guardagent.language import lexicon
from guardagent.language.binding import actions, earlier, names, quantities, sizes, windows
from guardagent.language.binding.acts import Act
from guardagent.language.binding.context import Context
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Refusal, Token
from guardagent.logic import formula as f

_TIMES = {"once": 1, "twice": 2, "thrice": 3, "second": 2}
_ONE_CALL = ("call", "transaction", "request", "time", "operation")
_Targets = Mapping[str, "actions.Target"]


@dataclass(frozen=True)
class Limited:
    """Some calls, and the bound that the sentence puts on them."""

    scope: f.Formula
    bound: f.Formula | None = None
    negative: f.Formula = f.FALSE  # an amount that would win budget back


def frequency_of(phrase: Phrase, bare: str) -> tuple[str, int]:
    """`bare` is what "twice" alone means where it stands."""
    relation = phrase.find("comparator", "or_more")
    counts = [_TIMES.get(token.word, token.number) for token in phrase.tokens]
    return quantities.relation_of(relation.words) if relation else bare, int(
        next(n for n in counts if n is not None)
    )


class _Spread:
    """What some acts say about which calls count together."""

    def __init__(self, acts: Sequence[Act], contexts: Sequence[Context]) -> None:
        self._acts, self._contexts = acts, contexts
        self.frequency = self._all("frequency")
        things = list(dict.fromkeys(thing for act in acts for thing in act.things if thing.kind == "thing"))
        totals = [
            part
            for thing in things
            for part in thing.one("noun").parts
            if part.word in lexicon.TOTALS and not names.some_peer_has(part.tokens, contexts[0])
        ]
        self.stretch = [
            *self._all("window", "across"),
            *(each for each in totals if each.word in windows.PERIODIC),
        ]
        totals += [
            *self._all("total"),
            *(size for size in self._all("size") if size.words[-3:-1] == ("total", "of")),
        ]
        each_call = self._all("each_call")
        per = [noun for phrase in (*self._all("per"), *each_call) for noun in phrase.all("noun")]
        self.for_one_call = [each for each in each_call if not each.parts] + [
            noun for noun in per if self._is_one_call(noun)
        ]
        addressees = [thing for act in acts for thing in act.addressees]
        same = [*{thing.tokens: thing for thing in (*things, *addressees) if thing.find("SAME")}.values()]
        keyed = [
            *(noun for noun in per if noun not in self.for_one_call),
            *(thing.one("noun") for thing in same),
        ]
        self.over_calls = [*self.frequency, *self.stretch, *totals, *keyed]
        self.keys: list[Sequence[Token]] = [noun.tokens for noun in keyed]
        if not keyed and (self.frequency or totals or self.stretch):
            self.keys = [thing.tokens[-1:] for thing in things if self._is_implied_key(thing)]
        if not self.keys:
            each_one = [thing for thing in addressees if _is_any_one(thing)]
            each_one += [thing for act in acts for thing in act.heads if self._is_each_subject(act, thing)]
            self.keys = list(
                dict.fromkeys(thing.noun[-1:] for thing in each_one if self._is_identified(thing))
            )

        if self.stretch and not self.keys:
            _check_is_for_nobody(addressees)

    def _all(self, *kinds: str) -> list[Phrase]:
        return list(dict.fromkeys(each for act in self._acts for each in act.restrictors(*kinds)))

    def _is_one_call(self, noun: Phrase) -> bool:
        """ "Per transaction" is one call; "per order" is a key where a tool says which order."""
        word = lexicon.stem(noun.words[-1])
        arguments = [
            each for context in self._contexts for each in names.arguments_named(noun.tokens, context)
        ]
        if len(noun.tokens) > 1 or any(not each.is_number or each.is_identifier for each in arguments):
            return False
        is_own = all(
            word in each.vocabulary.tool_words[each.tool] or names.is_action(word, each)
            for each in self._contexts
        )
        return is_own or bool(arguments) or word in _ONE_CALL

    def _is_identified(self, thing: Phrase) -> bool:
        return all(names.identifier(thing.noun[-1:], context) for context in self._contexts)

    def _is_each_subject(self, act: Act, thing: Phrase) -> bool:
        """ "No driver may be dispatched ...", "orders may only be refunded once"."""
        is_passive = act.verb is not None and act.verb.find("PARTICIPLE") is not None
        if not is_passive or thing.kind != "thing":
            return False
        return _is_any_one(thing) or (
            thing.noun == thing.tokens and bool(self.frequency) and not self.stretch
        )

    def _is_implied_key(self, thing: Phrase) -> bool:
        """ "Never refund an order twice" counts for each order."""
        word = lexicon.stem(thing.words[-1])
        if thing.word not in ("a", "an", "any", "each") or lexicon.is_plural(thing.words[-1]):
            return False
        named = [names.arguments_named(thing.tokens[-1:], context) for context in self._contexts]
        if all(found and not found[0].is_number for found in named) or self._is_identified(thing):
            return True
        is_object = all(
            word in each.vocabulary.tool_words[each.tool] and not names.is_action(word, each)
            for each in self._contexts
        )
        if word == "tool" or is_object:
            hint = f"write '{word}s' to count them all together, or name a key: 'per `ARGUMENT`'"
            raise Refusal(f"no argument says which '{word}' is counted", thing.tokens, hint)
        return False


def _check_is_for_nobody(addressees: Sequence[Phrase]) -> None:
    """A time window spans conversations, so with no key it would add up what every customer got."""
    for thing in addressees:
        if thing.word in ("the", "this") and lexicon.stem(thing.words[-1]) in lexicon.PRINCIPALS:
            hint = "name a key: 'per `ARGUMENT`', or leave the person out to count everyone together"
            raise Refusal(f"nothing says which calls are for '{thing.text}'", thing.tokens, hint).final()


def _is_any_one(thing: Phrase) -> bool:
    return thing.word in ("a", "an", "any", "each", "every", "no") and not lexicon.is_plural(thing.words[-1])


def limited(acts: Sequence[Act], found: _Targets, upper: bool) -> dict[str, list[Limited]]:
    """`upper` says that the sentence states what is within the limit ("at most"), not what is past it."""
    direct = {tool: target for tool, target in found.items() if not target.context.through_shell}
    contexts = [target.context for target in direct.values()]
    spread = _Spread(acts, contexts)
    _check_one_count(acts)
    stated = [
        pick.size
        for target in direct.values()
        for pick in target.picks
        if pick.size and pick.scope != f.FALSE
    ]
    over_calls = [*spread.over_calls, *(size.phrase for size in stated if size.amount is None)]
    counts_calls = bool(spread.frequency) or any(size.amount is None for size in stated)
    if spread.for_one_call and (counts_calls or not stated or (over_calls and not spread.stretch)):
        phrase = spread.for_one_call[0]
        hint = "name an argument to count by: 'per `order_id`'"
        raise Refusal(
            f"'{phrase.text}' is one call, and there is no number in it to limit", phrase.tokens, hint
        )
    if not over_calls:
        return {
            tool: [Limited(pick.scope, pick.size.per_call if pick.size else None) for pick in target.picks]
            for tool, target in found.items()
        }
    if (
        spread.for_one_call
        or len(spread.frequency) > 1
        or (not spread.frequency and len({size.phrase for size in stated}) != 1)
    ):
        hint = "write 'more than 3 times' or 'more than $100 in total', one to a sentence"
        raise Refusal(
            f"'{over_calls[0].text}' needs one limit to apply to", over_calls[0].tokens, hint
        ).final()
    outcome: earlier.Outcome = "unfailed" if any(act.is_successful for act in acts) else "any"
    counted = {tool: _counted(target, spread, upper, over_calls[0]) for tool, target in direct.items()}
    return _accumulated(counted, direct, spread.keys, windows.calls_in(spread.stretch, outcome, contexts[0]))


def _check_one_count(acts: Sequence[Act]) -> None:
    """ "Peanuts or cashews twice" counts both, but "twice or more than $100" is two limits."""
    for act in acts:
        counts = act.restrictors("frequency")
        if (
            counts
            and len(act.items) > 1
            and (len(act.heads) < len(act.items) or not act.items[-1].find("frequency"))
        ):
            message = f"it is not clear what '{counts[0].text}' counts"
            raise Refusal(message, counts[0].tokens, "write one limit to a sentence").final()


def _counted(
    target: "actions.Target", spread: _Spread, upper: bool, place: Phrase
) -> "tuple[f.Formula, sizes.Size]":
    """Which calls of one tool count, and the bound on them."""
    bare = "<=" if upper else ">="
    if spread.frequency:
        relation, count = frequency_of(spread.frequency[0], bare)
        scope, size = target.whole, sizes.Size(None, ((relation, f.Const(count)),), spread.frequency[0])
    else:
        picks = [pick for pick in target.picks if pick.scope != f.FALSE]
        stated = [pick.size for pick in picks if pick.size]
        if len(stated) < len(picks):
            raise Refusal(
                f"it is not clear what '{place.text}' applies to",
                place.tokens,
                "write one limit to a sentence",
            )
        scope, size = f.any_of(pick.scope for pick in picks), stated[0]
    bounds = tuple(
        (bare if relation == "==" and size.amount is None else relation, limit)
        for relation, limit in size.bounds
    )
    if any(relation[0] != bare[0] for relation, _ in bounds):
        hint = "a guard can stop a call but cannot make one: write 'at most' or 'never more than'"
        raise Refusal(f"'{size.phrase.text}' is not an upper limit", size.phrase.tokens, hint)
    return scope, replace(size, bounds=bounds)


def _accumulated(
    counted: "Mapping[str, tuple[f.Formula, sizes.Size]]",
    found: _Targets,
    keys: Sequence[Sequence[Token]],
    template: f.Calls,
) -> dict[str, list[Limited]]:
    selectors = {}
    for tool, (scope, size) in counted.items():
        context = found[tool].context
        # What the ledger cannot know of an earlier call is taken to have held, which counts more calls.
        parts = scope.operands if isinstance(scope, f.And) else (scope,)
        where = f.all_of(filter(earlier.of_the_call_alone, parts)) if context.positive else f.TRUE
        key = tuple(
            names.key_term(names.key_argument(tokens, context), context, fold=True) for tokens in keys
        )
        selectors[tool] = f.Selector(tool, where, key, size.amount or f.Const(1))
    indexes = earlier.grouped(list(selectors.values()), template)
    limits = {}
    for tool, (scope, size) in counted.items():
        own = selectors[tool]
        total = quantities.summed([*(f.Tally(calls, own.key) for calls in indexes), own.amount])
        negative = (
            f.Compare("<", own.amount, f.Const(0)) if isinstance(own.amount, f.Arg | f.Field) else f.FALSE
        )
        limits[tool] = [Limited(scope, size.of(total), negative)]
    return limits
