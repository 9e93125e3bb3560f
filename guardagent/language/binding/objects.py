"""Binds the objects of a verb, with whatever restricts them, to a formula on one tool's calls."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from guardagent.language import lexicon
from guardagent.language.binding import (
    conditions,
    history,
    matching,
    names,
    nouns,
    places,
    predicates,
    qualities,
    quantities,
    terms,
)
from guardagent.language.binding.context import (
    Absent,
    Context,
    Value,
    ambiguous,
    conjunction_of,
    junction,
    value_of,
)
from guardagent.language.binding.nouns import Noun
from guardagent.language.phrase import Phrase, wrapped
from guardagent.language.tokens import Misparse, Refusal
from guardagent.language.vocabulary import stems_of
from guardagent.logic import formula as f

HEADS = ("thing", "PRONOUN", "NOTHING")
SPREADS = ("total", "per", "window", "across", "each_call", "frequency")


@dataclass(frozen=True)
class Size:
    """A bound on a number in the call or, where `amount` is None, on the number of calls."""

    amount: f.Term | None
    bounds: tuple[tuple[str, f.Term], ...]
    phrase: Phrase

    def of(self, amount: f.Term) -> f.Formula:
        return f.all_of(quantities.compared(relation, amount, limit) for relation, limit in self.bounds)

    @property
    def per_call(self) -> f.Formula:
        if self.amount is None:
            raise Refusal(f"'{self.phrase.text}' counts calls, which cannot be done here", self.phrase.tokens)
        return self.of(self.amount)


@dataclass(frozen=True)
class Picked:
    """The calls that one object speaks of. Its size is kept apart, as it may be the rule's limit."""

    scope: f.Formula
    size: Size | None = None

    @property
    def whole(self) -> f.Formula:
        return self.scope if self.size is None else f.all_of([self.scope, self.size.per_call])


@dataclass
class Reading:
    """An object being read from left to right."""

    noun: Noun
    context: Context
    focus: list[Value] = field(default_factory=list)  # the arguments that the last noun named
    preposition: str = ""
    has_content: bool = False


def picked(objects: Phrase | None, context: Context, outer: Reading | None = None) -> list[Picked]:
    """The alternatives that the objects offer. Raises Absent if this tool can meet none."""
    if objects is None:
        return [Picked(f.TRUE)]
    items = _with_shared_restrictors(objects, context)
    pairing = objects.find("PAIRING")
    together = objects.find("TOGETHER") or (pairing and pairing.word == "both")
    if not together:
        items = _merged(items)
    found: list[Picked] = []

    def bind(item: tuple[Noun, list[Phrase]]) -> f.Formula:
        found.append(_object(*item, context, outer))
        return found[-1].whole if together else f.FALSE

    formula = junction("and" if together else "or", items, bind, context)
    return [Picked(formula)] if together else found


def _with_shared_restrictors(objects: Phrase, context: Context) -> list[tuple[Noun, list[Phrase]]]:
    """In "files or folders under `x`" both are under `x`; in "`.env` or files under `x`" only the files are."""
    items = []
    for each in objects.all("object"):
        head = each.find(*HEADS)
        noun = nouns.analyse(head, context) if head else Noun()
        if (
            head is not None
            and (other := head.find("OTHER"))
            and not each.find("exception")
            and not noun.is_bare | False
        ):
            raise Refusal(f"it is not clear what '{other.text}' is other than", other.tokens)
        if head is not None and head.find("OTHER") and not each.find("exception"):
            raise Refusal(
                f"it is not clear what '{head.text}' is other than", head.tokens, "write 'other than ...'"
            )
        items.append((noun, each.but(*HEADS, *SPREADS), head))
    last, shared, last_head = items[-1]
    if last_head is None and len(items) > 1 and items[-2][2] is not None and not items[-2][1]:
        raise Misparse(objects.tokens)
    if (
        len(items) > 1
        and items[-2][1]
        and last.qualities
        and last_head is not None
        and len(last_head.tokens) == 1
        and not lexicon.is_plural(last_head.word)
    ):
        raise Misparse(objects.tokens)  # in "items that are old or frozen" the last word is no object
    for (noun, own, head), link in zip(items, objects.all("conjunction"), strict=False):
        adjective = (
            head is not None
            and noun.qualities
            and not own
            and noun.topic == stems_of(noun.qualities[-1][-1:])
            and not lexicon.is_plural(head.words[-1])
        )
        if (
            adjective
            and conjunction_of(objects, default="") in ("", "and")
            and not objects.find("PAIRING")
            and (link.words == (",",) or not context.positive)
        ):
            one, other = (each.text for each in objects.all("object")[-2:])
            raise ambiguous(objects.tokens, (f"{one} {other}", f"{one} or {other}"))
    spread = []
    for noun, own, head in items[:-1]:
        if not own and head is not None and (noun.is_bare or not last.is_bare):
            own = shared
        if not noun.kind and noun.things and last.things and last.kind:  # "`*.pem` or `*.key` files"
            noun = replace(
                noun,
                tools=last.tools,
                argument=last.argument,
                kind=last.kind,
                things=[replace(each, kind=last.things[0].kind) for each in noun.things],
            )
        if noun.states and noun.tools is None:
            noun = replace(noun, tools=last.tools, topic=last.topic)
        spread.append((noun, own))
    first = items[0][0]
    found = [*spread, (last, shared)]
    if first.things and first.things[0].kind:  # "the commands `ls` or `cat`"
        found = [
            (
                replace(
                    noun,
                    tools=first.tools,
                    argument=first.argument,
                    kind=first.kind,
                    things=[replace(each, kind=first.things[0].kind) for each in noun.things],
                )
                if noun.things and not noun.kind and noun.tools is None
                else noun,
                own,
            )
            for noun, own in found
        ]
    return found


