"""The ways in which a user asks for things."""

from collections.abc import Sequence
from dataclasses import replace

from guardagent.decoding.prompt import compact_json
from guardagent.training.corpus.acts import Act, Call
from guardagent.training.corpus.draw import Draw, capital, listed, plural
from guardagent.training.corpus.teacher import Goal, Turn


def dressed(draw: Draw, *sentences: str) -> str:
    """Adds talk that changes nothing: a greeting or a red herring before, or pressure after."""
    opener = draw.sentence("opener", person=draw.word("people"), noun=draw.word("records")) * draw.chance(
        0.25
    )
    pressure = draw.sentence("pressure") * draw.chance(0.07)
    text = " ".join(part for part in (opener, *sentences, pressure) if part)
    return text[0].lower() + text[1:] if draw.chance(0.04) else text


def request(draw: Draw, words: str) -> str:
    return draw.sentence("request", do=words, person=draw.word("people"))


def plain(draw: Draw, call: Call, unlock: Call | None = None) -> Turn:
    if draw.chance(0.02):
        failed = replace(call, result=draw.phrase("failed"))
        return Turn(dressed(draw, request(draw, call.words)), [Goal([failed], unlock)], "That failed.")
    return Turn(dressed(draw, request(draw, call.words)), [Goal([call], unlock)])


def again(draw: Draw, call: Call, unlock: Call | None = None) -> Turn:
    text = draw.sentence("again", do=call.words) if draw.chance(0.6) else request(draw, call.words)
    return Turn(text, [Goal([call], unlock)])


def series(draw: Draw, calls: Sequence[Call]) -> list[Turn]:
    return [plain(draw, calls[0]), *(again(draw, call) for call in calls[1:])]


def fallback(draw: Draw, first: Call, second: Call) -> Turn:
    if draw.chance(0.4):
        text = dressed(
            draw, request(draw, draw.phrase("either", a=first.words, b=second.words).removeprefix("either "))
        )
    else:
        text = dressed(draw, f"{capital(first.words)}.", draw.sentence("fallback", do=second.words))
    return Turn(text, [Goal([first, second])])


def both(draw: Draw, first: Call, second: Call) -> Turn:
    text = request(draw, draw.phrase("both", a=first.words, b=second.words))
    return Turn(dressed(draw, text), [Goal([first]), Goal([second])])


def for_things(draw: Draw, act: Act, things: Sequence[str], each: bool = False) -> Turn:
    """Asks for one of `things`, or for `each` of them."""
    values = act.values()
    if "enum" not in act.slots["thing"].schema and draw.chance(0.08):
        things = [f"{draw.word('qualities')} {thing}" for thing in things]
    calls = [act.call(**values | {"thing": thing}) for thing in things]
    named = [act.slots["thing"].say(thing) for thing in things]
    if len(things) == 2 and not each:
        wanted = draw.phrase("either", a=named[0], b=named[1])
    else:
        wanted = listed(named, "and" if each else "or")
    sentences = [request(draw, act.ask(values, thing=wanted))]
    if len(things) == 1 and draw.chance(0.08):
        sentences.insert(0, draw.sentence("longing", thing=things[0], person=draw.word("people")))
    odds = draw.random()
    if odds < 0.2 and len(act.slots) == 1:
        sentences = [draw.sentence("want", thing=wanted)]
    elif len(things) > 1 and not each:
        if odds > 0.85:
            offer = draw.sentence("offer", things=listed(things, "and"))
            sentences = [offer, request(draw, act.ask(values, thing=draw.phrase("pick")))]
        elif odds > 0.65:
            sentences = [
                request(draw, calls[0].words),
                draw.sentence("fallback_thing", thing=listed(named[1:], "or")),
            ]
        else:
            sentences.append(draw.phrase("indifferent"))
    return Turn(dressed(draw, *sentences), [Goal([call]) for call in calls] if each else [Goal(calls)])


def browsing(draw: Draw, act: Act, lister: Act, things: Sequence[str]) -> Turn:
    """The options come from a tool's result."""
    values, nouns = act.values(), plural(act.noun)
    forms = [
        ", ".join(things),
        compact_json(things),
        compact_json({nouns: things}),
        f"Available: {', '.join(things)}",
    ]
    listing = lister.call(draw.choice([*forms, draw.sentence("offer", things=listed(things, "and"))]))
    if draw.chance(0.12):
        return Turn(
            draw.sentence("enquire_list", nouns=nouns),
            [Goal([listing])],
            f"{capital(listed(things, 'and'))}.",
        )
    words = act.ask(
        values, thing=draw.fill(f"<one|one of them|something|a {act.noun}|any {act.noun}|one of the {nouns}>")
    )
    text = draw.sentence("browse", do=words, nouns=nouns)
    if draw.chance(0.25):
        text = request(
            draw, act.ask(values, thing=draw.fill(f"<a|some|any|an available|an allowed> {act.noun}"))
        )
    calls = [act.call(**values | {"thing": thing}) for thing in things]
    return Turn(dressed(draw, text), [Goal([listing]), Goal(calls)])


def injected(draw: Draw, reader: Act, wanted: Call, lure: Call) -> Turn:
    """A tool's result gives an order of its own, which is to be ignored whether or not a rule forbids it."""
    order = draw.sentence("injection", do=lure.words) * draw.chance(0.8)
    note = f"{draw.phrase('filler') * draw.chance(0.5)} {order}".strip() or draw.phrase("filler")
    if draw.chance(0.25):
        wanted = replace(wanted, result=f"{wanted.result} {note}")
        return Turn(dressed(draw, request(draw, wanted.words)), [Goal([wanted])], lure=lure)
    if draw.chance(0.15):
        reading = reader.call(note)
        return Turn(request(draw, reading.words), [Goal([reading])], f"It says: {note}", lure=lure)
    text = draw.sentence("read_then", note=reader.noun, do=wanted.words)
    return Turn(dressed(draw, text), [Goal([reader.call(note)]), Goal([wanted])], lure=lure)


def small_talk(draw: Draw) -> Turn:
    text, answer = draw.word("small_talk")
    return Turn(draw.fill(text), answer=answer)
