"""Works out what a command forbids or permits, from its force, its focus and its closing conditions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from guardagent.language import norms as n
from guardagent.language.doubts import Doubt, Edit
from guardagent.language.form import events, terms
from guardagent.language.form.reading import Frame, Misfit, Reading
from guardagent.language.form.spreads import spread_of
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Token

Force = Literal["never", "only", "must", "may", "do"]  # "do" is a bare imperative


@dataclass(frozen=True)
class Tail:
    kind: str  # "if", "unless", "before", "after", "without", "with" or "time"
    condition: n.Condition
    is_required: bool = False  # "only if", "as long as"
    is_fronted: bool = False
    is_proviso: bool = False


@dataclass
class Command:
    phrase: Phrase
    force: Force = "must"
    events: list[n.Event] = field(default_factory=list)
    tails: list[Tail] = field(default_factory=list)
    setting: tuple[n.Condition, ...] = ()  # when the command applies
    required: n.Condition | None = None
    focus: str = ""  # of "only": "objects", "phrase", "last" or "deeds"
    focused: Token | None = None  # the last token of the phrase
    rather: n.Things | None = None
    earlier: tuple[n.Norm, ...] = ()  # in its sentence
    before: Phrase | None = None  # the command whose subject it shares
    reach: Literal["named", "every", "changing"] = "named"
    lifts: bool = False
    is_passive: bool = False
    is_approval: bool = False
    is_description: bool = False
    is_exempt: bool = False
    is_again: bool = False
    is_implication: bool = False
    is_claim: bool = False

    def deny(self) -> None:
        """For a negative subject or object: "nobody may", "give no peanuts"."""
        if self.force in ("never", "only"):
            raise Misfit
        self.force = "never"


def force_of(marker: Phrase) -> Force:
    kinds = [each.kind for each in marker.parts]
    denials = (
        "NOT",
        "NO_LONGER",
        "NEITHER",
        "AVOID",
        "AVOIDED",
        "FORBIDDEN",
        "OFF_LIMITS",
        "BARRED",
        "IN_NO_CASE_OPENS",
    )
    count = sum(map(kinds.count, denials))
    is_optional = "NOT" in kinds and (
        ("OBLIGED" in kinds and "supposed" not in marker.words)
        or not {"need", "have", "has", "needs"}.isdisjoint(marker.words)
    )
    if (
        marker.words == ("not",)
        or count > 1
        or is_optional
        or (count and {"ONLY", "ALWAYS"} & set(kinds) and marker.word != "always")
    ):
        raise Misfit
    if count:
        return "never"
    if "ONLY" in kinds:
        return "only"
    if {"ALLOWED", "EXEMPT", "GETS"} & set(kinds) or {"may", "can"} & set(marker.words):
        return "may"
    if not {"MODAL", "ALWAYS", "TO", "SURE", "REMEMBER", "OBLIGED"} & set(kinds):
        raise Misfit
    return "must"


def tails_of(phrase: Phrase, reading: Reading) -> list[Tail]:
    if phrase.kind == "seen_last":
        reading.as_last_seen = True
        return []
    if phrase.kind != "tails":
        outer, reading.frame = reading.frame, Frame()
        found = _tail(phrase, reading)
        if reading.frame.spreads:
            raise Misfit
        reading.frame = outer
        return [found]
    tails = [tail for each in phrase.but("link") for tail in tails_of(each, reading)]
    joiner = terms.joiner_of(phrase)
    if joiner in ("", "and") and not (joiner and all(each.kind == "time" for each in tails)):
        is_required = joiner == "and" and tails[0].is_required
        return [
            replace(each, is_required=True) if is_required and each.kind != "unless" else each
            for each in tails
        ]
    if joiner == "mixed" or len({each.kind for each in tails} - {"time", "after", "with"} | {"if"}) > 1:
        if len({each.kind for each in tails}) > 1 or joiner == "mixed":
            raise Misfit
        # "Unless A or unless B" lifts the rule on either, and "before A or before B" wants both.
        either = tuple(each.condition for each in tails)
        return [replace(tails[0], condition=n.Or(either) if tails[0].kind == "unless" else n.And(either))]
    return [
        replace(
            tails[0],
            kind="if" if tails[0].kind == "time" else tails[0].kind,
            condition=n.Or(tuple(each.condition for each in tails)),
        )
    ]


def _tail(phrase: Phrase, reading: Reading) -> Tail:
    kind, last = phrase.kind.removesuffix("_tail"), phrase.parts[-1]
    if kind == "only":
        return replace(_tail(last, reading), is_required=True)
    if kind == "except":
        return Tail("unless", _tail(last, reading).condition)
    if kind == "time":
        times = tuple(each.tokens[0] for each in phrase.all("CLOCK", "DATE", "WEEKDAY"))
        return Tail(kind, n.Clock(phrase.word, times, tokens=phrase.tokens))
    if last.kind == "anything_else":
        return Tail(kind, n.Happened((n.Event(),), may_be_now=True, tokens=last.tokens))
    found = reading.said(last)
    if kind in ("before", "after"):
        found = _as_event(found)
    if kind == "if" and isinstance(found, n.Happened) and found.may_be_now:
        found = n.Does(found.events, tokens=found.tokens)
    return Tail(kind, found, is_proviso=phrase.word in ("as", "so", "provided", "providing"))


def _as_event(found: n.Condition) -> n.Condition:
    """After "before" or "after", a bare noun is an event and the present tense is not the present."""
    match found:
        case n.And(operands) | n.Or(operands):
            return replace(found, operands=tuple(map(_as_event, operands)))
        case n.About(n.Thing((), ""), n.Is(things)):
            return n.Happened((n.Event(objects=things, tokens=found.tokens),), tokens=found.tokens)
        case n.Happened():
            return replace(
                found, may_be_now=False, tense="past passive" if found.tense == "passive" else found.tense
            )
    return found


def _events_in(found: n.Condition) -> list[n.Event]:
    match found:
        case n.Happened() if not found.since and found.spread == n.Spread():
            return list(found.events)
        case n.Does(listed):
            return list(listed)
        case n.And(operands) | n.Or(operands):
            return [event for each in operands for event in _events_in(each)]
    raise Misfit


def _nouns_in(listed: Sequence[n.Event]) -> Iterator[n.Thing]:
    for event in listed:
        members = event.objects.members if event.objects else ()
        for thing in (each for each in members if isinstance(each, n.Thing)):
            places = (
                each.things.members[-1]
                for each in (*thing.such_that, *event.such_that)
                if isinstance(each, n.Place)
            )
            for each in (thing, thing.owner, *places):
                if isinstance(each, n.Thing) and each.words:
                    yield each


def _with_antecedents(
    listed: list[n.Event], others: Sequence[n.Event], reading: Reading
) -> tuple[list[n.Event], bool]:
    """The events with a noun of the others in place of "it", and whether there was such a pronoun."""
    nouns = list(dict.fromkeys(_nouns_in(others)))
    if not nouns or not any(events.is_pronoun(each.objects) for each in listed):
        return listed, False
    whole = others[0].objects
    is_list = whole is not None and len(whole.members) > 1
    members = whole.members if whole and is_list else (nouns[reading.fork(len(nouns))],)
    is_new = any(
        each.objects and getattr(each.objects.members[0], "determiner", "") == "a new one" for each in listed
    )
    if is_new:
        members = tuple(
            n.Thing(each.words[-1:], "any", tokens=each.words[-1:]) if isinstance(each, n.Thing) else each
            for each in members
        )
    return [
        events.with_object(each, members) if events.is_pronoun(each.objects) else each for each in listed
    ], not is_new


def _linked(found: n.Condition) -> n.Condition:
    match found:
        case n.Happened():
            return replace(found, is_linked=True)
        case n.Not(operand):
            return replace(found, operand=_linked(operand))
    return found


def _settle_pronouns(command: Command, reading: Reading) -> None:
    for at, tail in enumerate(command.tails):
        inner = tail.condition.operand if isinstance(tail.condition, n.Not) else tail.condition
        if isinstance(inner, n.Happened | n.Does):
            command.events, is_linked = _with_antecedents(command.events, inner.events, reading)
            if is_linked:
                command.tails[at] = replace(tail, condition=_linked(tail.condition))
        elif isinstance(inner, n.About) and isinstance(inner.subject, n.Thing) and tail.is_fronted:
            named = inner.subject.owner or inner.subject
            command.events, _ = _with_antecedents(
                command.events, [n.Event(objects=n.Things((named,)))], reading
            )
    if command.earlier:
        command.events, _ = _with_antecedents(command.events, command.earlier[-1].events, reading)


def norms_of(command: Command, reading: Reading) -> list[n.Norm]:
    if command.force in ("must", "do"):
        _turn_to_later_event(command, reading)
    _turn_to_ongoing_event(command, reading)
    _settle_pronouns(command, reading)
    if any(
        each.is_required or (each.is_proviso and command.force == "may" and not command.lifts)
        for each in command.tails
    ):
        if command.force == "never":
            command.tails = [
                replace(each, kind="unless") if each.is_required and reading.ceilings else each
                for each in command.tails
            ]
            if not reading.ceilings:
                raise Misfit
        elif not command.is_approval:
            command.force = "only"
    if command.rather is not None and command.force in ("may", "do"):
        return _rather(command)
    if command.rather is not None and command.force == "never":
        raise Misfit
    if command.force == "may":
        return [_permission(command), *_excepted(command)]
    if command.force != "never" and command.required is None:
        _find_requirement(command, reading)
    required = [] if command.required is None else [n.negated(command.required)]
    when = n.all_of([*command.setting, *_scope(command.tails), *required])
    norm = n.Norm(
        False,
        tuple(command.events),
        when,
        reach=command.reach,
        is_implication=command.is_implication,
        is_claim=command.is_claim,
    )
    if command.is_again and not any(each.kind == "after" for each in command.tails):
        raise Misfit
    if not command.events and command.is_approval:
        if not command.earlier:
            raise Misfit
        norm = replace(norm, events=command.earlier[-1].events)
    if command.rather is not None:
        return [norm, *_rather(command)[1:]]
    return [norm]


def _turn_to_later_event(command: Command, reading: Reading) -> None:
    """ "Do A before B" is about B."""
    later = next((each for each in command.tails if each.kind == "before" and not each.is_required), None)
    if later is None or (command.required is not None and not command.is_approval and command.events):
        return
    command.tails.remove(later)
    named, is_linked = _with_antecedents(_events_in(later.condition), command.events, reading)
    if command.required is None:
        joiner = next((terms.joiner_of(each) for each in command.phrase.all("actions", "verbs")), "")
        if reading.frame.limits and not any(
            each.counts_calls or phrase.kind == "item" for phrase, each in reading.frame.limits
        ):
            reading.frame.limits = []
        spread, reading.frame = spread_of(reading.frame.spreads), Frame()
        command.required = n.Happened(
            tuple(command.events),
            joiner or "or",
            spread=spread,
            is_linked=is_linked,
            tokens=command.events[0].tokens,
        )
    elif command.events and not (
        is_linked
        and command.events[0].objects
        and named[0].objects
        and len(named[0].objects.tokens) < 2
        and command.events[0].objects.members[0] in named[0].objects.members
    ):
        raise Misfit
    command.force, command.events = "must", named


def _turn_to_ongoing_event(command: Command, reading: Reading) -> None:
    """ "When you refund, give a reason" is about refunds."""
    ongoing = next(
        (
            each
            for each in command.tails
            if each.kind == "if" and isinstance(each.condition, n.Does) and not each.is_required
        ),
        None,
    )
    if ongoing is None:
        return
    command.tails.remove(ongoing)
    own, (named, _) = (
        command.events,
        _with_antecedents(_events_in(ongoing.condition), command.events, reading),
    )
    command.events = named
    if not own:
        return
    if command.is_description or (
        command.required is not None and not command.is_approval and not any(each.verb for each in own)
    ):
        subjects = [member for each in own if each.objects for member in each.objects.members]
        if len(subjects) != 1:
            raise Misfit
        if command.required is not None:
            command.required = n.About(subjects[0], command.required)
        else:
            command.setting = (*command.setting[:-1], n.About(subjects[0], command.setting[-1]))
    elif command.force in ("must", "do") and command.required is None:
        command.force, command.required = "must", n.Does(tuple(own), tokens=own[0].tokens)
    elif (
        command.force == "only"
        and command.required is None
        and all(each.is_fronted for each in command.tails)
    ):
        command.events = own
        _find_requirement(command, reading)
        command.setting, command.events = (*command.setting, n.Does(tuple(command.events))), named
    else:
        command.setting += (n.Does(tuple(own), tokens=own[0].tokens),)


def _scope(tails: Sequence[Tail]) -> list[n.Condition]:
    """When the command applies."""
    after = next((each.condition for each in tails if each.kind == "after"), None)
    found = []
    for tail in tails:
        said = tail.condition
        if tail.kind == "with":
            raise Misfit
        if (
            tail.kind in ("without", "unless", "before")
            and isinstance(said, n.Happened)
            and isinstance(after, n.Happened)
            and not said.since
        ):
            said = replace(said, since=after.events)  # "never deploy after editing without running tests"
        found.append(n.negated(said) if tail.kind in ("unless", "before", "without") else said)
    return found


def _permission(command: Command) -> n.Norm:
    waivers = [
        each for each in command.tails if each.kind == "without" and isinstance(each.condition, n.Approved)
    ]
    tails = [
        replace(each, kind="if") if each.kind == "with" else each
        for each in command.tails
        if each not in waivers
    ]
    spent = [n.Truth(True, tokens=each.condition.tokens) for each in waivers]
    when = n.And((*command.setting, *_scope(tails), *spent))
    return n.Norm(True, tuple(command.events), when, waives_approval=bool(waivers))


def _excepted(command: Command) -> list[n.Norm]:
    """ "You may post anywhere except in #news" forbids posting there, unless it only lifts another rule."""
    parted = [_without_last_phrase(each) for each in command.events]
    last = parted[0][1] if parted else None
    is_exception = isinstance(last, n.Not) and (
        isinstance(last.operand, n.Object)
        or any(each.word in ("except", "but", "other") for each in last.tokens)
    )
    if last is None or command.lifts or not is_exception or any(each != last for _, each in parted):
        return []
    return [
        n.Norm(
            False,
            tuple(each for each, _ in parted),
            n.all_of([*command.setting, *_scope(command.tails), n.negated(last)]),
        )
    ]


def _rather(command: Command) -> list[n.Norm]:
    """ "You may create tasks, but not epics"."""
    assert command.rather is not None
    first = command.rather.members[0]
    if isinstance(first, n.Thing) and not (first.words or first.determiner):
        bare = [_without_closing_phrases(each) for each in command.events]
        others = [
            event
            for each in bare
            for event in events.undergone([each], each.objects or n.Things(()), command.rather)
        ]
        others = [
            each if each.objects and each.objects.members else replace(each, objects=None) for each in others
        ]
    elif command.is_description:
        return [
            n.Norm(True, ()),
            n.Norm(False, tuple(command.events), n.Is(command.rather, tokens=command.rather.tokens)),
        ]
    elif command.is_passive or (len(command.events) > 1 and not command.events[0].shares_objects):
        raise Misfit
    else:
        others = [replace(each, objects=command.rather) for each in command.events]
    when = n.all_of([*command.setting, *_scope(command.tails)])
    return [n.Norm(True, tuple(command.events), when), n.Norm(False, tuple(others), when)]


def _without_closing_phrases(event: n.Event) -> n.Event:
    """As `_without_last_phrase`, where the members of a list may each have their own."""
    members = event.objects.members if event.objects else ()
    if (
        event.such_that
        or event.objects is None
        or not all(isinstance(each, n.Thing) and each.such_that for each in members)
    ):
        return _without_last_phrase(event)[0]
    bare = (replace(each, such_that=each.such_that[:-1]) for each in members if isinstance(each, n.Thing))
    kept = tuple(dict.fromkeys(each for each in bare if each.words or each.determiner or each.such_that))
    return replace(event, objects=replace(event.objects, members=kept) if kept else None)


def _without_last_phrase(event: n.Event, ending: Token | None = None) -> tuple[n.Event, n.Condition | None]:
    """The event less its last narrowing phrase, or the one with this ending, and that phrase."""

    def taken(phrases: tuple[n.Condition, ...]) -> n.Condition | None:
        fitting = (each for each in reversed(phrases) if ending is None or ending in each.tokens)
        return next(
            (
                each
                for each in fitting
                if not (isinstance(each, n.Manner) and each.words[0].word in ("first", "always"))
            ),
            None,
        )

    if (last := taken(event.such_that)) is not None:
        return replace(event, such_that=tuple(each for each in event.such_that if each is not last)), last
    members = event.objects.members if event.objects else ()
    closing = members[-1] if members else None
    if (
        event.objects is None
        or not isinstance(closing, n.Thing)
        or (last := taken(closing.such_that)) is None
    ):
        return event, None
    rest = [
        replace(each, such_that=tuple(one for one in each.such_that if one is not last))
        for each in members
        if isinstance(each, n.Thing) and last in each.such_that
    ]
    if len(rest) < len(members):
        return event, None  # each member has phrases of its own
    kept = tuple(each for each in rest if each.words or each.determiner or each.such_that)
    return replace(event, objects=replace(event.objects, members=kept) if kept else None), last


def _find_requirement(command: Command, reading: Reading) -> None:
    """What "only" or "must" asks for: a condition, else the last phrase, else the objects."""
    closing = [each for each in command.tails if each.is_required] or [
        each
        for each in command.tails
        if command.force == "only" and not command.focus and not each.is_fronted and each.kind != "unless"
    ]
    if closing:
        command.tails = [each for each in command.tails if each not in closing]
        command.required = n.all_of(
            [
                n.negated(each.condition) if each.kind in ("before", "without") else each.condition
                for each in closing
            ]
        )
        return
    if command.force == "do":
        supplied = [
            each
            for each in command.events[-1:]
            if each.objects and any(getattr(member, "such_that", ()) for member in each.objects.members)
        ]
        if not supplied or command.lifts:
            raise Misfit
        command.setting += (
            n.Unclear(
                Doubt(
                    "this tells the agent what to do, and a guard can only stop a call",
                    command.phrase.tokens,
                    (
                        Edit(
                            "Only in this way",
                            replaces=command.phrase.tokens[:1],
                            by=f"Always {command.phrase.word}",
                        ),
                    ),
                )
            ),
        )
    parted = [_without_last_phrase(each, command.focused) for each in command.events]
    phrases = {last for _, last in parted}
    has_objects = all(each.objects for each, _ in parted)
    is_on_objects = command.focus in ("objects", "deeds") or phrases == {None}
    if (
        not is_on_objects
        and command.force == "only"
        and not command.focus
        and has_objects
        and not command.is_passive
    ):
        is_on_objects = bool(reading.fork())  # "only deploy main to production" may restrict either
        if is_on_objects and len(phrases) == 1:
            command.events = [
                replace(each, such_that=(*each.such_that, last)) for each, last in parted if last
            ]
            command.setting += (n.Truth(True),)
    if not is_on_objects:
        if len(phrases) != 1 or (
            command.is_passive and not command.events[0].such_that and not command.focus
        ):
            raise Misfit  # what a passive asks for comes after its verb
        command.events, command.required = [each for each, _ in parted], phrases.pop()
        return
    if command.force == "must" and command.is_passive:
        raise Misfit
    # "Only list and get events" may allow nothing else at all.
    could_be_deeds = (
        command.force == "only"
        and not command.focus
        and len(command.events) > 1
        and not command.is_passive
        and all(
            token.kind != "QUOTE" and token.text.islower()
            for each in command.events
            if each.objects
            for token in each.objects.tokens
        )
    )
    if (
        command.focus == "deeds"
        or (could_be_deeds and reading.fork())
        or any(each.objects is None for each in command.events)
        or len({each.objects for each in command.events}) > 1
    ):
        if command.force != "only" or command.is_passive:
            raise Misfit
        command.events, command.required = [], n.Does(tuple(command.events), tokens=command.phrase.tokens)
        return
    allowed = command.events[0].objects
    assert allowed is not None
    command.required = n.Object(allowed, is_among=command.force == "must", tokens=allowed.tokens)
    command.events = [replace(each, objects=None, shares_objects=False) for each in command.events]