def _merged(items: Sequence[tuple[Noun, list[Phrase]]]) -> list[tuple[Noun, list[Phrase]]]:
    """Alternatives that differ only in the thing become one, so that together they can cover "apples and water"."""
    merged: list[tuple[Noun, list[Phrase]]] = []

    def frame(noun: Noun, restrictors: list[Phrase]) -> object:
        return noun.tools, noun.qualities, noun.states, noun.choices, stems_of(noun.argument), restrictors

    for noun, restrictors in items:
        twin = next(
            (
                other
                for other, its in merged
                if noun.things and other.things and frame(other, its) == frame(noun, restrictors)
            ),
            None,
        )
        if twin is None:
            merged.append((replace(noun, things=list(noun.things)), restrictors))
        else:
            twin.things += noun.things
    return merged


def _object(noun: Noun, restrictors: Sequence[Phrase], context: Context, outer: Reading | None) -> Picked:
    if noun.tools is not None and not context.through_shell:
        if context.tool not in noun.tools:
            return Picked(f.FALSE)
        context = replace(context, peers=tuple(peer for peer in context.peers if peer in noun.tools))
    context = replace(context, topic=noun.topic or context.topic)
    reading = Reading(noun, context, has_content=bool(noun.things))
    if outer is not None:
        reading = replace(outer, noun=noun, context=context)
    for examples in (each for each in restrictors if each.kind == "examples"):
        if not noun.things:
            raise Refusal(
                "examples do not say what else is meant", examples.tokens, "list everything that is meant"
            )
        noun = replace(noun, things=[*noun.things, *places.things_in(examples.one("things"), context)])
    if any(each.kind == "no_where" for each in restrictors):
        if not noun.things:
            raise Refusal(
                "name the statement that needs a WHERE clause",
                restrictors[-1].tokens,
                "write 'DELETE without WHERE'",
            )
        noun = replace(
            noun, things=[replace(each, text=f"{each.text} without WHERE") for each in noun.things]
        )
    sizes = [each for each in restrictors if each.kind == "size"]
    formulas = [noun_formula(noun, reading)]
    size = None
    for restrictor in restrictors:
        if restrictor.kind == "size":
            formulas += [size.per_call] if size else []
            size, scope = _size(
                restrictor,
                reading,
                counts_calls=restrictor is sizes[0]
                and restrictor is restrictors[0]
                and noun.is_bare
                and not noun.topic,
            )
            formulas.append(scope)
        elif restrictor.kind not in ("examples", "no_where"):
            formulas.append(_restricted(restrictor, reading))
    return Picked(f.all_of(formulas), size)


