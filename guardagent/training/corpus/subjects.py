"""What a puzzle speaks of: people, deeds, facts and amounts, each of which can be worded in many ways."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from guardagent.training.corpus.draw import (
    Draw,
    capital,
    gerund,
    inflections,
    listed,
    participle,
    plural,
    vocabulary,
    with_article,
)

_TENSES = ("past", "present", "future", "perfect")


@dataclass
class Subject:
    """In a template, {name} is one of its `forms`, a wording from its `tables`, or else the scene's."""

    _scene: "Scene"
    _tables: Sequence[str]
    _forms: Mapping[str, str]

    def __getitem__(self, name: str) -> Any:
        if name in self._forms:
            return self.say(self._forms[name])
        if name in _TENSES:
            return replace(self, _tables=(name, "proposition"))
        tables = vocabulary()["tables"]
        if lists := [tables[table][name] for table in self._tables if name in tables[table]]:
            draw = self._scene.draw
            return self.say(draw.pick(draw.choices(lists, list(map(len, lists)))[0]))
        return self._scene[name]

    __getattr__ = __getitem__

    def say(self, template: str) -> str:
        return self._scene.draw.resolve(template).format_map(self)


@dataclass
class Scene:
    """Draws each subject when a wording first names it, and then keeps it."""

    draw: Draw
    same: Mapping[str, str] = field(default_factory=dict)
    _drawn: dict[str, Any] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Any:
        name = self.same.get(name, name)
        if wordings := vocabulary()["tables"]["scene"].get(name):
            return self.say(self.draw.pick(wordings))
        if name not in self._drawn:
            self._drawn |= dict(zip(_NAMES[_MAKERS[name]], _MAKERS[name](self), strict=True))
        return self._drawn[name]

    def say(self, template: str) -> str:
        return self.draw.resolve(template).format_map(self)

    def subject(self, *tables: str, **forms: str) -> Subject:
        return Subject(self, tables, forms)

    def fields(self, name: str) -> list[str]:
        return str(self.draw.word(name)).split(" | ")


_Maker = Callable[[Scene], Sequence[Any]]
_MAKERS: dict[str, _Maker] = {}
_NAMES: dict[_Maker, list[str]] = {}


def _makes(names: str) -> Callable[[_Maker], _Maker]:
    def register(maker: _Maker) -> _Maker:
        _NAMES[maker] = names.split()
        _MAKERS.update(dict.fromkeys(_NAMES[maker], maker))
        return maker

    return register


def _verb_forms(*phrases: str) -> dict[str, str]:
    """Several phrases are joined by "or"."""
    each = []
    for phrase in phrases:
        verb, space, rest = phrase.partition(" ")
        each.append([form + space + rest for form in (verb, plural(verb), *inflections(verb))])
    forms = zip(("do", "does", "did", "done", "doing"), zip(*each, strict=True), strict=True)
    return {name: listed(words, "or") for name, words in forms}


@_makes("who he other authority one two first_label second_label day other_day")
def _cast(scene: Scene) -> Sequence[Any]:
    draw = scene.draw
    pronouns = draw.shuffled(["he", "she"])
    who, other = (draw.pick(vocabulary()["given_names"][pronoun]) for pronoun in pronouns)
    labels = draw.choice([("Rule 1", "Rule 2"), ("Rule A", "Rule B"), ("the first rule", "the second rule")])
    return (
        who,
        pronouns[0],
        other,
        *draw.words("authorities", 3),
        *labels,
        *draw.sample(vocabulary()["days"], 2),
    )


@_makes("place role roles a_role phrases")
def _place(scene: Scene) -> Sequence[Any]:
    place, entry = scene.draw.entry("places")
    role, phrases = entry.split(" | ")
    return place, role, plural(role), with_article(role), scene.draw.shuffled(phrases.split(", "))


@_makes("a b c d a_or_b a_b_or_d")
def _deeds(scene: Scene) -> Sequence[Any]:
    if scene.draw.chance(0.3):
        return _deeds_to_things(scene)
    a, b, c, d = scene["phrases"][:4]
    groups = [a], [b], [c], [d], scene.draw.shuffled([a, b]), scene.draw.shuffled([a, b, d])
    return [scene.subject("deed", **_verb_forms(*phrases)) for phrases in groups]


@_makes("first_thing second_thing third_thing fourth_thing two_things three_things")
def _deeds_to_things(scene: Scene) -> Sequence[Any]:
    topic = scene.draw.topic()
    verb, (a, b, c, d) = scene.draw.choice(topic.verbs), topic.things[:4]
    shared = {"verb": verb, "passive": participle(verb), "kind": topic.noun}
    groups = [a], [b], [c], [d], scene.draw.shuffled([a, b]), scene.draw.shuffled([a, b, d])
    return [
        scene.subject("deed", "thing", thing=things, **shared, **_verb_forms(f"{verb} {things}"))
        for things in (listed(group, "or") for group in groups)
    ]


@_makes("p q r aside")
def _propositions(scene: Scene) -> Sequence[Any]:
    draw, tense = scene.draw, scene.draw.choice(_TENSES[:2] + _TENSES)
    states, happenings, events = (draw.words(name, 4) for name in ("opposites", "happenings", "events"))
    subjects = []
    for state, happening, event in zip(states, happenings, events, strict=True):
        who, phrase = happening.split(" | ") if draw.chance(0.5) else (scene["who"], event)
        acting = scene.subject(tense, "proposition", s=who, **_verb_forms(phrase))
        subjects.append(_opposite(scene, state) if draw.chance(0.45) else acting)
    return subjects


