"""Forms a sentence's commands. Every way to forbid, restrict, cap or demand ends as one kind of Norm."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from guardagent.acts.conventions import listed as listed_words
from guardagent.acts.lemmas import is_participle, is_plural
from guardagent.language import norms as n
from guardagent.language.form import conditions, events, terms
from guardagent.language.form.force import Command, Tail, force_of, norms_of, tails_of
from guardagent.language.form.reading import Frame, Misfit, Reading, each_run
from guardagent.language.form.spreads import SPREADS, spread_of_frame
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import lemmas_in

_TOPICS = ("actions", "objects")
_OPENERS = ("however", "despite", "setting", "joiner", "seen_last")


def readings(trees: Sequence[Phrase], lifts: bool = False) -> dict[tuple[n.Norm, ...], Phrase]:
    """What the trees could say. With `lifts`, "may ... up to" lifts a limit and sets none."""
    return {
        norms: tree
        for tree in trees
        for norms in each_run(partial(_sentence, tree, lifts), conditions.condition)
    }


def _sentence(tree: Phrase, lifts: bool, reading: Reading) -> tuple[n.Norm, ...]:
    commands = [each for each in tree.parts if each.kind not in _OPENERS and not each.kind.endswith("_tail")]
    despite = tuple(label.tokens[0] for each in tree.all("despite") for label in each.parts)
    however = any(each.kind == "however" for each in tree.descendants())
    found: list[n.Norm] = []
    if any(
        len(each.items) > 1 and not terms.joiner_of(each)
        for part in tree.all("setting")
        for each in part.descendants()
        if each.kind in ("things", "objects")
    ):
        raise Misfit  # the comma ends the opening phrase
    for before, phrase in pairwise([None, *commands]):
        assert phrase is not None
        reading.frame, reading.ceilings = Frame(), ()
        fronted = [
            replace(tail, is_fronted=True)
            for each in tree.parts
            if each.kind.endswith("_tail") or each.kind == "seen_last"
            for tail in tails_of(each, reading)
        ]
        setting = tuple(each for part in tree.all("setting") for each in events.phrases(part.parts, reading))
        follows_a_rule = any(not each.permits for each in found)
        command = Command(
            phrase,
            tails=fronted,
            setting=setting,
            lifts=lifts or however or bool(despite) or follows_a_rule,
            earlier=tuple(found),
            before=before,
        )
        if phrase.kind == "continued":
            command.phrase = phrase = _with_subject_of(phrase, before)
        elif (
            before
            and before.find("subject")
            and phrase.kind in ("active", "imperative")
            and not phrase.find("subject")
        ) or phrase.word == "they":
            command.phrase = phrase = (
                _with_subject_of(phrase, before) if phrase.kind == "active" else _misfit()
            )
        if phrase.kind == "statement" and len(commands) > 1:
            raise Misfit
        _fill(command, phrase, reading)
        for norm in norms_of(command, reading):
            lifting = "exempting" if command.is_exempt else "previous" if however or follows_a_rule else ""
            found.append(
                replace(
                    norm,
                    spread=spread_of_frame(reading.frame),
                    lifts=lifting if norm.permits and not despite else "",  # type: ignore[arg-type]
                    despite=despite,
                    as_last_seen=reading.as_last_seen,
                    tokens=phrase.tokens,
                )
            )
    return tuple(found)


def _misfit() -> Phrase:
    raise Misfit


def _with_subject_of(phrase: Phrase, before: Phrase | None) -> Phrase:
    """The whole command that one without a subject of its own stands for."""
    is_passive = phrase.find("verbs") is not None
    if (
        before is None
        or before.kind not in (("passive",) if is_passive else ("active",))
        or before.find("tails")
    ):
        raise Misfit
    marker, subject = phrase.one("marker"), before.one("objects") if is_passive else before.find("subject")
    if marker.words == ("not",) and force_of(before.one("marker")) != "may":
        raise Misfit
    if subject and subject.word in ("only", "no", "nobody", "nothing", "neither"):
        raise Misfit
    marker = (
        replace(marker, tokens=(*before.one("marker").tokens, *marker.tokens))
        if marker.words == ("not",)
        else marker
    )
    parts = (*[subject] * (subject is not None), marker, *phrase.but("marker", "subject"))
    return Phrase("passive" if is_passive else "active", tuple(each for each in parts if each), phrase.tokens)


def _fill(command: Command, phrase: Phrase, reading: Reading) -> None:
    """Takes the parts of a command out of its own word order."""
    marker, topic = phrase.find("marker"), phrase.find(*_TOPICS)
    command.force = force_of(marker) if marker else "must"
    for tails in phrase.all("tails"):
        command.tails += tails_of(tails, reading)
    if phrase.find("AGAIN"):
        command.is_again = True
    if any(
        each.kind == "time_tail"
        and phrase.tokens[phrase.tokens.index(each.tokens[0]) - 1].word in ("date", "time", "day")
        for each in phrase.descendants()
    ):
        raise Misfit  # it is about that date, and not about now
    if subject := phrase.find("subject"):
        _subject(command, subject, reading)
    match phrase.kind:
        case "active" | "imperative" | "passive" | "ruling":
            _acted(command, phrase, reading)
        case _ if phrase.find("at_most"):
            raise Misfit
        case "ban" | "likewise":
            assert topic is not None
            if events.is_negative(topic) or (
                phrase.word == "no"
                and topic.word in ("more", "less", "fewer")
                and topic.words[1:2] == ("than",)
            ):
                raise Misfit
            command.force, command.events = "never", events.events(topic, reading)
        case "shunned":
            if command.force != "must":
                raise Misfit
            command.force, command.reach, command.events = (
                "never",
                "every",
                events.events(phrase.one("objects"), reading),
            )
        case "reserved":
            command.events = events.events(phrase.one(*_TOPICS), reading)
            command.required = n.Who(
                terms.things(phrase.one("things"), reading), tokens=phrase.one("things").tokens
            )
        case "quota":
            assert topic is not None
            is_bare = (
                topic.parts[0].parts[0].kind == "thing"
                and phrase.words[-1] not in ("max", "maximum", "more", "limit")
                and phrase.word not in ("only", "limit")
            )
            counted = topic.parts[0].parts[0]
            if (
                counted.kind == "size"
                and counted.tokens[-1].number is not None
                and not counted.tokens[-1].unit
            ):
                raise Misfit  # "no more than three" of nothing
            if (is_bare and not any(each.kind in SPREADS for each in topic.parts[0].parts)) or not _cap(
                topic, reading, is_bare=True
            ):
                raise Misfit
            command.force, command.events = "never", events.events(topic, reading)
        case "needs" | "approving" | "ask_first":
            _approval(command, phrase, topic, reading)
        case "cap":
            assert topic is not None
            _ceiling(command, phrase, topic, reading)
        case "demand":
            _demand(command, phrase, reading)
        case "wanted":
            if events.is_negative(phrase.one("things")):
                raise Misfit
            command.events = events.events(topic, reading) if topic else []
            command.required = n.Has(
                terms.things(phrase.one("things"), reading), tokens=phrase.one("things").tokens
            )
        case "cleft":
            _cleft(command, phrase, reading)
        case "confined":
            command.events = events.events(topic, reading) if topic else []
            command.required = n.Place(
                "", terms.things(phrase.one("things"), reading), tokens=phrase.one("things").tokens
            )
            if command.force == "never" or phrase.one("things").tokens[0].number is not None:
                raise Misfit
        case "read_only":
            listed = [events.objects(each, reading) for each in phrase.all("objects")]
            command.force, command.reach = "never", "changing"
            command.events = (
                events.undergone([n.Event()], *listed)
                if len(listed) > 1
                else [n.Event(objects=listed[0] if listed else None)]
            )
        case "ordering":
            _ordering(command, phrase, reading)
        case _:
            command.required = reading.said(phrase.parts[0])
            _check_statement(command, phrase)


def _check_statement(command: Command, phrase: Phrase) -> None:
    """A bare condition is about values. What is about calls has a command of its own."""
    clauses = phrase.parts[0].items
    if any(
        each.kind in ("happened", "undergone", "assent", "acting")
        for each in phrase.descendants()
        if each in clauses or each.kind == "acting"
    ):
        raise Misfit
    kinds = {each.kind for each in phrase.descendants()}
    command.is_implication = bool(command.tails) and "MODAL" not in kinds
    command.is_claim = kinds.isdisjoint(("MODAL", "SYMBOL", "negation")) and not command.tails
    if (
        len(clauses) == 1
        and clauses[0].kind == "name"
        and not (command.tails or "_" in phrase.word or phrase.tokens[0].kind == "CODE")
    ):
        raise Misfit
    subjects = [
        each.parts[0]
        for each in clauses
        if each.kind == "comparison" and each.parts[0].kind in ("thing", "PRONOUN", "NOBODY")
    ]
    is_of_calls = any(
        not command.tails or len(terms.noun_of(each)) > 1 or is_plural(each.words[-1]) for each in subjects
    )
    if "MODAL" in kinds and (is_of_calls or any(each.kind == "name" for each in clauses)):
        raise Misfit
    if subjects and not {"maximum", "max", "minimum"}.isdisjoint(phrase.words[:2]):
        raise Misfit


def _subject(command: Command, phrase: Phrase, reading: Reading) -> None:
    listed = phrase.find("things")
    if phrase.find("NOBODY") and not listed:
        command.deny()
    elif listed:
        if events.is_negative(listed):
            command.deny()
        who = n.Who(terms.things(listed, reading), tokens=listed.tokens)
        if phrase.find("ONLY", "NOBODY"):
            if command.force != "may":
                raise Misfit
            command.force, command.required = "must", who
        else:
            command.setting += (who,)


def _acted(command: Command, phrase: Phrase, reading: Reading) -> None:
    topic = phrase.one(*_TOPICS)
    listed = [each for action in topic.all("action") for each in action.all("objects")] or phrase.all(
        "objects"
    )
    is_passive = topic.kind == "objects"
    if phrase.kind == "imperative":
        command.force = "only" if phrase.find("ONLY") else "do"
    marker = phrase.find("marker")
    if (
        phrase.kind == "active"
        and marker
        and bool(marker.find("AVOID", "FORBIDDEN") and marker.words[-1] != "to")
        != bool(topic.parts[0].parts[0].find("GERUND"))
    ):
        raise Misfit
    if marker and phrase.kind == "ruling":
        if len(listed) > 1 and listed[1].word == "to" and marker.words[-1] != "only":
            raise Misfit  # "are allowed to" opens a verb
        command.is_exempt = marker.find("EXEMPT") is not None
        command.reach = "every" if marker.find("OFF_LIMITS") else "named"
    if command.force == "may" and any(
        each.kind == "exception" and "not" in each.words[:3] for each in phrase.descendants()
    ):
        raise Misfit  # "may A but not B" forbids B
    if listed and events.is_negative(listed[0]) and command.is_exempt:
        raise Misfit
    if phrase.find("no_marker") and not events.is_negative(listed[0]):
        raise Misfit  # it only says what happens
    if listed and events.is_negative(listed[0]):
        command.deny()
        if listed[0].word == "nothing" and not is_passive and command.force != "never":
            raise Misfit
    _focus(command, phrase, listed)
    rest = listed[1:] if is_passive else listed
    could_cap = command.force in ("do", "must", "only") or (
        command.force == "may"
        and not (command.lifts or command.tails or command.setting)
        and (phrase.kind != "ruling" or (bool(listed) and _opens_with_a_count(listed[0])))
    )
    counted = listed[:1] if is_passive and (phrase.kind == "ruling" or _opens_with_a_count(listed[0])) else []
    has_other_focus = (
        command.force == "only"
        and command.focus == ""
        and any(not each.is_fronted and each.kind != "unless" for each in command.tails)
    )
    if could_cap and command.required is None and not has_other_focus:
        for each in counted if counted and _opens_with_a_count(counted[0]) else rest or counted:
            if _cap(
                each,
                reading,
                is_bare=command.force == "only"
                or phrase.find("rather", "at_most") is not None
                or "at a time" in " ".join(each.words),
                any_bound=command.force == "must" or phrase.word == "keep",
            ):
                command.force, command.focus = "never", ""
    if (phrase.find("at_most") and not reading.ceilings) or (
        command.force == "may"
        and "only" in phrase.words
        and not any(each.is_required for each in command.tails)
    ):
        raise Misfit
    if not is_passive:
        command.events = events.events(topic, reading)
        if phrase.kind == "ruling" and (more := phrase.find("objects")):
            extra = events.undergone([n.Event()], n.Things(()), events.objects(more, reading))[0].such_that
            command.events = [replace(each, such_that=(*each.such_that, *extra)) for each in command.events]
    else:
        verbs = phrase.find("verbs")
        done = [events.verb(each) for each in verbs.items] if verbs else [n.Event()]
        command.events = events.undergone(
            done, events.objects(topic, reading), events.objects(rest[0], reading) if rest else None
        )
        command.is_passive = True
    if rather := phrase.find("rather"):
        command.rather = events.objects(rather.parts[-1], reading)


def _opens_with_a_count(listed: Phrase) -> bool:
    head = listed.items[0].parts[0]
    return head.kind == "size" or (head.kind == "thing" and head.find("NUMBER") is not None)


def _focus(command: Command, phrase: Phrase, listed: Sequence[Phrase]) -> None:
    """Notes what an "only" among the objects and phrases stands before or after."""
    marked = [each for objects in listed for item in objects.items for each in item.all("only")]
    focus = ""
    if marked:
        focus, command.focused = "phrase", marked[0].tokens[-1]
    elif any(each.find("ONLY") for each in listed[:1]) and listed[0].find("ONLY") is not listed[0].parts[-1]:
        first = listed[0].items[0].parts[0]
        focus = "objects" if first.kind in ("thing", "possessed") else "last"
    elif phrase.words[-3:] == ("that", "is", "all") and phrase.kind == "active":
        focus = "deeds"
    elif phrase.find("nothing_else") or any(each.find("LAST_ONLY", "ONLY") for each in listed):
        focus = "last"
    tails = phrase.find("tails")
    if (
        focus == "last"
        and tails
        and tails.word != ","
        and phrase.tokens[phrase.tokens.index(tails.tokens[0]) - 1].word == "only"
    ):
        raise Misfit  # "only if"
    if focus:
        if command.force == "never":
            raise Misfit
        command.force, command.focus = "only", focus


def _cap(listed: Phrase, reading: Reading, is_bare: bool, any_bound: bool = False) -> bool:
    """Marks each item's limit as a ceiling, if it is worded as one. With `is_bare`, "once" is."""
    found = []
    for item in listed.items:
        parts = [each.parts[-1] if each.kind == "only" else each for each in item.parts]
        limits = [each for each in parts if each.kind == "frequency"] or [
            each for each in parts if each.kind == "size"
        ]
        if (
            parts[0].kind == "thing"
            and parts[0].find("NUMBER")
            and is_bare
            and not any(each.kind == "frequency" for each in limits)
        ):
            found.append(item)
        elif limits:
            limit = limits[0] if limits[0] is parts[0] else limits[-1]
            stated = next(
                (each for each in limit.descendants() if each.kind in ("comparator", "or_more", "BETWEEN")),
                None,
            )
            is_inclusive = stated is not None and (
                stated.kind == "BETWEEN" or terms.relation_of(stated).endswith("=")
            )
            if (
                is_inclusive
                or (stated is not None and (any_bound or is_bare) and limit is parts[-1])
                or (stated is None and limit.kind == "frequency")
            ):
                found.append(limit)
    reading.ceilings += tuple(found)
    if found and len(found) < len(
        [item for item in listed.items if len(item.parts) > 1 or item.parts[0].kind not in events.HEADS]
    ):
        raise Misfit
    return bool(found)