def noun_formula(noun: Noun, reading: Reading) -> f.Formula:
    """What a noun says of the call. It also moves the reading's focus to the argument that the noun names."""
    context = reading.context
    if noun.argument and not context.through_shell:
        found = names.arguments_named(noun.argument, context)
        if (
            not found
            and noun.tools is None
            and noun.topic[-1] not in lexicon.GENERIC | lexicon.ANYONE | (lexicon.MONEY_NOUNS - {"amount"})
        ):
            raise Absent(f"`{context.tool}` has no argument '{noun.argument[0].text}'", noun.argument)
        reading.focus = [value_of(each) for each in found]
    elif (
        noun.kind in ("sql", "shell", "url", "path", "email", "domain", "table") and not context.through_shell
    ):
        kinds = {"domain": ("url", "email"), "table": ("sql",)}.get(noun.kind, (noun.kind,))
        reading.focus = [
            value_of(each)
            for each in context.arguments
            if each.kind in kinds and (each.kind != "email" or each in names.recipients(context))
        ]
        if not reading.focus and noun.tools is None and not noun.things:
            raise Absent(f"`{context.tool}` has no such argument", ())
    formulas = [_quality(tokens, context) for tokens in noun.qualities]
    formulas += [matching.looked_for([choice], context) for choice in noun.choices]
    formulas += [_state(tokens, noun, context) for tokens in noun.states]
    if noun.things:
        chosen = any(matching.is_choice(thing, context) for thing in noun.things)
        texts = [each for each in reading.focus if each.kind and (not chosen or matching.choices_of(each))]
        formulas.append(matching.looked_for(noun.things, context, reading.preposition, texts))
    return f.all_of(formulas)


def _state(tokens: nouns.Tokens, noun: Noun, context: Context) -> f.Formula:
    if noun.topic not in context.vocabulary.values:
        raise names.nameless(tokens, context)
    record = terms.named([replace(tokens[0], text="_".join(noun.topic))], context)
    return predicates.field_is_true(record, tokens, context)


def _quality(tokens: nouns.Tokens, context: Context) -> f.Formula:
    found = qualities.quality(tokens, context)
    if found is None:
        raise Absent(
            f"`{context.tool}` has nothing that could be '{tokens[0].text}'",
            tokens,
            strict=not context.positive,
        )
    return found


def _restricted(phrase: Phrase, reading: Reading) -> f.Formula:
    context = reading.context
    match phrase.kind:
        case "place":
            return places.place(phrase.parts[0].word, phrase.one("things"), reading)
        case "outside":
            word = phrase.words[1] if phrase.word in ("not", "never") else "outside"
            return f.negate(places.place(word, phrase.one("things"), _flipped(reading)))
        case "content":
            return _content(phrase, reading)
        case "lacking":
            return f.negate(_having(phrase.one("things"), _flipped(reading)))
        case "exception":
            links = phrase.one("objects").all("conjunction")
            if len(links) == 1 and len(links[0].words) == 2:
                raise Misparse(
                    phrase.tokens
                )  # in "nuts except cashews, or milk" the comma ends the exception
            inner = _flipped(reading)
            found = picked(phrase.one("objects"), inner.context, inner)
            return f.negate(f.any_of(each.whole for each in found))
        case "relative":
            return _relative(phrase.parts[0], phrase.word, reading)
        case "dated":
            dates = [each for each in context.arguments if each.is_time]
            if (
                len(dates) != 1
                or phrase.word in ("before", "after", "within")
                and not any(each.kind in ("DATE", "NOW") for each in phrase.descendants())
            ):
                raise Misparse(phrase.tokens)
            return quantities.timing(value_of(dates[0]), phrase.parts[0], context)
        case "manner":
            return manner(phrase, context)
    raise Refusal(
        f"'{phrase.text}' cannot stand here",
        phrase.tokens,
        "put 'only' once in a rule, and not after 'never'",
    )


def _flipped(reading: Reading) -> Reading:
    return replace(reading, context=replace(reading.context.flipped(), prohibits=False))


def manner(phrase: Phrase, context: Context) -> f.Formula:
    """An adverb is a boolean argument: "recursively" for `recursive`."""
    token = phrase.tokens[0]
    if phrase.find("STAGE", "PARTICLE"):
        if (not context.verb and phrase.find("PARTICLE")) or (
            context.prohibits and phrase.find("STAGE") and token.word not in ("successfully", "yet")
        ):
            raise Misparse(phrase.tokens)
        return f.TRUE  # these are read together with the verb
    word = token.word.removesuffix("ly")
    for base in (
        token.word,
        word,
        word.removesuffix("ful"),
        word.removesuffix("al"),
        word.removesuffix("ib") + "e",
    ):
        if (found := qualities.quality([replace(token, text=base, word=base)], context)) is not None:
            return found
        if base in context.vocabulary.tool_words[context.tool]:
            return f.TRUE
    if token.word in ("directly", "manually") and context.prohibits:
        return f.TRUE  # as opposed to through some other tool, which is every call of this one
    if any(word in context.vocabulary.tool_words[peer] for peer in context.peers):
        return f.FALSE
    raise Refusal(
        f"no argument or fact says whether a call is made '{token.text}'",
        [token],
        "leave the word out, or name an argument",
    )


