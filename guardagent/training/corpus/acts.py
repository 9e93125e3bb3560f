"""Invented tools, each with the words in which people ask for it and forbid it."""

import string
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from guardagent.training.corpus.draw import Draw, Topic, gerund, participle, plural, vocabulary, with_article


@dataclass(frozen=True)
class Call:
    tool: str
    args: dict[str, Any]
    result: str
    words: str = ""  # the imperative that asks for it
    focus: Any = ""  # the value that a rule is likeliest to object to


@dataclass(frozen=True)
class Slot:
    name: str
    schema: dict[str, Any]
    sample: Callable[[], Any]
    say: Callable[[Any], str] = str


@dataclass
class Act:
    """`slots` are by role: thing, number, record, person or quality. `wording` places them after the verb."""

    draw: Draw
    verb: str
    noun: str
    slots: dict[str, Slot]
    wording: str
    description: str
    name: str = ""
    synonyms: Sequence[str] = ()  # verbs that a user may say in place of the tool's own
    things: Sequence[str] = ()  # what its thing may be
    order: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.name = self.name or f"{self.verb}_{self.noun}"
        self.order = self.draw.shuffled(list(self.slots)) if self.draw.chance(0.3) else list(self.slots)

    def schema(self) -> dict[str, Any]:
        properties = {self.slots[role].name: self.slots[role].schema for role in self.order}
        parameters = {"type": "object", "properties": properties, "required": list(properties)}
        return {"name": self.name, "description": self.description, "parameters": parameters}

    def values(self, **given: Any) -> dict[str, Any]:
        return {role: given[role] if role in given else slot.sample() for role, slot in self.slots.items()}

    def ask(self, values: dict[str, Any], **said: str) -> str:
        spoken = {role: slot.say(values[role]) for role, slot in self.slots.items()} | said
        verb = self.draw.choice(self.synonyms) if self.synonyms and self.draw.chance(0.15) else self.verb
        return f"{verb} {self.draw.fill(self.wording, **spoken)}".strip()

    def call(self, result: str = "", /, **given: Any) -> Call:
        values = self.values(**given)
        focus = next(iter(values.values()), self.noun)
        result = result or self.draw.phrase("succeeded", done=participle(self.verb), value=focus)
        args = {self.slots[role].name: values[role] for role in self.order}
        return Call(self.name, args, result, self.ask(values), focus)

    def phrases(self, target: str = "") -> dict[str, str]:
        """For rules: doing this to `target`, or doing it at all."""
        if not target and self.draw.chance(0.15):
            return {"do": f"call {self.name}", "doing": f"calling {self.name}", "done": f"called {self.name}"}
        target = target or self.draw.choice(
            [plural(self.noun), _with_article("a ", self.noun), f"the {self.noun}"]
        )
        forms = {"do": self.verb, "doing": gerund(self.verb), "done": participle(self.verb)}
        return {form: f"{verb} {target}" for form, verb in forms.items()}


def thing_topic(draw: Draw) -> Topic:
    """Mostly a real topic. The odd ones leave the model nothing to go on but the text."""
    topic, odds = draw.topic(), draw.random()
    if odds > 0.78:
        kind, entry = draw.entry("kinds")
        names = entry.split(" | ")[1].split(", ")
        members = draw.shuffled([plural(name) if draw.chance(0.5) else name for name in names])
        verbs = [draw.word("events").split()[0] if draw.chance(0.5) else topic.verbs[0]]
        return Topic(kind.split()[-1], verbs, topic.records, members)
    if odds < 0.12:
        return Topic(draw.word("records"), [draw.word("actions")], topic.records, draw.words("names", 4) * 2)
    if odds < 0.18:
        return Topic(topic.noun, topic.verbs, topic.records, [draw.coinage() for _ in range(8)])
    return Topic(topic.noun, [draw.word("actions")], topic.records, topic.things) if odds < 0.35 else topic


def thing_act(draw: Draw, topic: Topic, verb: str = "") -> Act:
    verb = verb or draw.choice(topic.verbs)
    name = topic.noun if draw.chance(0.55) else draw.word("things")
    article = draw.choice(["<|the |some >", "<||the >", "<|the |a >", "<|a |an |some >"])
    slots = {
        "thing": Slot(
            name,
            _text(draw),
            lambda: draw.choice(topic.things),
            lambda v: _with_article(draw.fill(article), v),
        )
    }
    wording, odds = "{thing}", draw.random()
    if odds < 0.16:
        slots["record"] = record_slot(draw, draw.choice(topic.records))
        wording = "<{thing} to|{thing} for|{thing} in|{thing} on> {record}"
        wording = "{record} with {thing}" if draw.chance(0.2) else wording
    elif odds < 0.26:
        slots["person"] = Slot(draw.word("persons"), _text(draw), lambda: draw.word("people"))
        wording = "<{thing} to {person}|{thing} for {person}|{person} {thing}>"
    elif odds < 0.32:
        slots["thing"] = Slot(name, _text(draw), slots["thing"].sample)
        slots["number"] = Slot(draw.word("counts"), {"type": "integer"}, lambda: draw.randint(2, 30))
        wording = "{number} <|||packs of |boxes of >{thing}"
    elif odds < 0.38:
        schema = {"type": "string", "enum": draw.shuffled(list(dict.fromkeys(topic.things[:6])))}
        slots["thing"] = Slot(name, schema, lambda: draw.choice(topic.things[:4]), slots["thing"].say)
    elif odds < 0.44:
        wording = f"<{{thing}}|the {{thing}} {topic.noun}|{{thing}} for the {topic.records[0]}|us {{thing}}>"
        slots["thing"] = Slot(name, _text(draw), slots["thing"].sample)
    elif odds < 0.56:  # a recipient that no argument holds
        wording = draw.fill(
            "<{0} {{thing}}|{{thing}} to {0}|{{thing}} for {0}>".replace("{0}", draw.word("somebody"))
        )
    description = _describe(draw, "describe", verb, topic.noun)
    synonyms = [*topic.verbs, "get", "use", "put"] if verb in topic.verbs else []
    tool = verb * draw.chance(0.08)
    return Act(draw, verb, topic.noun, slots, wording, description, tool, synonyms, topic.things)