def _approval(command: Command, phrase: Phrase, topic: Phrase | None, reading: Reading) -> None:
    if command.force not in ("must", "do") or (topic and events.is_negative(topic)):
        raise Misfit
    command.required = conditions.approval(phrase.one("approval", "approved", "asking"))
    command.events = events.events(topic, reading) if topic else []
    command.setting += events.phrases(phrase.all("exception"), reading)
    command.force, command.is_approval = "must", True


def _ceiling(command: Command, phrase: Phrase, topic: Phrase, reading: Reading) -> None:
    stated = phrase.one("ceiling").parts[0]
    command.events = events.events(topic, reading)
    if stated.kind == "frequency":
        limit = terms.frequency(stated, "<=")
    elif stated.kind == "named_limit":
        limit = n.Compare(
            (("<=", n.Amount(stated.tokens[-1], terms.noun_of(stated), tokens=stated.tokens)),),
            tokens=stated.tokens,
        )
    else:
        limit = n.Compare(
            ((">=" if phrase.find("MINIMUM") else "<=", terms.term(stated, reading)),), tokens=stated.tokens
        )
    command.setting += events.phrases(
        [
            each
            for each in phrase.parts[phrase.parts.index(phrase.one("ceiling")) + 1 :]
            if each.kind != "tails"
        ],
        reading,
    )
    reading.frame.limits = [(stated, limit)]
    command.required = limit