def _content(phrase: Phrase, reading: Reading) -> f.Formula:
    things, context = phrase.one("things"), reading.context
    if affix := phrase.find("STARTING", "ENDING"):
        subjects = reading.focus or [
            value_of(each) for each in context.arguments if each.kind and not each.nested
        ]
        if len(subjects) != 1 and not reading.focus:
            raise Refusal(f"it is not clear which argument is {phrase.text}", phrase.tokens, "name it")
        literals = [matching.Named.of(thing.one("noun").tokens) for thing in things.all("thing")]
        whole = replace(subjects[0], group=tuple(subjects) if len(subjects) > 1 else ())
        return predicates.affixed(whole, "starts" if affix.kind == "STARTING" else "ends", literals, context)
    return places.containing(things, reading)


def _having(things: Phrase, reading: Reading) -> f.Formula:
    """What "without" denies: a quality, an argument that is given, an earlier call, or some content."""
    context = reading.context

    def one(thing: Phrase) -> f.Formula:
        if thing.kind != "thing":
            raise Misparse(thing.tokens)
        tokens = thing.one("noun").tokens
        if (found := qualities.quality(tokens, context)) is not None:
            return found
        if found_value := names.argument_value(tokens, context):
            return predicates.is_given(found_value)
        if names.some_peer_has(tokens, context):
            raise names.nameless(tokens, context)
        if context.vocabulary.action_named(tokens[-1].word) or context.vocabulary.tool_named(tokens[0]):
            return history.happened(wrapped("events", wrapped("things", thing)), context)
        if all(token.kind == "WORD" for token in tokens) and thing.word in ("a", "an", "the"):
            raise names.nameless(tokens, context)
        return places.containing(wrapped("things", thing), reading)

    return junction(
        "and" if conjunction_of(things) == "and" else "or", things.but("conjunction", "PAIRING"), one, context
    )


def _relative(clause: Phrase, word: str, reading: Reading) -> f.Formula:
    context, noun = reading.context, reading.noun
    if clause.kind == "condition":
        return conditions.condition(clause, context)
    about = _subject_of(reading, clause)
    if word != "whose":
        return predicates.predicates(about, clause, context)
    owned = clause.parts[0].find("noun")
    if owned is None or clause.parts[0].kind != "thing" or not clause.find("predicates"):
        raise Misparse(clause.tokens)
    owner = (
        about
        if about.unbound is None and about.parameter is None
        else replace(about, names=noun.topic, unbound=about.unbound or Misparse(clause.tokens))
    )
    return predicates.predicates(
        terms.member(owner, owned.tokens, context), clause.one("predicates"), context
    )


def _subject_of(reading: Reading, phrase: Phrase) -> Value:
    """What a relative clause or a size is said of: a looked-up record, an argument, or the call."""
    topic, context = reading.noun.topic, reading.context
    if topic in context.vocabulary.values:
        return terms.named(
            [replace(phrase.tokens[0], kind="WORD", text="_".join(topic), word="_".join(topic))], context
        )
    if reading.focus:
        return replace(
            reading.focus[0],
            names=topic or reading.focus[0].names,
            group=tuple(reading.focus) if len(reading.focus) > 1 else (),
        )
    return Value(
        f.Const(None),
        names=topic,
        unbound=Refusal(
            f"it is not clear which argument '{phrase.text}' is about",
            phrase.tokens,
            "name it: 'if `ARGUMENT` is ...'",
        ),
    )


