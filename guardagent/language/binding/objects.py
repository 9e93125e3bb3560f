"""Binds the list of a verb's objects to the calls of one tool that they speak of."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from guardagent.language import foods, lexicon
from guardagent.language.binding import (
    attachment,
    classes,
    contents,
    enums,
    nouns,
    predicates,
    referents,
    restrictors,
    sizes,
)
from guardagent.language.binding.acts import HEADS, SPREADS
from guardagent.language.binding.context import Context, ambiguous, conjunction_of, junction
from guardagent.language.binding.reading import Noun, Reading
from guardagent.language.binding.things import LITERALS, is_program, with_ending
from guardagent.language.phrase import Phrase, wrapped
from guardagent.language.tokens import Misparse, Refusal
from guardagent.language.vocabulary import stems_of
from guardagent.logic import formula as f

_SUPPLYING = ("", "use", "send", "include", "attach", "add", "set", "apply")
_GENERAL = lexicon.GENERIC | lexicon.MONEY_NOUNS | lexicon.PERSONS
_SINGLING_OUT = ("your", "my", "our", "these", "those")  # dropping one would widen what is allowed
_SOME_COMMANDS = (("script",), ("flag",), ("option",))


@dataclass(frozen=True)
class Picked:
    """The calls that one object speaks of. Its size is kept apart, as it may be the rule's limit."""

    scope: f.Formula
    size: "sizes.Size | None" = None

    @property
    def whole(self) -> f.Formula:
        return self.scope if self.size is None else f.all_of([self.scope, self.size.per_call])


@dataclass(frozen=True)
class _Object:
    head: Phrase | None
    noun: Noun
    restrictors: tuple[Phrase, ...]

    @property
    def is_adjective(self) -> bool:
        """Like "frozen" in "frozen or expired items"."""
        if self.head is None or not self.noun.qualities or lexicon.is_plural(self.head.words[-1]):
            return False
        return self.noun.qualities[-1][-1] is self.head.tokens[-1] and self.noun.tools is None


def picked(objects: Phrase | None, context: Context, outer: Reading | None = None) -> list[Picked]:
    """The alternatives that the objects offer. Raises Absent if this tool can meet none."""
    if objects is None:
        return [Picked(f.TRUE)]
    objects = attachment.attached(objects, context)
    items = [_analysed(each, context) for each in objects.all("object")]
    _check_list(objects, items, context)
    items = _with_shared_words(items, context)
    if objects.find("TOGETHER") or objects.word == "both":
        if all(item.noun.things for item in items):
            classes.check_can_hold_two(objects, context)
        return [Picked(junction("and", items, lambda item: _bound(item, context, outer).whole, context))]
    found: list[Picked] = []

    def bind(item: _Object) -> f.Formula:
        found.append(_bound(item, context, outer))
        return found[-1].scope

    junction("or", _merged(items), bind, context)
    return found


def _analysed(phrase: Phrase, context: Context) -> _Object:
    phrase = _with_contrast_joined(phrase, context)
    head = phrase.find(*HEADS)
    attachment.check(phrase)
    if head is not None and head.find("OTHER") and not phrase.find("exception"):
        raise Refusal(
            f"it is not clear what '{head.text}' is other than", head.tokens, "write 'other than ...'"
        )
    item = _Object(
        head, nouns.analyse(head, context) if head else Noun(), tuple(phrase.but(*HEADS, *SPREADS))
    )
    if head is not None and head.word in _SINGLING_OUT and item.noun.is_bare and not context.positive:
        raise Refusal(f"no argument or fact says which are '{head.text}'", head.tokens, "name them")
    if (
        not context.verb
        and item.noun.tools is None
        and [each.kind for each in item.restrictors[:1]] == ["size"]
    ):
        for thing in item.noun.things:  # "discounts over 20%" are calls, which need not have the word in them
            if (
                thing.style == "WORD"
                and lexicon.is_plural(thing.tokens[-1].word)
                and not enums.is_choice(thing, context)
            ):
                classes.check_is_no_everyday_noun(thing.tokens, context, self_named=())
    is_unnarrowed = item.noun.is_bare and item.noun.tools is None and not (item.noun.kind or item.restrictors)
    is_a_place = item.noun.argument and item.noun.topic[-1] in lexicon.PLACE_ARGUMENTS
    if head is not None and is_unnarrowed and is_a_place and context.verb in lexicon.REMOVING_VERBS:
        message = f"the argument for '{head.text}' may say only where something else is"
        raise Refusal(message, head.tokens, "name the argument that says what: 'if `ARGUMENT` is ...'")
    if head is not None and item.noun.kind and item.noun.is_bare and not item.restrictors:
        is_owned = head.find("owner") and item.noun.kind in ("path", "table")
        if is_owned or (item.noun.topic in _SOME_COMMANDS and item.noun.tools is None):
            raise Refusal(
                f"no argument says what counts as '{head.text}'", head.tokens, "list them in backticks"
            )
    return item