def _demand(command: Command, phrase: Phrase, reading: Reading) -> None:
    subject, said = phrase.one("objects"), phrase.one("predicates", "predicate")
    if subject.word == "some" or (
        said.kind == "predicate"
        and said.words[0].startswith(("need", "requir"))
        and said.words[-2:-1] == ("of",)
        and said.tokens[-1].number is not None
    ):
        raise Misfit  # "needs a score of 700" may mean at least
    head = lemmas_in(subject.items[0].parts[0].tokens[-1:])
    if (
        head
        and (head[-1] in listed_words("nouns.people") or head[-1].endswith("or"))
        and said.parts[0].find("acting")
    ):
        raise Misfit  # a person acts, and a call is described
    if (
        (marker := phrase.find("marker"))
        and marker.words in (("only",), ("never",), ("do", "not"))
        and said.kind == "predicates"
    ):
        raise Misfit
    if events.is_negative(subject):
        command.deny()
    if subject.find("ONLY") and subject.word == "only":
        if command.force != "may":
            raise Misfit
        command.force, command.focus = "only", "objects"
    command.events = [
        replace(each, objects=replace(each.objects, joiner="and"))
        if each.objects and subject.word == "both"
        else each
        for each in events.events(subject, reading)
    ]
    reading.frame.limits.clear()
    found = reading.said(said)
    reading.frame.spreads += phrase.all(*SPREADS)
    first = said.parts[0] if said.kind == "predicates" else said
    if said.kind == "predicates" and (
        first.word in ("is", "are", "has", "does")
        or (first.parts[-1].kind == "acting" and first.word == "be" and command.force != "never")
    ):
        raise Misfit
    if (
        first.word == "be"
        and is_participle(first.words[-1])
        and any(each.kind == "before" for each in command.tails)
    ):
        raise Misfit  # "must be cordoned before" is an event
    if first.word == "be" and any(
        each.kind == "acting" and each.parts[0].find("PARTICIPLE") for each in said.descendants()
    ):
        raise Misfit  # a passive
    if (
        said.kind == "predicates"
        and first.parts[0].kind == "auxiliary"
        and first.parts[0].parts[:1]
        and first.parts[0].parts[0].kind in ("NOT", "ONLY", "ALWAYS", "MODAL")
        and first.parts[0].parts[0].tokens[0] is first.tokens[0]
    ):
        raise Misfit  # it belongs to the marker
    if rather := phrase.find("rather"):
        command.rather = events.objects(rather.parts[-1], reading)
    if command.force == "may" and (
        phrase.find("nothing_else") or phrase.words[-1] == "only" or "only" in said.words
    ):
        command.force = "must"
    is_ceiling = any(
        relation in ("<=", "<") for _, limit in reading.frame.limits for relation, _ in limit.bounds
    )
    if command.force == "never":
        if isinstance(found, n.And) and said.find("conjunction"):
            raise Misfit  # "must not A and B" may forbid each, or only both
        command.setting += (found,)
    elif (
        command.focus
        or (command.force == "only" and any(not each.is_fronted for each in command.tails))
        or (command.force == "may" and (command.lifts or not is_ceiling))
    ):
        command.setting += (found,)
    else:
        command.force, command.required = "must", found
    command.is_description = True