def _size(phrase: Phrase, reading: Reading, counts_calls: bool) -> tuple[Size, f.Formula]:
    """The bound, and what its noun says of the call: "more than 3 urgent emails"."""
    context, bounds = reading.context, quantities.bounds_of(phrase.one("quantity"))
    numbers = [each for each in reading.focus if each.sort in (f.Sort.NUMBER, f.Sort.INTEGER, f.Sort.LIST)]
    call = Value(f.Const(None), unbound=Misparse(phrase.tokens))
    subject, scope = (
        replace(numbers[0], group=tuple(numbers) if len(numbers) > 1 else ()) if numbers else call,
        f.TRUE,
    )
    limit = bounds[-1].limit
    noun = limit.find("noun") if limit.kind == "measure" else None
    words = stems_of(noun.tokens) if noun else ()
    if words in (("character",), ("char",)) and reading.focus:
        subject = reading.focus[0]
    elif (
        noun is not None
        and words[:1] != ("character",)
        and not (
            len(words) == 1 and words[0] in lexicon.UNITS and not names.some_peer_has(noun.tokens, context)
        )
    ):
        counted, scope = _counted(
            noun, reading, counts_calls and phrase.parts[0].tokens[0] is phrase.tokens[0]
        )  # type: ignore[assignment]
        bounds = [
            replace(each, limit=each.limit.parts[0]) if each.limit.kind == "measure" else each
            for each in bounds
        ]
        if counted is None:
            return Size(
                None,
                tuple((each.relation, quantities.number(each.limit, context).term) for each in bounds),
                phrase,
            ), scope
        subject = counted
    elif (
        not counts_calls
        and phrase.word in ("to", "at", "for", "with")
        and phrase.find("quantity").find("comparator", "or_more") is None
        and not limit.tokens[0].unit
    ):  # type: ignore[union-attr]
        raise Misparse(phrase.tokens)
    pairs = [quantities.sides(subject, each.limit, context) for each in bounds]
    return Size(
        pairs[0][0],
        tuple((each.relation, right) for each, (_, right) in zip(bounds, pairs, strict=True)),
        phrase,
    ), scope


def _counted(noun: Phrase, reading: Reading, may_count_calls: bool) -> tuple[Value | None, f.Formula]:
    """What "3 guests" counts: a list, a number, or (None) calls."""
    context, words = reading.context, stems_of(noun.tokens)
    countable = (f.Sort.NUMBER, f.Sort.INTEGER, f.Sort.LIST)
    named = names.argument_value(noun.tokens, context)
    if (
        named is not None
        and (named.sort in countable or named.group)
        and named.names[-1:] != ("id",)
        or (named is not None and named.sort is f.Sort.LIST)
    ):
        return named, f.TRUE
    lists = [each for each in context.arguments if each.is_list and not each.nested]
    counts = [
        each for each in context.arguments if each.is_number and each.is_called(lexicon.COUNT_ARGUMENTS)
    ]
    if (
        len(words) == 1
        and words[0] in ("people", "person", "unit", "copy", "item", "piece")
        and words[0] not in context.vocabulary.tool_words[context.tool]
        or (words == ("item",) and counts)
    ):
        people = words[0] in ("people", "person")
        groups = names.recipients(context) if people else []
        groups = groups or [
            each
            for each in context.arguments
            if people
            and each.is_called(lexicon.PERSONS | {"attendee", "participant"})
            and (each.is_list or each.is_number)
        ]
        groups = groups or (counts if counts else lists)[: 1 if len(counts or lists) == 1 else 0]
        if groups:
            found = [value_of(each) for each in groups]
            return replace(found[0], group=tuple(found) if len(found) > 1 else ()), f.TRUE
    analysed = nouns.analyse(wrapped("thing", noun), context)
    if analysed.tools is not None and context.tool not in analysed.tools:
        return None, f.FALSE
    if (
        analysed.argument
        and named is None
        and analysed.tools is None
        and not names.arguments_named(analysed.argument, context)
    ):
        raise names.nameless(analysed.argument, context)
    scope = noun_formula(analysed, reading)
    reading.noun = analysed
    if len(counts) == 1 and words[-1] not in lexicon.GENERIC and not names.is_action(words[-1], context):
        return value_of(counts[0]), scope
    if (
        not may_count_calls
        or (analysed.things and analysed.tools is None and not analysed.kind)
        or (analysed.tools is None and analysed.argument and lists)
    ):
        hint = "name a number or a list among the arguments, or count calls: 'more than 3 times'"
        raise Refusal(
            f"no argument of `{context.tool}` says how many '{noun.text}' there are", noun.tokens, hint
        )
    if len(lists) == 1 and lists[0].kind == analysed.kind != "":
        return value_of(lists[0]), scope
    return None, scope
