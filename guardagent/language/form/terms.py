"""Forms values, lists and bounds."""

from dataclasses import replace

from guardagent.acts.conventions import units
from guardagent.acts.lemmas import lemma
from guardagent.language import norms as n
from guardagent.language.form.reading import Misfit, Reading
from guardagent.language.form.spreads import spread_of
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Tokens

QUANTIFIERS = {"any": "any", "some": "any", "one": "any", "all": "all", "every": "all", "each": "all"}
QUANTIFIERS |= {"no": "none", "none": "none"}
_OPERATORS = {"plus": "+", "minus": "-", "times": "*", "divided": "/"}
_SYMBOLS = {"=": "=="}


def joiner_of(phrase: Phrase) -> str:
    """The one word that joins a list: "and", "or", "both", "mixed", or "" for commas alone."""
    said = {each.words[-1] for each in phrase.all("conjunction", "link")} - {","}
    said = {{"but": "and", "nor": "or"}.get(word, word) for word in said}
    pairing = phrase.find("PAIRING")
    if pairing and said != {"and" if pairing.word == "both" else "or"}:
        raise Misfit
    if len(said) > 1:
        return "mixed"
    return "both" if phrase.find("TOGETHER") or (pairing and pairing.word == "both") else next(iter(said), "")


def is_neither(phrase: Phrase) -> bool:
    return phrase.word == "neither" and phrase.find("PAIRING") is not None


def listed(phrase: Phrase, members: list[n.Term]) -> n.Things:
    joiner = joiner_of(phrase)
    is_spliced = (
        not joiner and len(members) == 2 and len(phrase.items[1].tokens) > 1 and phrase.items[1].word != "no"
    )
    if joiner == "mixed" or is_spliced:
        raise Misfit
    label = (
        members[0].words[:-1]
        if isinstance(members[0], n.Thing) and members[0].words[1:] and members[0].words[-1].kind == "NUMBER"
        else ()
    )
    if label:  # "port 22 or 3389"
        members = [
            n.Thing((*label, *item.tokens), tokens=item.tokens)
            if [token.kind for token in item.tokens] == ["NUMBER"]
            else each
            for item, each in zip(phrase.items, members, strict=True)
        ]
    if getattr(members[0], "mark", "") == "same":  # "the same traveler and destination"
        members = [
            replace(each, mark="same") if isinstance(each, n.Thing) and not each.determiner else each
            for each in members
        ]
    return n.Things(tuple(members), joiner or "or", tokens=phrase.tokens)


def things(phrase: Phrase, reading: Reading) -> n.Things:
    return listed(phrase, [term(each, reading) for each in phrase.items])


def noun_of(phrase: Phrase) -> Tokens:
    noun = phrase.find("noun")
    return noun.tokens if noun else ()


def thing(phrase: Phrase) -> n.Term:
    words, number, mark = noun_of(phrase), phrase.find("NUMBER"), phrase.find("SAME", "OTHER", "FURTHER")
    if number and words and phrase.words[:2] == ("any", "one"):
        return n.Thing(words, "each", tokens=phrase.tokens)
    if number and not words and number.word == "one":
        raise Misfit  # it is a pronoun
    if number:
        return n.Amount(number.tokens[0], words, tokens=phrase.tokens)
    if (
        len(words) > 1
        and words[0].word.endswith("ing")
        and words[0] is phrase.tokens[0]
        and lemma(words[0].word) != words[0].word
        and (words[1].kind != "WORD" or "_" in words[1].word or words[1].word.endswith("thing"))
    ):
        raise Misfit  # it is a verb with its object
    words = words or phrase.tokens[-1:]
    first = phrase.tokens[0]
    determiner = "" if first is words[0] or (mark and first is mark.tokens[0]) else first.word
    marked = {"SAME": "same", "OTHER": "other", "FURTHER": "more"}[mark.kind] if mark else ""
    return n.Thing(words, determiner, marked, tokens=phrase.tokens)


def term(phrase: Phrase, reading: Reading) -> n.Term:
    found = _term(phrase, phrase.parts, reading)
    return found if found.tokens else replace(found, tokens=phrase.tokens)