def _opposite(scene: Scene, entry: str, table: str = "opposite") -> Subject:
    return scene.subject(table, **dict(zip(("s", "quality", "contrary"), entry.split(" | "), strict=True)))


@_makes("state affixed saying")
def _states(scene: Scene) -> Sequence[Any]:
    saying = dict(zip(("said", "meant", "opposite"), scene.fields("understatements"), strict=True))
    return (
        _opposite(scene, scene.draw.word("opposites")),
        _opposite(scene, scene.draw.word("affixed"), "affixed"),
        scene.subject(**saying),
    )


@_makes("event second_event")
def _events(scene: Scene) -> Sequence[Any]:
    phrases = scene.draw.words("events", 2)
    return [scene.subject("past", "proposition", s=scene["who"], **_verb_forms(each)) for each in phrases]


@_makes("cause effect outcome")
def _chain(scene: Scene) -> Sequence[Any]:
    phrases, tense = [*scene.fields("causes"), scene.draw.word("events")], scene.draw.choice(_TENSES)
    return [
        scene.subject(tense, "proposition", s="<{who}|{he}>", **_verb_forms(each)) for each in phrases[:3]
    ]


@_makes("k m standing")
def _conditions(scene: Scene) -> Sequence[Any]:
    draw = scene.draw
    credentials = [
        scene.subject(
            "credential", what=what, bare=what.removeprefix("a ").removeprefix("an ").removeprefix("the ")
        )
        for what in draw.words("credentials", 2)
    ]
    duties = [scene.subject("duty", **_verb_forms(phrase)) for phrase in draw.words("duties", 2)]
    title = next(title for title in draw.words("standings", 2) if title != scene["role"])
    standing = scene.subject("standing", what=with_article(title), whats=plural(title))
    return *draw.sample([*credentials, *duties, standing], 2), standing


@_makes("g first_quality second_quality first_twin second_twin")
def _group(scene: Scene) -> Sequence[Any]:
    draw = scene.draw
    noun, where, both, phrase = scene.fields("groups")
    qualities = draw.shuffled(both.split(", "))
    twins = [f"the {ordinal} {noun}" for ordinal in draw.sample(vocabulary()["ordinals"][:3], 2)]
    states = [(f"the {noun}", quality) for quality in qualities] + [(twin, qualities[0]) for twin in twins]
    table = draw.choice(["group_state", "group_state", "group_event", "group_leave"])
    one = draw.choice([scene["who"], capital(draw.word("names")), f"the {draw.word('ordinals')} one"])
    if table == "group_leave":
        noun, where, phrase, one = scene["role"], f"at {scene['place']}", scene["phrases"][0], scene["who"]
    forms = {"noun": noun, "nouns": plural(noun), "a_noun": with_article(noun), "one": one}
    group = scene.subject(
        table, "group", where=where * draw.chance(0.6), quality=qualities[0], **forms, **_verb_forms(phrase)
    )
    return group, *(scene.subject("state", "proposition", s=s, quality=quality) for s, quality in states)


@_makes("first_kind second_kind")
def _kinds(scene: Scene) -> Sequence[Any]:
    kind, entry = scene.draw.entry("kinds")
    habits, members = (part.split(", ") for part in entry.split(" | "))
    forms = {"kind": kind, "kinds": plural(kind), **_verb_forms(scene.draw.choice(habits))}
    return [
        scene.subject("kind", members=plural(member), **forms) for member in scene.draw.sample(members, 2)
    ]


@_makes("v t")
def _degrees(scene: Scene) -> Sequence[Any]:
    draw = scene.draw
    scale = dict(zip(("s", "weak", "strong", "contrary"), scene.fields("scales"), strict=True))
    verb, nouns = scene.fields("quotas")
    limit = draw.choice(
        [draw.randint(2, 12), draw.randint(2, 12), draw.randint(5, 60), 10 * draw.randint(1, 50)]
    )
    below, above = (
        limit + sign * draw.choice([1, 1, 1, min(2, limit - 1), draw.randint(1, limit - 1)])
        for sign in (-1, 1)
    )
    spelt = vocabulary()["spelt"] if draw.chance(0.4) else []
    amounts = {
        name: spelt[number] if number < len(spelt) and draw.chance(0.9) else str(number)
        for name, number in {"below": below, "limit": limit, "above": above}.items()
    }
    past, passive, _ = inflections(verb)
    verbs = {"verb": verb, "verbs": plural(verb), "past": past, "passive": passive, "gerund": gerund(verb)}
    return scene.subject("scale", **scale), scene.subject("quota", nouns=nouns, **verbs, **amounts)


@_makes("clock")
def _times(scene: Scene) -> Sequence[Any]:
    draw = scene.draw
    step = draw.choice([1, 5, 15, 30, 60, 60])
    limit = 60 * draw.randint(6, 21) + draw.choice([0, 0, 15, 30, 45])
    minutes = {"below": limit - step, "limit": limit, "above": limit + step}
    return [scene.subject(**{name: f"{at // 60}:{at % 60:02}" for name, at in minutes.items()})]