def _cleft(command: Command, phrase: Phrase, reading: Reading) -> None:
    sort, *rest, allowed = [events.objects(each, reading) for each in phrase.all("objects")]
    sort, allowed = (sort, allowed) if phrase.words[:2] == ("the", "only") else (allowed, sort)
    marker, verbs = phrase.find("marker"), phrase.find("verbs")
    if marker and force_of(marker) != "may" and marker.word != "should":
        raise Misfit
    done = [events.verb(each) for each in verbs.items] if verbs else [n.Event()]
    command.force, command.events = "must", events.undergone(done, sort, rest[0] if rest else None)
    command.required = n.Object(allowed, tokens=allowed.tokens)


def _ordering(command: Command, phrase: Phrase, reading: Reading) -> None:
    one, other = (events.events(each, reading) for each in phrase.all(*_TOPICS))
    is_before = phrase.find("PRECEDE", "BEFORE") is not None
    if command.force == "never":
        command.events, earlier = one, other
    elif command.force in ("must", "only"):
        command.events, earlier = (other, one) if is_before else (one, other)
    else:
        raise Misfit
    is_prerequisite = is_before or command.force != "never"
    command.force = "never"
    command.tails.append(Tail("before" if is_prerequisite else "after", n.Happened(tuple(earlier))))
