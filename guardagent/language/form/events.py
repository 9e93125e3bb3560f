"""Forms events: verbs, their objects, and the phrases that narrow them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from guardagent.acts.conventions import units
from guardagent.language import norms as n
from guardagent.language.form import terms
from guardagent.language.form.reading import Misfit, Reading
from guardagent.language.form.spreads import SPREADS
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import lemmas_in

HEADS = ("thing", "possessed", "another", "PRONOUN", "NOTHING", "NOBODY", "totalled")
_AS_PREPOSITIONS = {"OUT": "from", "FROM_UNDER": "under", "TARGETING": "into", "OWNED": "owned"}


def events(phrase: Phrase, reading: Reading) -> list[n.Event]:
    """Of a list of actions, or of things that stand for calls."""
    if phrase.kind != "actions":
        return [n.Event(objects=objects(phrase, reading), tokens=phrase.tokens)]
    if terms.joiner_of(phrase) == "mixed":
        raise Misfit
    if (
        len({each.tokens[0].text.isupper() for each in phrase.all("action")[-2:]}) > 1
        and len(phrase.parts[-1].tokens) == 1
    ):
        raise Misfit  # the last word of "run DELETE or DROP" is no verb
    found = [_action(each, reading) for each in phrase.all("action")]
    for at in reversed(range(len(found) - 1)):
        one, following = found[at], found[at + 1]
        if one.objects is None and following.objects is not None:
            found[at] = replace(
                one, objects=following.objects, recipient=following.recipient, shares_objects=True
            )
        elif (
            one.objects
            and (closing := _closing_phrases(following))
            and not _closing_phrases(one)
            and reading.fork()
        ):
            found[at] = replace(one, such_that=(*one.such_that, *closing))
    for at in range(1, len(found)):  # "cancel the order or refund it"
        if is_pronoun(found[at].objects) and (earlier := found[at - 1].objects) and not is_pronoun(earlier):
            found[at] = with_object(found[at], earlier.members)
    return found


def _closing_phrases(event: n.Event) -> tuple[n.Condition, ...]:
    last = event.objects.members[-1] if event.objects else None
    return last.such_that if isinstance(last, n.Thing) and last.such_that and not is_counted(last) else ()


def is_counted(thing: n.Thing) -> bool:
    return not (thing.words or thing.determiner) and isinstance(thing.such_that[0], n.Compare)


def _counts_things(thing: n.Thing) -> bool:
    """ "Two fees", as opposed to "$2", "2 days" or "twice"."""
    limit = (
        first.bounds[0][1] if thing.such_that and isinstance(first := thing.such_that[0], n.Compare) else None
    )
    return (
        isinstance(limit, n.Amount) and bool(limit.noun) and units().keys().isdisjoint(lemmas_in(limit.noun))
    )


def is_pronoun(things: n.Things | None) -> bool:
    first = things.members[0] if things else None
    return (
        isinstance(first, n.Thing)
        and not first.words
        and first.determiner in ("it", "them", "they", "one", "a new one")
    )


def with_object(event: n.Event, members: Sequence[n.Term]) -> n.Event:
    """The event with these in place of its pronoun."""
    assert event.objects is not None
    pronoun, *others = event.objects.members
    assert isinstance(pronoun, n.Thing)
    named = [
        replace(each, such_that=(*each.such_that, *pronoun.such_that)) if isinstance(each, n.Thing) else each
        for each in members
    ]
    return replace(event, objects=replace(event.objects, members=(*named, *others)))


def verb(phrase: Phrase) -> n.Event:
    manners = tuple(n.Manner(each.tokens, tokens=each.tokens) for each in phrase.all("MANNER", "STAGE"))
    words = tuple(each.tokens[0] for each in phrase.but("MANNER", "STAGE"))
    return n.Event(words, such_that=manners, tokens=phrase.tokens)


def _action(phrase: Phrase, reading: Reading) -> n.Event:
    event, listed, recipient = verb(phrase.parts[0]), phrase.find("objects"), phrase.find("recipient")
    is_listed = (
        listed
        and phrase.parts[0].find("GERUND")
        and any(
            each.word.endswith("ing") and each.words[1:] in (("it",), ("on", "it"), ("to", "it"))
            for each in listed.items
        )
    )
    if is_listed or (listed is None and phrase.word == "do"):
        raise Misfit
    found = objects(listed, reading) if listed else None
    if particle := phrase.find("PARTICLE"):  # "roll it back"
        pronoun = terms.term(phrase.parts[1], reading)
        return undergone([replace(event, verb=(*event.verb, *particle.tokens))], n.Things((pronoun,)), found)[
            0
        ]
    person = None
    if recipient:
        is_named = recipient.find("PERSON") is not None
        person = n.Thing(
            recipient.tokens[-1:] * is_named,
            recipient.word if len(recipient.tokens) > is_named else "",
            "same" * (recipient.find("SAME") is not None),
            tokens=recipient.tokens,
        )
    return replace(event, objects=found, recipient=person, tokens=phrase.tokens)


def undergone(verbs: Sequence[n.Event], subject: n.Things, rest: n.Things | None) -> list[n.Event]:
    """The events of a passive. In "a tenant is charged a fee", the subject receives the object."""
    first = rest.members[0] if rest else None
    if rest is None or first is None:
        return [replace(each, objects=subject) for each in verbs]
    if isinstance(first, n.Thing) and not (
        first.words or first.determiner or (_counts_things(first) and len(subject.members) == 1)
    ):
        if any(not isinstance(each, n.Thing) or each.words for each in rest.members):
            raise Misfit
        said = [n.all_of(each.such_that) for each in rest.members if isinstance(each, n.Thing)]
        such_that = first.such_that if len(said) == 1 else (n.Or(tuple(said)),)
        return [replace(each, objects=subject, such_that=(*each.such_that, *such_that)) for each in verbs]
    if len(subject.members) > 1 or not isinstance(subject.members[0], n.Thing):
        raise Misfit
    return [replace(each, objects=rest, recipient=subject.members[0]) for each in verbs]


def objects(phrase: Phrase, reading: Reading) -> n.Things:
    if phrase.kind == "things":
        return terms.things(phrase, reading)
    if any(each.parts[0].kind == "exception" for each in phrase.items[1:]):
        raise Misfit  # an exception is to the item before it
    if terms.joiner_of(phrase) == "and" and any(
        any(part.tokens[0].word in ("with", "without") for part in before.parts)
        and after.word in ("a", "an")
        and after.find("size")
        for before, after in pairwise(phrase.items)
    ):
        raise Misfit  # "with a memo and an amount over 9" is one phrase, and no second object
    members = [_item(each, reading) for each in phrase.items]
    last = members[-1]
    # Closing phrases reach the members before them that have none: "invoices or refunds over $500".
    if isinstance(last, n.Thing) and last.such_that and (last.words or last.determiner):
        for at in reversed(range(len(members) - 1)):
            each = members[at]
            if (
                not isinstance(each, n.Thing)
                or each.such_that
                or lemmas_in(each.words[-1:]) == lemmas_in(last.words[-1:])
            ):
                break
            if (
                each.words and each.words[-1].kind != "WORD" and last.words and last.words[-1].kind == "WORD"
            ) or (each.determiner in ("a", "an") and last.determiner in ("a", "an") and reading.fork()):
                break
            members[at] = replace(each, such_that=last.such_that)
    for at in range(1, len(members)):
        members[at] = _with_head_of(members[at - 1], members[at], terms.joiner_of(phrase) == "and")
    return terms.listed(phrase, members)


def _with_head_of(before: n.Term, member: n.Term, is_and: bool) -> n.Term:
    """Alternatives share a head ("refunds over $50 or in euros") or a noun ("5 replicas or 20")."""
    if not (isinstance(member, n.Thing) and isinstance(before, n.Thing)) or member.words or member.determiner:
        return member
    theirs, ours = (each.such_that[0] if each.such_that else None for each in (before, member))
    if before.words[-1:] and before.words[-1].kind == "NUMBER" and len(member.tokens) == 1:
        return member
    if theirs is None:
        raise Misfit
    if isinstance(ours, n.Does) and len(ours.tokens) == 1:
        raise Misfit  # in "that are sealed and damaged" the last word joins the nearest list
    if isinstance(theirs, n.Compare) and isinstance(ours, n.Compare):
        if (theirs.bounds[0][0] == "==") != (ours.bounds[0][0] == "==") or (
            is_and and theirs.bounds[0][0][0] != ours.bounds[0][0][0]
        ):
            raise Misfit  # "more than 8 GPUs or 24 hours", "more than 1 and less than 9"
        limit, (relation, own) = theirs.bounds[0][1], ours.bounds[0]
        if (
            isinstance(limit, n.Amount)
            and isinstance(own, n.Amount)
            and not (own.noun or own.number.unit or ours.counts_calls)
        ):
            ours = replace(ours, bounds=((relation, replace(own, noun=limit.noun)),))
            member = replace(member, such_that=(ours, *member.such_that[1:]))
    return replace(before, such_that=member.such_that)


def _item(phrase: Phrase, reading: Reading) -> n.Term:
    if not phrase.parts:
        raise Misfit  # it has only words that the grammar passes over
    head, rest = (
        (phrase.parts[0], phrase.parts[1:]) if phrase.parts[0].kind in HEADS else (None, phrase.parts)
    )
    found: n.Term = n.Thing()
    if head and head.kind == "totalled":
        reading.frame.spreads.append(head.one("TOTAL"))
        found = n.Thing(terms.noun_of(head), tokens=terms.noun_of(head))
    elif head:
        found = terms.term(head, reading)
    but = next(
        (
            each
            for each in rest
            if each.kind == "exception"
            and next(word for word in each.words if word != ",") == "but"
            and "not" not in each.words[:3]
        ),
        None,
    )
    if but and not any(
        each.word.startswith(("any", "every", "no", "all"))
        for each in phrase.tokens[: phrase.tokens.index(but.tokens[0])]
    ):
        raise Misfit  # only "anything but" and the like make an exception
    such_that = phrases(rest, reading)
    if isinstance(found, n.Amount):  # "two refunds", "$100"
        if rest and rest[0].kind == "place" and rest[0].word == "to" and rest[0].tokens[1].number is not None:
            raise Misfit
        is_ceiling = phrase in reading.ceilings
        exact = n.Compare(((">" if is_ceiling else "==", found),), tokens=found.tokens)
        reading.frame.limits.append((phrase, exact))
        return n.Thing(such_that=(exact, *such_that), tokens=phrase.tokens)
    if head is None and rest[0].kind == "size":
        reading.frame.limits = [
            (phrase if each is rest[0] else each, limit) for each, limit in reading.frame.limits
        ]
    assert isinstance(found, n.Thing)
    return replace(found, such_that=such_that)


def phrases(parts: Sequence[Phrase], reading: Reading) -> tuple[n.Condition, ...]:
    groups: list[list[Phrase]] = []
    for part in parts:
        if part.kind in SPREADS:
            reading.frame.spreads.append(part)
        elif (
            part.kind == "done_to"
            and part is not parts[-1]
            and parts[parts.index(part) + 1].kind == "size"
            and lemmas_in(part.tokens) in (("price",), ("age",), ("value",), ("cost",))
        ):
            raise Misfit  # it belongs to the bound
        elif part.kind == "size" and part.word == "of" and groups and groups[-1][-1].kind == "relative":
            raise Misfit  # it belongs to the last noun
        elif groups and _narrows(part, groups[-1], reading):
            groups[-1].append(part)
        else:
            groups.append([part])
    places = [group[0].word for group in groups if group[0].kind == "place"]
    if len(set(places) - {"with", "in"}) < len([word for word in places if word not in ("with", "in")]):
        raise Misfit  # "to Bob or SMS to Alice" is two items
    found: list[n.Condition] = []
    for said in (_phrase(group[0], group[1:], reading) for group in groups):
        inside = with_text_inside(found[-1], said) if found else None
        found[-1:] = [inside] if inside and reading.fork() == 0 else [*found[-1:], said]
    return tuple(found)


def with_text_inside(had: n.Condition, where: n.Condition) -> n.Condition | None:
    """ "With 'test' in the name"."""
    if isinstance(had, n.Not):
        inner = with_text_inside(had.operand, where)
        return inner and n.Not(inner, tokens=inner.tokens)
    holder = (
        where.things.members[0]
        if isinstance(where, n.Place) and where.preposition == "in" and len(where.things.members) == 1
        else None
    )
    if (
        not isinstance(had, n.Has | n.Holds)
        or not isinstance(holder, n.Thing)
        or holder.determiner not in ("the", "its", "their")
        or holder.such_that
    ):
        return None
    return n.Holds("mentions", had.things, holder.words, tokens=(*had.tokens, *where.tokens))


def _narrows(phrase: Phrase, group: Sequence[Phrase], reading: Reading) -> bool:
    """Whether a phrase is about the noun of the phrase before it, and not about the call."""
    host = group[0].parts[-1] if group[0].kind == "only" else group[0]
    if host.kind not in ("place", "lacking"):
        return False
    is_had = host.kind == "lacking" or host.word in ("with", "at", "using")
    match phrase.kind:
        case "size":
            return (
                is_had
                and len(group) == 1
                and (phrase.word == "of" or phrase.tokens[0] is phrase.one("quantity").tokens[0])
            )
        case "place":
            return phrase.word in ("at", "of") or phrase.find("NAMED") is not None
        case "content" if phrase.find("CONTAINING") and host.word in ("to", "from"):
            return bool(reading.fork())
        case "exception":
            return phrase.word != ","
        case "timing":
            return is_had
    return phrase.kind in ("relative", "outside", "content", "examples", "set_to", "done_to")


def _narrowed(phrase: Phrase, inner: Sequence[Phrase], reading: Reading) -> n.Things:
    found = terms.things(phrase.one("things"), reading)
    if not inner:
        return found
    such_that = phrases(inner, reading)
    if not all(isinstance(each, n.Thing) for each in found.members):
        raise Misfit
    return replace(
        found,
        members=tuple(
            replace(each, such_that=such_that) for each in found.members if isinstance(each, n.Thing)
        ),
    )


def _phrase(phrase: Phrase, inner: Sequence[Phrase], reading: Reading) -> n.Condition:
    tokens = (*phrase.tokens, *(token for each in inner for token in each.tokens))
    found = _phrase_itself(phrase, inner, reading)
    return replace(found, tokens=tokens)


def _phrase_itself(phrase: Phrase, inner: Sequence[Phrase], reading: Reading) -> n.Condition:
    listed = phrase.find("things")
    if listed and is_negative(listed) and phrase.kind != "examples":
        positive = _positive_phrase(phrase, inner, reading)
        if phrase.kind in ("lacking", "outside"):
            raise Misfit
        return n.Not(positive)
    return _positive_phrase(phrase, inner, reading)


def is_negative(listed: Phrase) -> bool:
    return (
        listed.word in ("no", "neither", "nothing", "nobody")
        and listed.words[1:3] not in (("more", "than"), ("fewer", "than"), ("less", "than"))
        and not any(
            each.kind == "comparator" and each.tokens[0] is listed.tokens[0] for each in listed.descendants()
        )
    )


def _positive_phrase(phrase: Phrase, inner: Sequence[Phrase], reading: Reading) -> n.Condition:
    match phrase.kind:
        case "place":
            word = phrase.one("PREPOSITION", "NAMED", *_AS_PREPOSITIONS)
            found = _narrowed(phrase, inner, reading)
            if phrase.words[1:3] == ("any", "one") and reading.frame.spreads:
                raise Misfit  # it is a key
            if word.word in ("over", "under", "below", "within") and isinstance(found.members[0], n.Amount):
                raise Misfit  # it is a bound
            return (
                n.Is(found)
                if word.kind == "NAMED"
                else n.Has(found)
                if word.word == "with"
                else n.Place(_AS_PREPOSITIONS.get(word.kind, word.word), found)
            )
        case "outside":
            preposition = next((word for word in phrase.words[:4] if word in ("to", "on", "from")), "outside")
            if phrase.word == "beyond" and phrase.tokens[1].number is not None:
                raise Misfit
            return n.Not(n.Place(preposition, _narrowed(phrase, inner, reading), tokens=phrase.tokens))
        case "lacking":
            found = _narrowed(phrase, inner, reading)
            return n.Not(n.Has(found, tokens=found.tokens))
        case "content":
            return n.Holds(relation_of(phrase.parts[0]), _narrowed(phrase, inner, reading))
        case "examples":
            return n.Place("like", terms.things(phrase.one("things"), reading))
        case "exception":
            excepted = objects(phrase.one("objects"), reading)
            return n.Not(n.Object(excepted, is_exception=True, tokens=excepted.tokens))
        case "only":
            return _phrase(phrase.parts[-1], inner, reading)
        case "size" | "frequency":
            return _limit(phrase, reading)
        case "timing":
            return terms.timing(phrase, reading)
        case "manner":
            return n.Manner(phrase.tokens)
        case "no_where":
            return n.LacksWhere()
        case "done_to":
            return n.Does((verb(phrase.parts[0]),))
    return reading.said(phrase)


def relation_of(word: Phrase) -> n.Containment:
    match word.kind:
        case "STARTS" | "STARTING":
            return "starts"
        case "ENDS" | "ENDING":
            return "ends"
        case "MATCHES" | "MATCHING":
            return "matches"
        case "USES":
            return "uses"
    return "mentions" if word.word.startswith(("mention", "say")) else "contains"


def _limit(phrase: Phrase, reading: Reading) -> n.Condition:
    is_ceiling = phrase in reading.ceilings
    if phrase.kind == "frequency":
        found: n.Condition = terms.frequency(phrase, "<=" if is_ceiling else ">=")
    else:
        found = terms.compare(phrase.one("quantity"), reading)
    if isinstance(found, n.Compare) and phrase.word == "aged":
        found = replace(found, dimension=phrase.tokens[:1])
    found = n.negated(found) if is_ceiling else found
    if isinstance(found, n.Compare):
        reading.frame.limits.append((phrase, found))
    return found