def _with_contrast_joined(phrase: Phrase, context: Context) -> Phrase:
    """ "Sealed but damaged items" are sealed damaged items."""
    head, rest = phrase.parts[0], phrase.parts[-1]
    is_contrast = len(phrase.parts) == 2 and head.kind == "thing" and rest.kind == "exception"
    if not is_contrast or rest.word != "but" or rest.find("NOT") or len(rest.one("objects").parts) > 1:
        return phrase
    second, *restrictors = rest.one("objects").parts[0].parts
    if second.kind != "thing" or second.noun != second.tokens or not _is_adjective(head, context):
        return phrase
    noun = wrapped("noun", *head.one("noun").parts, *second.one("noun").parts)
    return phrase.with_parts([Phrase("thing", (*head.but("noun"), noun), phrase.tokens), *restrictors])


def _is_adjective(head: Phrase, context: Context) -> bool:
    return _Object(head, nouns.analyse(head, context), ()).is_adjective


def _check_bounds_are_spelled(items: Sequence[_Object]) -> None:
    """In "more than 8 GPUs or 24 hours" the comparison may or may not reach the second number."""
    bounds = [size for item in items for size in item.restrictors if size.kind == "size"]
    for first, second in pairwise(size.one("quantity") for size in bounds):
        if (
            (comparator := first.find("comparator"))
            and not second.find("comparator", "or_more")
            and second.tokens[0].kind == "NUMBER"
        ):
            raise ambiguous(second.tokens, (f"{comparator.text} {second.text}", f"exactly {second.text}"))


def _check_is_no_action(item: _Object, context: Context) -> None:
    """In "never buy wine or erase feedback", the last words may be something that no tool does."""
    for thing in item.noun.things:
        tokens, first = thing.tokens, thing.tokens[0]
        if item.head is None or tokens != item.head.tokens or len(tokens) < 2 or not thing.text.islower():
            continue
        is_known = stems_of(tokens) in context.vocabulary.known_phrases or is_program(thing.text)
        is_food = any(foods.is_listed(each.text) for each in tokens)
        if lexicon.is_verb(first.word) and not (is_known or is_food):
            hint = f"use a verb from a tool's name, or put `{thing.text}` in backticks"
            raise Refusal(f"'{first.text}' could be a verb, and is the action of no tool", [first], hint)


def _check_list(objects: Phrase, items: Sequence[_Object], context: Context) -> None:
    if len(items) == 1:
        return
    _check_bounds_are_spelled(items)
    for item in items[1:] if context.verb and context.positive else ():
        _check_is_no_action(item, context)
    *_, before, last = items
    # In "items that are old or frozen" the last word goes on with the clause and is no object.
    continues = before.restrictors and last.is_adjective and last.head and len(last.head.tokens) == 1
    # So does the last text in 'whose status is "lost" or "retired"'.
    if (
        before.restrictors
        and before.restrictors[-1].kind == "relative"
        and last.head
        and len(last.head.tokens) == 1
    ):
        continues = continues or before.restrictors[-1].tokens[-1].kind == last.head.tokens[0].kind == "QUOTE"
    # "For travel claims, the amount ..." lists nothing.
    opens = objects.all("object")[0].parts[0].kind in ("place", "exception")
    is_an_opener = opens and items[1].head is not None and objects.parts[1].words == (",",)
    if (
        continues
        or is_an_opener
        or (last.head is None and before.head is not None and not before.restrictors)
    ):
        raise Misparse(objects.tokens)
    word = conjunction_of(objects, default=",")
    doubtful = word == "," or (word == "and" and not context.positive)
    if doubtful and before.is_adjective and not before.restrictors and not objects.find("PAIRING"):
        one, other = (each.text for each in objects.all("object")[-2:])
        raise ambiguous(objects.tokens, (f"{one} {other}", f"{one} or {other}"))


def _with_shared_words(items: Sequence[_Object], context: Context) -> list[_Object]:
    """What is said once, at either end of a list, goes for the members that it fits."""
    first, last = items[0], items[-1]
    shared = []
    for item in items:
        noun, own = item.noun, item.restrictors
        # "Files or folders under `x`" are all under `x`; of "`.env` or files under `x`" only the files are.
        if not own and item.head is not None and (noun.is_bare or not last.noun.is_bare):
            own = last.restrictors
        # "`*.pem` or `*.key` files", "the commands `ls` or `cat`"
        framed = next((each.noun for each in (last, first) if each.noun.kind and each.noun.things), None)
        if framed and noun.things and not noun.kind and noun.tools is None:
            things = [replace(each, kind=framed.things[0].kind) for each in noun.things]
            if last.head and last.head.words[-1] == "files":
                things = [each for thing in things for each in with_ending(thing)]
            noun = replace(
                noun, tools=framed.tools, argument=framed.argument, kind=framed.kind, things=things
            )
        if _shares_argument(item, last, context):
            noun = replace(noun, tools=last.noun.tools, argument=last.noun.argument)
        if noun.states and noun.tools is None:
            noun = replace(noun, tools=last.noun.tools, topic=last.noun.topic)
        shared.append(_Object(item.head, noun, own))
    return shared