def _term(phrase: Phrase, parts: tuple[Phrase, ...], reading: Reading) -> n.Term:
    match phrase.kind:
        case "thing":
            return thing(phrase)
        case "PRONOUN" | "NOTHING" | "NOBODY" | "AGENT":
            return n.Thing(determiner=phrase.word)
        case "another":
            return n.Thing(determiner="a new one")
        case "NUMBER":
            return n.Amount(phrase.tokens[0])
        case "measure":
            if noun_of(phrase)[1:] and noun_of(phrase)[-1].word == "long":
                raise Misfit
            return n.Amount(
                phrase.tokens[0], tuple(each for each in phrase.tokens[1:] if each.word != "long")
            )
        case "DATE" | "CLOCK" | "NOW" | "TRUTH":
            return n.Constant(phrase.tokens[0])
        case "bracketed":
            return term(parts[0], reading)
        case "possessed":
            return n.Thing(parts[1].tokens, "'s", owner=term(parts[0], reading))
        case "part":
            head = thing(parts[0])
            if not isinstance(head, n.Thing) or head.determiner in QUANTIFIERS:
                raise Misfit
            return replace(head, owner=term(parts[1], reading), tokens=())
        case "share":
            return n.Share(phrase.tokens[0], term(parts[1], reading))
        case "arithmetic":
            operator = _OPERATORS.get(parts[1].word, parts[1].word)
            return n.Arithmetic(operator, term(parts[0], reading), term(parts[2], reading))
        case "otherwise" | "pairs":
            left, right = (term(each, reading) for each in parts)
            return n.Paired("pairs" if phrase.kind == "pairs" else "otherwise", left, right)
        case "filtered":
            said = reading.said(parts[-1])
            field = n.Thing(noun_of(phrase), "its", tokens=noun_of(phrase))
            return n.Filtered(term(parts[0], reading), n.About(field, said) if field.words else said)
        case "quantified":
            return _quantified(phrase, reading)
        case "listing":
            kept = reading.said(parts[3]) if len(parts) > 3 else None
            return n.Listing(term(parts[0], reading), parts[1].tokens[0], term(parts[2], reading), kept)
        case "keyed":
            key = phrase.find("record_key")
            wanted = tuple(term(each, reading) for each in key.parts) if key else None
            return n.Keyed(noun_of(phrase), wanted, phrase.find("seen_last") is not None)
        case "earlier_calls":
            return _earlier_calls(phrase, reading)
    raise Misfit


def _quantified(phrase: Phrase, reading: Reading) -> n.Term:
    over, count = term(phrase.parts[-1], reading), phrase.find("NUMBER")
    if count is None or count is phrase.parts[-1]:
        return n.Quantified(QUANTIFIERS[phrase.word], over, noun=noun_of(phrase))
    comparator = phrase.find("comparator")
    return n.Quantified(relation_of(comparator) if comparator else "==", over, count.tokens[0])


def _earlier_calls(phrase: Phrase, reading: Reading) -> n.Term:
    outcome, where, first = phrase.find("OUTCOME"), phrase.find("calls_where"), phrase.parts[0]
    keys = [[term(each, reading) for each in key.parts] for key in phrase.all("call_key")]
    return n.EarlierCalls(
        names_in(phrase.one("tool_names")),
        "any" if outcome is None else "succeeded" if outcome.word == "successful" else "unfailed",
        first.kind == "POSITION",
        term(first, reading) if phrase.words[1] == "total" else None,
        reading.said(where.parts[0]) if where else None,
        tuple((key[0], key[-1]) for key in keys),
        spread_of(phrase.all("window", "across")),
    )


def names_in(phrase: Phrase) -> Tokens:
    return tuple(each.tokens[0] for each in phrase.but("conjunction"))