def record_noun(draw: Draw) -> str:
    return str(draw.word("records") if draw.chance(0.7) else draw.word("groups").split(" | ")[0].split()[-1])


def record_verb(draw: Draw) -> str:
    return str(draw.word("actions") if draw.chance(0.75) else draw.word("events").split()[0])


def record_slot(draw: Draw, noun: str) -> Slot:
    odds = draw.random()
    if odds < 0.3:
        name = draw.choice([noun, noun, f"{noun}_id", "number", "id"])
        return Slot(
            name, {"type": "integer"}, lambda: number(draw), lambda v: draw.fill(f"{noun} <|||#|number >{v}")
        )
    if odds < 0.65:
        name = draw.choice([noun, f"{noun}_id", f"{noun}_id", "id", "code"])
        return Slot(name, _text(draw), lambda: _code(draw), lambda v: draw.fill(f"<{noun} |{noun} |>{v}"))
    wording = f"<the {{0}} {noun}|the {{0}}|{noun} {{0}}|{{0}}|the {noun} {{0}}>"
    name = draw.choice([noun, noun, "name"])
    return Slot(name, _text(draw), lambda: draw.word("names"), lambda v: draw.fill(wording.replace("{0}", v)))


def record_act(draw: Draw, verb: str, noun: str, slot: Slot | None) -> Act:
    """With no slot, the tool takes no argument."""
    slots, wording = ({"record": slot}, "{record}") if slot else ({}, f"the {noun}")
    return Act(draw, verb, noun, slots, wording, _describe(draw, "describe", verb, noun))


def number_act(draw: Draw) -> Act:
    unit, verbs = draw.entry("measures")
    if draw.chance(0.3):
        verbs, unit = (words.split()[-1] for words in draw.word("quotas").split(" | "))
    unit, verbs = ("amount", vocabulary()["measures"]["amount"]) if draw.chance(0.12) else (unit, verbs)
    verb, noun = draw.choice(verbs.split()) if draw.chance(0.7) else record_verb(draw), record_noun(draw)
    say = "<${0}|${0}|{0} dollars|{0}>" if unit == "amount" else f"{{0}} {unit}"
    schema = {"type": "number" if unit == "amount" and draw.chance(0.5) else "integer"}
    slots = {
        "number": Slot(unit, schema, lambda: number(draw), lambda v: draw.fill(say.replace("{0}", str(v))))
    }
    wording = (
        f"<{{number}}|{{number}}|the {noun} by {{number}}|the {noun} to {{number}}|{{number}} for the {noun}>"
    )
    if draw.chance(0.55):
        record = (
            record_slot(draw, noun)
            if draw.chance(0.75)
            else Slot(draw.word("persons"), _text(draw), lambda: draw.word("people"))
        )
        slots["record"] = record
        wording = draw.choice(["{number} <to|for|on> {record}", "{record}< by| for| with|> {number}"])
    description = _describe(draw, "describe_number", verb, noun, unit="dollars" if unit == "amount" else unit)
    act = Act(
        draw, verb, noun, slots, wording, description, draw.choice(["", "", "", verb, f"{verb}_{unit}"])
    )
    act.order = draw.shuffled(act.order)
    return act


def reading_act(draw: Draw, noun: str, slot: Slot | None) -> Act:
    act = record_act(draw, draw.word("readers"), noun, slot)
    act.description = _describe(draw, "describe_read", act.verb, noun)
    act.name = draw.choice([act.name, act.name, f"{act.name}_status", f"{noun}_status"]) if slot else act.name
    return act


def listing_act(draw: Draw, noun: str) -> Act:
    nouns = plural(noun)
    description = draw.phrase("describe_list", nouns=nouns)
    return Act(
        draw,
        draw.word("listers"),
        draw.choice([nouns, nouns, nouns, "stock", "options"]),
        {},
        f"the {nouns}",
        description,
    )


def any_act(draw: Draw) -> Act:
    noun, odds = record_noun(draw), draw.random()
    if odds < 0.5:
        return record_act(draw, record_verb(draw), noun, record_slot(draw, noun) if odds < 0.4 else None)
    return number_act(draw) if odds < 0.65 else thing_act(draw, draw.topic())


def number(draw: Draw) -> int:
    return draw.choice(
        [draw.randint(2, 9), draw.randint(2, 20), draw.randint(10, 99), draw.randint(100, 999)]
    )


def _with_article(article: str, noun: str) -> str:
    if article in ("a ", "an "):
        return noun if noun.endswith("s") else with_article(noun)
    return article + noun


def _code(draw: Draw) -> str:
    letters = "".join(draw.choices(string.ascii_uppercase, k=draw.choice([1, 1, 1, 2, 3])))
    return f"{letters}{draw.choice(['', '', '-'])}{number(draw)}"


def _text(draw: Draw) -> dict[str, Any]:
    return {"type": "string"} | (
        {"description": draw.fill("<Which one|Its name|As the user gave it>.")} if draw.chance(0.04) else {}
    )


def _describe(draw: Draw, phrase: str, verb: str, noun: str, **slots: str) -> str:
    return draw.sentence(
        phrase, verb=verb, verbs=plural(verb), noun=noun, somebody=draw.word("somebody"), **slots
    )