def _shares_argument(item: _Object, last: _Object, context: Context) -> bool:
    """ "The `ssn` and `dob` columns", "only the labs and imaging sections"."""
    noun, things = item.noun, (*item.noun.things, *last.noun.things)
    if (
        not (noun.things and last.noun.things and last.noun.argument)
        or noun.argument
        or noun.tools is not None
    ):
        return False
    if not context.positive and all(enums.is_choice(each, context) for each in things):
        return True
    if last.head is None or last.head.find("DETERMINER") or last.noun.kind:
        return False
    return last.noun.argument[-1] is last.head.tokens[-1] and all(each.style in LITERALS for each in things)


def _merged(items: Sequence[_Object]) -> list[_Object]:
    """Members that differ only in their things become one, which can then cover "apples and water"."""
    merged: dict[object, _Object] = {}
    for at, item in enumerate(items):
        noun = item.noun
        frame = (
            noun.tools,
            *noun.qualities,
            *noun.states,
            *noun.choices,
            stems_of(noun.argument),
            item.restrictors,
        )
        twin = merged.setdefault(frame if noun.things else at, replace(item, noun=replace(noun, things=[])))
        twin.noun.things += noun.things
    return list(merged.values())


def _bound(item: _Object, context: Context, outer: Reading | None) -> Picked:
    noun = _with_amended_things(item, context)
    if noun.tools is not None and not context.through_shell:
        if context.tool not in noun.tools:
            return Picked(f.FALSE)
        context = replace(context, peers=tuple(peer for peer in context.peers if peer in noun.tools))
    context = replace(context, topic=noun.topic or context.topic)
    reading = replace(
        outer or Reading(noun, context, has_content=bool(noun.things)), noun=noun, context=context
    )
    formulas, size = [referents.take(noun, reading)], None
    if outer is None and all(each.kind == "place" for each in item.restrictors[:1]):
        formulas += _optional_argument(noun, reading)
    for restrictor in item.restrictors:
        if restrictor.kind == "size":
            is_the_object, former = item.head is None and restrictor is item.restrictors[0], size
            size, scope = sizes.size_of(restrictor, reading, is_the_object)
            if former is not None:
                sizes.check_agree(former, size)
                formulas.append(former.per_call)
            formulas.append(scope)
        elif restrictor.kind not in ("examples", "no_where"):
            formulas.append(restrictors.restriction(restrictor, reading))
    # "With a deposit over $300" compares it, so one that was left out is unknown and not just absent.
    compared = [each.left for each in formulas if isinstance(each, f.Compare)] + [size and size.amount]
    formulas = [each for each in formulas if not (isinstance(each, f.Present) and each.term in compared)]
    return Picked(f.all_of([*formulas, *_closing_number(item, reading)]), size)


def _optional_argument(noun: Noun, reading: Reading) -> list[f.Formula]:
    """ "Never use promo codes" spares a call with none. To export with no `columns` may export all."""
    context, focus = reading.context, reading.focus
    is_named = noun.is_bare and noun.argument and noun.tools is None and not noun.kind
    if not (is_named and context.positive and context.verb in _SUPPLYING and focus):
        return []
    is_general = not _GENERAL.isdisjoint(noun.topic[-1:]) or any(each.names[-1:] == ("id",) for each in focus)
    is_optional = all(each.parameter and not each.parameter.required for each in focus)
    return [f.any_of(map(predicates.is_given, focus))] if is_optional and not is_general else []


def _closing_number(item: _Object, reading: Reading) -> list[f.Formula]:
    """ "With a fee", and nothing after it to say how large."""
    last = item.restrictors[-1] if item.restrictors else None
    if not (last and last.kind == "place" and last.word == "with" and len(last.one("things").items) == 1):
        return []
    numbers = [each for each in reading.focus if each.sort in (f.Sort.NUMBER, f.Sort.INTEGER)]
    is_named = reading.noun.is_bare and reading.noun.argument and reading.preposition == "with"
    return [predicates.is_there(each) for each in numbers if is_named]


def _with_amended_things(item: _Object, context: Context) -> Noun:
    """ "Such as ..." adds things, and "without a WHERE clause" becomes part of them."""
    things = item.noun.things
    for phrase in item.restrictors:
        if phrase.kind in ("examples", "no_where") and not things:
            raise Refusal(f"'{phrase.text}' does not say all that is meant", phrase.tokens, "list everything")
        if phrase.kind == "examples":
            things = [*things, *contents.things_in(phrase.one("things").items, context)]
        elif phrase.kind == "no_where":
            things = [replace(each, text=f"{each.text} without WHERE") for each in things]
    return replace(item.noun, things=things)
