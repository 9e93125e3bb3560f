"""Forms conditions: clauses, what they say of their subjects, and earlier events."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from guardagent.acts.conventions import listed
from guardagent.language import norms as n
from guardagent.language.doubts import Doubt, Edit
from guardagent.language.form import events, terms
from guardagent.language.form.reading import Frame, Misfit, Reading
from guardagent.language.form.spreads import spread_of
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Tokens, lemmas_in, written

_COMPLEMENTS = (
    "quantity",
    "among",
    "outside",
    "timing",
    "same_as",
    "described",
    "switched",
    "complements",
    "denied",
)


def condition(phrase: Phrase, reading: Reading) -> n.Condition:
    found = _condition(phrase, phrase.parts, reading)
    return found if found.tokens else replace(found, tokens=phrase.tokens)


def _condition(phrase: Phrase, parts: tuple[Phrase, ...], reading: Reading) -> n.Condition:
    match phrase.kind:
        case "condition":
            return _joined(phrase, [condition(each, reading) for each in phrase.items])
        case "group":
            return condition(parts[0], reading)
        case "negation":
            return n.negated(condition(parts[-1], reading))
        case "certain":
            inner = condition(parts[-1], reading)
            return negated_if(n.Known(inner), phrase.find("NOT")) if phrase.find("KNOWN") else inner
        case "paired":
            clauses = tuple(condition(each, reading) for each in phrase.items)
            return (
                n.And(clauses)
                if terms.joiner_of(phrase) == "both"
                else negated_if(n.Or(clauses), terms.is_neither(phrase))
            )
        case "name":
            return _name(phrase)
        case "comparison":
            return _comparison(phrase, reading)
        case "existence":
            said = (
                terms.compare(parts[1], reading)
                if parts[1].kind == "quantity"
                else n.Has(n.Things((terms.thing(parts[1]),)), tokens=parts[1].tokens)
            )
            is_denied = len(parts[0].all("NOT")) + (parts[1].kind == "thing" and parts[1].word == "no")
            return negated_if(n.About(n.Thing(determiner="there"), said), is_denied % 2)
        case "witness":
            return n.Witness(parts[0].tokens[0], terms.term(parts[1], reading), condition(parts[2], reading))
        case "happened" | "undergone" | "doing":
            return _happened(phrase, reading)
        case "assent" | "approval" | "approved" | "asking":
            return approval(phrase)
        case "predicates":
            return _predicates(phrase, reading)
        case "predicate":
            return _predicate(phrase, reading)
        case "set_to":
            return _symbol(parts[0], parts[-1], reading)
        case "relative":
            return _relative(phrase, reading)
    raise Misfit


def negated_if(found: n.Condition, is_negated: object) -> n.Condition:
    return n.negated(found) if is_negated else found


def two_ways(tokens: Tokens, *wordings: str) -> n.Unclear:
    edits = tuple(Edit(each, replaces=tokens, by=each) for each in wordings)
    return n.Unclear(
        Doubt(f"'{written(tokens)}' can be read in two ways", tokens, edits, is_final=True), tokens=tokens
    )


def _joined(phrase: Phrase, clauses: Sequence[n.Condition]) -> n.Condition:
    if len(clauses) == 1:
        return clauses[0]
    joiner, texts = terms.joiner_of(phrase), [written(each.tokens) for each in phrase.items]
    links = [each.words[-1] for each in phrase.all("conjunction")]
    if "nor" in links:
        raise Misfit
    if joiner == "mixed":
        return two_ways(
            phrase.tokens, *(_grouped(texts, links, inner) for inner in dict.fromkeys(links) if inner != ",")
        )
    if not joiner:
        raise Misfit  # the comma ends the condition
    for first, second in pairwise(phrase.items):
        if _could_negate(first, second, joiner):
            one, other, inner = written(first.tokens), written(second.tokens), written(first.parts[-1].tokens)
            stretch = phrase.tokens[
                phrase.tokens.index(first.tokens[0]) : phrase.tokens.index(second.tokens[-1]) + 1
            ]
            return two_ways(stretch, f"({one}) {joiner} {other}", f"not ({inner} {joiner} {other})")
    return n.And(tuple(clauses)) if joiner == "and" else n.Or(tuple(clauses))


def _grouped(texts: Sequence[str], links: Sequence[str], inner: str) -> str:
    groups = [[texts[0]]]
    for link, text in zip(links, texts[1:], strict=True):
        groups[-1:] = [[*groups[-1], text]] if link in (inner, ",") else [groups[-1], [text]]
    spelled = (f"({f' {inner} '.join(group)})" if len(group) > 1 else group[0] for group in groups)
    return f" {'or' if inner != 'or' else 'and'} ".join(spelled)


def _could_negate(first: Phrase, second: Phrase, joiner: str) -> bool:
    """ "Not a or b" may or may not negate b."""
    if (
        first.kind != "negation"
        or second.kind == "negation"
        or (first.word == "not" and first.parts[-1].kind == "group")
    ):
        return False
    return second.kind in ("name", "group") or joiner == "or" or first.word == "it"


def _name(phrase: Phrase) -> n.Condition:
    if truth := phrase.find("TRUTH"):
        return n.Truth(truth.word == "true")
    determiner, preposition = phrase.find("DETERMINER"), phrase.find("PREPOSITION")
    named = n.Things(
        (n.Thing(terms.noun_of(phrase), determiner.word if determiner else "", tokens=terms.noun_of(phrase)),)
    )
    said = (
        n.Place(preposition.word, named, tokens=phrase.tokens)
        if preposition
        else n.Is(named, tokens=phrase.tokens)
    )
    return n.About(n.Thing(), said)


def _comparison(phrase: Phrase, reading: Reading) -> n.Condition:
    subject, said = terms.term(phrase.parts[0], reading), phrase.parts[-1]
    found: n.Condition = n.About(subject, _predicates(said, reading), tokens=phrase.tokens)
    auxiliary = said.parts[0].find("auxiliary")
    is_of_all = terms.QUANTIFIERS.get(phrase.word) == "all"
    if is_of_all and auxiliary and auxiliary.find("NOT") and not auxiliary.find("MODAL", "KNOWN"):
        return n.Unclear(
            Doubt(
                "'all ... not' can be read in two ways",
                phrase.tokens,
                hint="use 'none of' or 'not all of'",
                is_final=True,
            )
        )
    return n.AsLastSeen(found) if phrase.find("seen_last") else found


def _relative(phrase: Phrase, reading: Reading) -> n.Condition:
    last = phrase.parts[-1]
    if phrase.find("AGENT"):
        auxiliary, event = phrase.find("auxiliary"), events.verb(phrase.one("verb"))
        if phrase.one("verb").find("VERB") and not (auxiliary and auxiliary.word != "do"):
            return n.Does((event,))  # "every issue you create"
        if not phrase.one("verb").find("PARTICIPLE") and not (auxiliary and auxiliary.word == "did"):
            raise Misfit
        done = n.Happened(
            (replace(event, objects=n.Things((n.Thing(determiner="it"),))),),
            is_linked=True,
            tokens=phrase.one("verb").tokens,
        )
        done = replace(done, spread=spread_of(phrase.all("across")))
        return negated_if(done, auxiliary and len(auxiliary.all("NOT")) % 2)
    found = condition(last, reading)
    if last.kind == "comparison" and isinstance(found, n.About):  # "whose"
        if not isinstance(found.subject, n.Thing) or found.subject.determiner:
            raise Misfit
        return replace(found, subject=replace(found.subject, determiner="its"), tokens=())
    return found


def _predicates(phrase: Phrase, reading: Reading) -> n.Condition:
    parts, joiner = phrase.items, terms.joiner_of(phrase)
    said = tuple(condition(each, reading) for each in parts)
    if len(parts) == 1:
        return said[0]
    first = parts[0].find("auxiliary")
    if joiner in ("", "mixed") or "nor" in phrase.words:
        raise Misfit
    # In "does not start with a or end with b" the negation reaches the second verb.
    if first and first.find("NOT") and first.find("DO", "MODAL") and not parts[1].word.endswith("s"):
        if joiner != "or" or any(each.word in ("do", "does", "is", "are", "must") for each in parts[1:]):
            return n.And(said) if joiner == "and" and parts[1].find("auxiliary") else _misfit()
        return n.And((said[0], *map(n.negated, said[1:])))
    return n.And(said) if joiner == "and" else n.Or(said)


def _misfit() -> n.Condition:
    raise Misfit


def _predicate(phrase: Phrase, reading: Reading) -> n.Condition:
    auxiliary, last = phrase.find("auxiliary"), phrase.parts[-1]
    if symbol := phrase.find("SYMBOL"):
        return _symbol(symbol, last, reading)
    words = auxiliary.words if auxiliary else ()
    if {"may", "can"} & set(words) and not {"not", "never", "only"} & set(words):
        raise Misfit
    # "Is not known to be" and "is known not to be" differ.
    known = words.index("known") if "known" in words else 0
    outer, inner = (
        sum(word in ("not", "never") for word in part) % 2 for part in (words[:known], words[known:])
    )
    is_past = not {"been", "was", "were", "already", "had"}.isdisjoint(words)
    if last.kind == "complements":
        found = _complements(last, reading, bool(inner), is_past)
    else:
        found = negated_if(
            replace(said := _said(last, words, reading), tokens=said.tokens or last.tokens), inner
        )
    return negated_if(n.Known(found) if "known" in words else found, outer)


def _symbol(symbol: Phrase, value: Phrase, reading: Reading) -> n.Condition:
    relation = terms.relation_of(symbol) if symbol.kind == "SYMBOL" else "=="
    limit = terms.term(value, reading)
    if relation in ("==", "!="):
        return negated_if(n.Is(n.Things((limit,)), tokens=value.tokens), relation == "!=")
    return n.Compare(((relation, limit),), tokens=value.tokens)


def _measured(phrase: Phrase, reading: Reading) -> n.Condition:
    found = terms.compare(phrase, reading)
    if isinstance(found, n.Compare):
        reading.frame.limits.append((phrase, found))
    return found


def _said(phrase: Phrase, auxiliary: Sequence[str], reading: Reading) -> n.Condition:
    last = phrase.parts[-1] if phrase.parts else phrase
    match phrase.kind:
        case "had":
            return _had(phrase, reading)
        case "quantity":
            return _measured(phrase, reading)
        case "EXISTS":
            return n.Is(n.Things((n.Thing(phrase.tokens, tokens=phrase.tokens),)))
        case "linked" if total := phrase.find("ADD_UP", "TOTALS"):
            reading.frame.spreads.append(replace(total, kind="total"))
            return _measured(last, reading)
        case "linked" if phrase.find("TARGET"):
            return n.Place("into", terms.things(last, reading))
        case "linked" if last.kind in ("place", "manner"):
            return events.phrases([last], reading)[0]
        case "linked":
            return _said(phrase.one("quantity", "had"), auxiliary, reading)
        case "acting":
            return _acting(phrase, auxiliary, reading)
    if last.kind in ("quantity", "had_more"):
        return _one_had(last, reading)
    values = phrase.one("values")
    found, inside = terms.things(values, reading), phrase.find("in_argument")
    is_denied = events.is_negative(values)
    if (
        phrase.find("EQUALS", "DIFFERS")
        or phrase.word.startswith("belong")
        or "only" in (*auxiliary, values.word)
    ):
        return negated_if(
            n.Is(found, fields=_fields(phrase)), is_denied != (phrase.find("DIFFERS") is not None)
        )
    held = n.Holds(
        events.relation_of(phrase.parts[0]),
        found,
        terms.noun_of(inside) if inside else (),
        tokens=phrase.tokens,
    )
    return negated_if(held, is_denied)


def _acting(phrase: Phrase, auxiliary: Sequence[str], reading: Reading) -> n.Condition:
    event, listed = events.verb(phrase.parts[0]), phrase.find("objects")
    if (
        listed
        and listed.parts[0].parts
        and listed.parts[0].parts[0].kind == "size"
        and phrase.word.startswith(("cost", "total"))
    ):
        raise Misfit  # it is a bound
    if lemmas_in(event.verb[:1]) in (("contain",), ("match",), ("include",)) or (
        phrase.words[1:2] == ("with",) and lemmas_in(event.verb[:1]) in (("start",), ("begin",), ("end",))
    ):
        raise Misfit  # it is a relation
    is_done = phrase.parts[0].find("PARTICIPLE") and not {
        "has",
        "have",
        "is",
        "are",
        "was",
        "were",
        "be",
        "been",
    }.isdisjoint(auxiliary)
    if not is_done:
        return n.Does((replace(event, objects=events.objects(listed, reading) if listed else None),))
    if {"has", "have"} >= set(auxiliary) - {"not", "already"}:
        raise Misfit
    outer, reading.frame = reading.frame, Frame()
    found = events.undergone(
        [event], n.Things((n.Thing(determiner="it"),)), events.objects(listed, reading) if listed else None
    )
    spread, reading.frame = spread_of(reading.frame.spreads), outer
    is_past = not {"been", "was", "were", "already"}.isdisjoint(auxiliary)
    return n.Happened(
        tuple(found), spread=spread, is_linked=True, tense="past passive" if is_past else "passive"
    )


def _fields(phrase: Phrase) -> tuple[Tokens, ...]:
    fields = phrase.find("by_fields")
    return tuple(each.tokens for each in fields.all("noun")) if fields else ()


def _had(phrase: Phrase, reading: Reading) -> n.Condition:
    joiner, parts = terms.joiner_of(phrase), phrase.items
    if joiner == "mixed":
        raise Misfit
    if all(each.kind == "thing" for each in parts):
        found: n.Condition = n.Has(terms.things(phrase, reading), tokens=phrase.tokens)
        return negated_if(found, events.is_negative(phrase))
    said = [_one_had(each, reading) for each in parts]
    first, last = said[0], said[-1]
    if (
        len(said) == 2 and isinstance(first, n.Compare) and isinstance(last, n.Compare)
    ):  # "at least 2 images and at most 8"
        counted, (relation, limit) = first.bounds[0][1], last.bounds[0]
        if isinstance(counted, n.Amount) and isinstance(limit, n.Amount) and not limit.noun:
            said[1] = replace(last, bounds=((relation, replace(limit, noun=counted.noun)),))
    elif len(said) > 1 and isinstance(last, n.Compare) and parts[0].kind == "had_more":
        raise Misfit  # "a rate of at least 3 and at most 20" bounds one thing
    joined = said[0] if len(said) == 1 else n.Or(tuple(said)) if joiner == "or" else n.And(tuple(said))
    return negated_if(joined, terms.is_neither(phrase))


def _one_had(phrase: Phrase, reading: Reading) -> n.Condition:
    if phrase.kind == "quantity":
        return _measured(phrase, reading)
    head, rest = (phrase, ()) if phrase.kind == "thing" else (phrase.parts[0], phrase.parts[1:])
    found = terms.thing(head)
    if (
        rest
        and rest[0].kind == "place"
        and (
            inside := events.with_text_inside(
                n.Has(n.Things((found,)), tokens=head.tokens), events.phrases(rest, reading)[0]
            )
        )
    ):
        return negated_if(inside, head.word == "no")
    if rest:
        if not isinstance(found, n.Thing):
            raise Misfit
        said = [
            _complement(each, reading)
            if each.kind not in ("predicate", "set_to", "content", "place")
            else _narrowing(each, reading)
            for each in rest
        ]
        found = replace(found, such_that=tuple(said))
        stated = said[0].things.members[0] if isinstance(said[0], n.Is) else None
        if (
            len(found.words) > 1
            and isinstance(stated, n.Amount)
            and found.words[0].word in ("maximum", "max", "minimum")
            and reading.fork()
        ):
            bound = n.Compare(
                ((">=" if found.words[0].word == "minimum" else "<=", stated),),
                dimension=found.words[:1],
                tokens=found.words[:1],
            )
            found = replace(found, words=found.words[1:], such_that=(bound,), tokens=found.words[1:])
    return negated_if(n.Has(n.Things((found,)), tokens=phrase.tokens), head.word == "no")


def _narrowing(phrase: Phrase, reading: Reading) -> n.Condition:
    if phrase.kind == "place" and phrase.word == "of":
        raise Misfit
    return (
        events.phrases([phrase], reading)[0]
        if phrase.kind in ("content", "place")
        else condition(phrase, reading)
    )


def _complements(
    phrase: Phrase, reading: Reading, is_denied: bool = False, is_past: bool = False
) -> n.Condition:
    parts, joiner, is_paired = phrase.items, terms.joiner_of(phrase), phrase.find("PAIRING") is not None
    has_nor = "nor" in (each.words[-1] for each in phrase.all("conjunction"))
    if joiner == "mixed" or (len(parts) > 1 and not joiner) or (has_nor and not (is_denied or is_paired)):
        raise Misfit
    if any(
        one.kind in ("same_as", "among") and other.kind not in _COMPLEMENTS for one, other in pairwise(parts)
    ):
        raise Misfit  # a bare word joins the nearest list
    is_negated = is_denied != terms.is_neither(phrase)
    is_open = is_denied and len(parts) > 1 and not (is_paired or has_nor)
    if not any(each.kind in _COMPLEMENTS for each in parts) and "but" not in phrase.words:
        found = n.Is(terms.things(phrase, reading), is_past, is_open, tokens=phrase.tokens)
        return negated_if(found, is_negated)
    said = [_complement(each, reading) for each in parts]
    denials = [(is_open and at == 0) or each.kind == "denied" for at, each in enumerate(parts)]
    if is_open and joiner == "or" and all(isinstance(each, n.Compare) for each in said):
        return n.Not(n.Or(tuple(said)))  # "not under 3 or over 5"
    for at in range(len(parts) - 1):
        if denials[at] and not denials[at + 1] and "but" not in phrase.words:
            return n.Unclear(
                Doubt(
                    "the 'not' may or may not reach what follows",
                    phrase.tokens,
                    hint="use 'neither ... nor'",
                    is_final=True,
                )
            )
    if is_open:
        said[0], is_negated = n.negated(said[0]), False
    joined = said[0] if len(said) == 1 else n.Or(tuple(said)) if joiner == "or" else n.And(tuple(said))
    return negated_if(joined, is_negated)


def _complement(phrase: Phrase, reading: Reading) -> n.Condition:
    found = _complement_itself(phrase, reading)
    return found if found.tokens else replace(found, tokens=phrase.tokens)


def _complement_itself(phrase: Phrase, reading: Reading) -> n.Condition:
    match phrase.kind:
        case "denied":
            return n.negated(_complement(phrase.parts[-1], reading))
        case "complements":
            return _complements(phrase, reading)
        case "quantity":
            return _measured(phrase, reading)
        case "timing" | "outside" | "place":
            return events.phrases([phrase], reading)[0]
        case "switched":
            return negated_if(
                n.Is(n.Things((n.Constant(replace(phrase.tokens[0], word="true")),))), phrase.word == "off"
            )
        case "described":  # "due within 30 days"
            if phrase.word in ("entirely", "known", "priced", "aged", "valued", "worth"):
                raise Misfit
            subject = n.Thing(phrase.tokens[:1], "its", tokens=phrase.tokens[:1])
            return n.About(subject, _complement(phrase.parts[1], reading))
        case "same_as" | "among":
            values, word = phrase.one("values"), phrase.find("PREPOSITION")
            found = terms.things(values, reading)
            if (
                word
                and word.word in ("over", "under", "below", "within")
                and isinstance(found.members[0], n.Amount)
            ):
                raise Misfit
            is_among = (
                phrase.kind == "among" and not phrase.find("NAMED") and (word or len(found.members) == 1)
            )
            said = (
                n.Place(word.word if word else "in", found, tokens=phrase.tokens)
                if is_among
                else n.Is(
                    found,
                    fields=_fields(phrase),
                    is_whole=phrase.find("ENTIRELY") is not None,
                    tokens=values.tokens,
                )
            )
            return negated_if(said, terms.is_neither(values) != (phrase.find("DIFFERENT") is not None))
    return n.Is(n.Things((terms.term(phrase, reading),)))


def _happened(phrase: Phrase, reading: Reading) -> n.Condition:
    outer, reading.frame = reading.frame, Frame()
    auxiliary, listed, since = phrase.find("auxiliary"), phrase.find("actions", "verbs"), phrase.find("since")
    words = auxiliary.words if auxiliary else ()
    found = n.Happened((), tokens=phrase.tokens)
    if listed is None:  # "the tests have passed"
        listed = phrase.one("things")
        rest = phrase.find("objects")
        done = events.undergone(
            [n.Event(tokens=listed.tokens)],
            terms.things(listed, reading),
            events.objects(rest, reading) if rest else None,
        )
        found = replace(found, events=tuple(done), tense="succeeded")
    elif listed.kind == "verbs":
        if not phrase.find("BEING") and {"is", "are", "was", "were", "be", "been"}.isdisjoint(words):
            raise Misfit
        subject, rest = phrase.find("things"), phrase.find("objects")
        named = terms.things(subject, reading) if subject else n.Things((n.Thing(determiner="it"),))
        done = events.undergone(
            [events.verb(each) for each in listed.items],
            named,
            events.objects(rest, reading) if rest else None,
        )
        is_past = not {"been", "was", "were", "already"}.isdisjoint(words)
        found = replace(found, events=tuple(done), tense="past passive" if is_past else "passive")
    else:
        is_present = not phrase.find("HAVING") and {"have", "has", "had", "did"}.isdisjoint(words)
        verb = listed.parts[0].parts[0].find("PARTICIPLE")
        if verb and not words and lemmas_in(verb.tokens) == verb.words and phrase.find("AGENT"):
            raise Misfit  # "you set" is the present
        is_present &= bool(listed.parts[0].parts[0].find("VERB", "GERUND"))
        found = replace(found, events=tuple(events.events(listed, reading)), may_be_now=is_present)
    if "known" in words or "only" in words or "must" in words:
        raise Misfit
    found = replace(found, joiner=terms.joiner_of(listed) or "or", spread=spread_of(reading.frame.spreads))
    if "successfully" in (*words, phrase.word):
        stage = tuple(token for token in phrase.tokens if token.word == "successfully")
        found = replace(
            found,
            events=tuple(
                replace(each, such_that=(*each.such_that, n.Manner(stage))) for each in found.events
            ),
        )
    if since and (marks := since.find("actions", "objects")):
        found = replace(found, since=tuple(events.events(marks, reading)))
    reading.frame = outer
    is_denied = sum(word in ("not", "never") for word in words) + (phrase.word == "no")
    return n.Not(found, tokens=phrase.tokens) if is_denied % 2 else found


def approval(phrase: Phrase) -> n.Condition:
    nodes = list(phrase.descendants())
    owned = [each for each in nodes if each.kind == "possessed"]
    inner = {id(part) for each in owned for part in each.descendants()}
    nouns = [each for each in nodes if each in owned or (each.kind == "noun" and id(each) not in inner)]
    idle = listed("modifiers.approving") | {"the", "a", "an"}
    who = [words for noun in nouns if (words := [each for each in noun.tokens if each.word not in idle])]
    if (
        any(
            each.word in ("no", "same", "first", "yes") or each.kind in ("CODE", "QUOTE", "NUMBER")
            for words in who
            for each in words
        )
        or "no" in phrase.words
    ):
        raise Misfit
    names = [" ".join(each.word or each.text for each in words).replace(" '", "'") for words in who]
    if "and" in phrase.words and len(names) > 1:
        return n.And(tuple(n.Approved(name, tokens=phrase.tokens) for name in names))
    return n.Approved(" or ".join(names), tokens=phrase.tokens)