def relation_of(phrase: Phrase) -> str:
    """Of a comparator, or of words such as "or more"."""
    words, kinds = phrase.words, {each.kind for each in phrase.parts}
    if "SYMBOL" in kinds or phrase.kind == "SYMBOL":
        return _SYMBOLS.get(words[0], words[0])
    is_above = bool(
        kinds & {"MORE", "OVER", "LEAST"} or {"excess", "exceeding", "minimum", "above", "over"} & set(words)
    )
    is_above |= words == ("and", "up")
    is_strict = not (
        phrase.kind == "or_more"
        or words[0] in ("at", "up", "within")
        or {"equal", "maximum", "minimum", "max"} & set(words)
    )
    if words[0] in ("no", "not"):
        is_above, is_strict = not is_above, not is_strict
    return (">" if is_above else "<") + "=" * (not is_strict)


def compare(phrase: Phrase, reading: Reading) -> n.Condition:
    """Of a quantity."""
    parts, stated = phrase.parts, phrase.find("comparator", "or_more")
    if phrase.word == "within" and getattr(units().get(lemma(phrase.words[-1])), "measure", "time") in (
        "time",
        "calendar",
    ):
        raise Misfit  # it is about a moment
    comparatives = tuple(each.tokens[0] for each in (stated or phrase).all("MORE", "LESS"))
    limit = phrase.parts[0] if stated and stated.kind == "or_more" else parts[-1]
    bounds = [("==", term(limit, reading))]
    if total := phrase.find("TOTAL"):
        reading.frame.spreads.append(total)
    if phrase.find("BETWEEN"):
        low, high = term(parts[1], reading), bounds[0][1]
        if isinstance(low, n.Amount) and isinstance(high, n.Amount) and not low.noun:
            low = replace(low, noun=high.noun)
        bounds = [(">=", low), ("<=", high)]
    elif phrase.find("EXCEEDS"):
        bounds = [(">", bounds[0][1])]
    elif stated:
        if parts[-1].kind == "noun":  # "four or more guests"
            bounds = [("==", n.Amount(phrase.tokens[0], parts[-1].tokens, tokens=phrase.tokens))]
        bounds = [(relation_of(stated), bounds[0][1])]
    elif comparatives:  # "no more guests than seats"
        bounds, comparatives = [(relation_of(phrase), bounds[0][1])], (*comparatives, *parts[1].tokens)
    if bounds[0][0] == "!=":
        return n.Not(n.Compare((("==", bounds[0][1]),)))
    return n.Compare(tuple(bounds), dimension=comparatives, tokens=phrase.tokens)


def frequency(phrase: Phrase, bare: str) -> n.Compare:
    """`bare` is what "twice" alone means where it stands."""
    stated, token = phrase.find("comparator", "or_more"), phrase.one("ONCE", "NUMBER", "SECOND").tokens[0]
    limit = n.Amount(token, tokens=(token,))
    return n.Compare(
        ((relation_of(stated) if stated else bare, limit),), counts_calls=True, tokens=phrase.tokens
    )


def timing(phrase: Phrase, reading: Reading) -> n.Timing:
    words = {each.word for each in phrase.tokens} - {
        word for each in phrase.parts if each.kind.islower() for word in each.words
    }
    quantity, order = phrase.find("quantity"), phrase.find("BEFORE", "AFTER", "EARLIER")
    is_later = not words.isdisjoint(("after", "later", "from", "future", "next", "away", "ahead", "advance"))
    side = (">" if is_later else "<") + "=" * (phrase.word == "on")
    given = [
        term(each, reading)
        for each in phrase.but("quantity", "BEFORE", "AFTER", "EARLIER", "AGO", "OLDER", "TIME_UNIT")
    ]
    if quantity is not None:
        distance = compare(quantity, reading)
        if not isinstance(distance, n.Compare):
            raise Misfit
        return n.Timing(side, given[0] if order else None, distance.bounds, tokens=phrase.tokens)
    unit = phrase.find("TIME_UNIT")
    if order or not (given or unit):
        return n.Timing(side, given[0] if given else None, tokens=phrase.tokens)
    length = n.Amount(unit.tokens[0], unit.tokens, tokens=unit.tokens) if unit else given.pop(0)
    if phrase.find("OLDER"):
        return n.Timing(side, None, ((">" if phrase.word == "older" else "<", length),), tokens=phrase.tokens)
    is_two_sided = words.isdisjoint(("last", "past", "next"))
    return n.Timing(side, given[0] if given else None, (("<=", length),), is_two_sided, tokens=phrase.tokens)
