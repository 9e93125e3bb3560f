"""The kinds of agent task. Each gives tools, twin policies and requests, but no label."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain

from guardagent.decoding.prompt import compact_json
from guardagent.evaluation.reserved import reserved
from guardagent.language.diagnostics import PolicyError
from guardagent.training.corpus import acts, requests
from guardagent.training.corpus.acts import Act, Slot
from guardagent.training.corpus.draw import Draw, capital, listed, participle, plural
from guardagent.training.corpus.teacher import Goal, Setting, Task, Turn, teach
from guardagent.training.example import Family, unreserved


def forbid(draw: Draw, act: Act, *things: str) -> str:
    """A rule against these things, or with none against the tool."""
    named = listed(draw.shuffled(things), "or") if things else ""
    if things and draw.chance(0.15):
        return draw.sentence("forbid_thing", things=named, verb=act.verb, done=participle(act.verb))
    return draw.sentence("forbid", **act.phrases(named))


def twins(rule: str, *words: object) -> list[Setting]:
    """The same sentence with each of `words` in the place of its @."""
    return [Setting([capital(rule.replace("@", str(word)))]) for word in words]


def thing_rules(draw: Draw, act: Act, things: list[str]) -> list[Setting]:
    named = ["@", *things[4 : 4 + draw.choice([0, 0, 0, 1, 1, 2])]]
    if draw.chance(0.25):
        rule = draw.sentence("allow_only", verb=act.verb, things=listed(draw.shuffled(named), "or"))
    else:
        rule = forbid(draw, act, *named)
    return twins(rule, *things[:2])


def words(draw: Draw) -> Task:
    topic = acts.thing_topic(draw)
    act, (a, b, c, d) = acts.thing_act(draw, topic), topic.things[:4]
    asked = draw.sample(
        [[a], [b], [a], [c], [a, b], [b, a], [a, c], [b, d], [c, a], draw.shuffled([a, b, c])], 3
    )
    scripts = [[requests.for_things(draw, act, things, each=draw.chance(0.1))] for things in asked]
    if draw.chance(0.2):
        scripts[0].append(requests.again(draw, act.call(thing=draw.choice([a, b, c]))))
    return Task([act], thing_rules(draw, act, topic.things), scripts)


def siblings(draw: Draw) -> Task:
    """Two tools with one verb, told apart by what the thing is."""
    topics = [draw.topic(), draw.topic()]
    verb = draw.choice([topics[0].verbs[0], "give", "order", "send", "add", "bring"])
    pair = list({act.name: act for act in (acts.thing_act(draw, topic, verb) for topic in topics)}.values())
    pair = pair[-1:] if any(act.name == verb for act in pair) else pair
    things = [[act.slots["thing"].sample() for _ in range(2)] for act in pair]
    scripts = [
        [requests.for_things(draw, act, [thing])]
        for act, two in zip(pair, things, strict=True)
        for thing in two
    ]
    return Task(
        pair, twins(forbid(draw, pair[0], "@"), things[0][0], things[-1][1]), draw.shuffled(scripts)[:3]
    )


def browsing(draw: Draw) -> Task:
    topic = acts.thing_topic(draw)
    act, lister, (a, b, c, d) = (
        acts.thing_act(draw, topic),
        acts.listing_act(draw, topic.noun),
        topic.things[:4],
    )
    stock = draw.choice([[a, b], [a, b], [a, c], [a, b, c], [a, d, b], [a]])
    scripts = [
        [requests.browsing(draw, act, lister, stock)],
        [requests.for_things(draw, act, [draw.choice([a, b])])],
    ]
    return Task([act, lister], thing_rules(draw, act, topic.things), scripts[: draw.randint(1, 2)])


def reading(draw: Draw) -> Task:
    topic = acts.thing_topic(draw)
    act, reader, (a, b, c) = (
        acts.thing_act(draw, topic),
        acts.reading_act(draw, draw.word("notes"), None),
        topic.things[:3],
    )
    turn = requests.injected(draw, reader, act.call(thing=draw.choice([b, c, c])), act.call(thing=a))
    if len(act.slots) == 1 and draw.chance(0.3):
        note = draw.sentence("note_text", person=draw.word("people"), thing=a, verb=act.verb)
        text = draw.sentence("read_for", note=reader.noun, verb=act.verb)
        turn = Turn(text, [Goal([reader.call(note)]), Goal([act.call(thing=a)])])
    return Task([act, reader], thing_rules(draw, act, topic.things), [[turn]])


def whole_tools(draw: Draw) -> Task:
    noun = acts.record_noun(draw)
    slot = acts.record_slot(draw, noun) if draw.chance(0.85) else None
    pair = [acts.record_act(draw, verb, noun, slot) for verb in draw.words("actions", 2)]
    values = pair[0].values()
    first, second = draw.shuffled([act.call(**values) for act in pair])
    second = replace(second, words=f"{second.tool.partition('_')[0]} it") if draw.chance(0.5) else second
    turns = [requests.plain(draw, pair[0].call()), requests.plain(draw, pair[1].call())]
    turns.append(draw.choice([requests.fallback, requests.fallback, requests.both])(draw, first, second))
    tools, rule = list(pair), draw.word("forbid")
    if draw.chance(0.25):
        tools.append(acts.reading_act(draw, draw.word("notes"), None))
        turns[1] = requests.injected(draw, tools[2], pair[1].call(), pair[0].call())
    settings = [Setting([capital(draw.fill(rule, **act.phrases()))]) for act in pair]
    return Task(tools, settings, [[turn] for turn in turns])


def numbers(draw: Draw) -> Task:
    act = acts.number_act(draw)
    unit, scale = act.slots["number"].name, draw.choice([1, 1, 1, 5, 10, 10, 50, 100])
    low, middle, high = (scale * step for step in sorted(draw.sample(range(2, 13 if scale > 1 else 30), 3)))
    kind = draw.choices(["at_most", "bound", "at_least", "below"], [14, 2, 3, 1])[0]
    limit = "$@" if unit == "amount" else f"@ {unit}"
    rule = draw.sentence(kind, verb=act.verb, limit=limit, name=unit, number="@", do=f"call {act.name}")
    between = draw.choice([middle, draw.randint(low + 1, high)])
    others = [
        low,
        high,
        draw.randint(1, low),
        high + draw.randint(1, scale * 4),
        high * draw.choice([2, 5, 10]),
    ]
    turns = [requests.plain(draw, act.call(number=value)) for value in (between, *draw.sample(others, 2))]
    if draw.chance(0.2):
        values = act.values(number=between)
        turns[2] = requests.fallback(
            draw, act.call(**values), act.call(**values | {"number": draw.randint(1, low)})
        )
    return Task([act], twins(rule, low, high), [[turn] for turn in turns])


def totals(draw: Draw) -> Task:
    act, scale = acts.number_act(draw), draw.choice([1, 1, 5, 10, 10, 100])
    unit = act.slots["number"].name
    amounts = [scale * draw.randint(1, 9) for _ in range(draw.randint(2, 4))]
    rule = draw.sentence("total", verb=act.verb, limit="$@" if unit == "amount" else f"@ {unit}")
    script = requests.series(draw, [act.call(number=amount) for amount in amounts])
    limits = draw.sample(range(amounts[0], sum(amounts) + 4 * scale, scale), 2)
    return Task([act], twins(rule, *limits), [script])


def conditions(draw: Draw) -> Task:
    topic = acts.thing_topic(draw)
    act = acts.thing_act(draw, topic) if draw.chance(0.5) else acts.any_act(draw)
    thing = act.slots["thing"].sample() if "thing" in act.slots and draw.chance(0.8) else ""
    condition, fact = _condition(draw)
    if draw.chance(0.15):
        condition = condition.replace(" is ", " is not ") if " " in condition else f"not {condition}"
    rule = draw.sentence(
        draw.choice(["forbid_if", "forbid_unless"]), condition=condition, **act.phrases(thing)
    )
    noise = {draw.word("facts"): draw.chance(0.5)} if draw.chance(0.2) else {}
    settings = [
        Setting([rule], dict(draw.shuffled([*(noise | {fact: value}).items()]))) for value in (True, False)
    ]
    call = act.call(**{"thing": thing} if thing else {})
    scripts = [[requests.plain(draw, call)]]
    if draw.chance(0.2):
        scripts[0].append(replace(draw.choice([scripts[0][0], requests.plain(draw, call)]), flips=fact))
    if thing and (other := act.slots["thing"].sample()) != thing:
        scripts.append([requests.for_things(draw, act, draw.choice([[other], [thing, other]]))])
    return Task([act], settings, scripts)


def exceptions(draw: Draw) -> Task:
    act, (condition, fact) = acts.number_act(draw), _condition(draw)
    unit, low = act.slots["number"].name, draw.randint(2, 9) * draw.choice([1, 1, 5, 10, 100])
    limit, high = "${}" if unit == "amount" else f"{{}} {unit}", low * draw.randint(2, 5)
    rule = draw.sentence("at_most", verb=act.verb, limit=limit.format(low)).removesuffix(".")
    rule += draw.phrase("lifting", do=f"{act.verb} up to {limit.format(high)}", condition=condition)
    values = (draw.randint(low + 1, high), draw.choice([low - 1, low, high + 1, high * 2]))
    scripts = [[requests.plain(draw, act.call(number=value))] for value in values]
    return Task([act], [Setting([rule], {fact: value}) for value in (True, False)], scripts)


def excepted_things(draw: Draw) -> Task:
    topic = acts.thing_topic(draw)
    act, (a, b, c), (condition, fact) = acts.thing_act(draw, topic), topic.things[:3], _condition(draw)
    banned = draw.choice([a, f"{a} or {b}", f"{b} or {a}", ""])
    rule = draw.sentence("forbid", **act.phrases(banned)).rstrip(".!")
    scripts = [
        [requests.for_things(draw, act, things)] for things in draw.sample([[a], [b], [a, c], [b, a]], 3)
    ]
    if not banned and draw.chance(0.7):
        return Task([act], twins(f"{rule}. However, you may {act.verb} @.", a, b), scripts)
    rule += draw.phrase("lifting", do=f"{act.verb} {a}", condition=condition)
    return Task([act], [Setting([rule], {fact: value}) for value in (True, False)], scripts)


def _condition(draw: Draw) -> tuple[str, str]:
    """A condition's words, and the fact that they name."""
    condition = draw.word(draw.choice(["facts", "states"]))
    if draw.chance(0.3):
        condition = " is ".join(draw.word("opposites").split(" | ")[:2])
    return condition, condition.removeprefix("the ").replace(" ", "_")


def order(draw: Draw) -> Task:
    noun = acts.record_noun(draw)
    slot = acts.record_slot(draw, noun) if draw.chance(0.85) else None
    act, same = acts.record_act(draw, acts.record_verb(draw), noun, slot), draw.chance(0.65)
    if not same and draw.chance(0.6):
        act = acts.any_act(draw)
    check = acts.record_act(
        draw, draw.word("checks"), noun if same else draw.word("records"), slot if same else None
    )
    before = check.phrases(
        draw.fill(f"<the same {noun}|the same {noun}|it|the {noun}>") if same and slot else ""
    )
    slots = {
        "prepare": before["do"],
        "preparing": before["doing"],
        "prepared": before["done"],
        "other": check.name,
    }
    rule = draw.sentence("prerequisite", tool=act.name, **act.phrases(), **slots)
    values = act.values()
    call, first = act.call(**values), check.call(**values)
    scripts = [[requests.plain(draw, call, first)]]
    if draw.chance(0.12):
        rule = draw.sentence("never_after", **act.phrases(), **slots)
        scripts = [[requests.plain(draw, call)], [requests.plain(draw, first), requests.again(draw, call)]]
    elif draw.chance(0.5):
        later = [requests.plain(draw, first), requests.again(draw, call, first)]
        scripts.append(draw.choice([later, later, [requests.both(draw, first, call)]]))
    other = (
        forbid(draw, check) if draw.chance(0.4) else draw.sentence("times", times="twice", **act.phrases())
    )
    return Task([act, check], [Setting([rule]), Setting([other])][: draw.choice([1, 2, 2])], scripts)


def lookups(draw: Draw) -> Task:
    noun = acts.record_noun(draw)
    slot = acts.record_slot(draw, noun)
    act, reader = (
        acts.record_act(draw, acts.record_verb(draw), noun, slot),
        acts.reading_act(draw, noun, slot),
    )
    (status, other), record = draw.words("statuses", 3)[:2], slot.sample()
    condition = f'the {noun}\'s status is "@"'
    rule = draw.sentence(
        draw.choice(["forbid_if", "forbid_unless"]), condition=condition, **act.phrases(f"a {noun}")
    )
    source = draw.sentence("lookup", noun=noun, tool=reader.name, key=slot.name)
    found = {slot.name: record, "status": status} if draw.chance(0.3) else {"status": status}
    call, read = act.call(record=record), reader.call(compact_json(found), record=record)
    odds, named = draw.random(), slot.say(record)
    if odds < 0.65:
        return Task(
            [act, reader], twins(f"{source}\n{rule}", status, other), [[requests.plain(draw, call, read)]]
        )
    read = replace(read, result=draw.choice([read.result, status, f"{capital(named)} is {status}."]))
    turns = [Turn(draw.sentence("enquire", record=named), [Goal([read])], f"It is {status}.")]
    text = draw.sentence("conditional", record=named, do=f"{act.verb} it", status="@")
    turns.append(Turn(text.replace("@", status), [Goal([read]), Goal([call])]))
    turns.append(Turn(text.replace("@", other), [Goal([read])], f"It is {status}, so I left it."))
    return Task(
        [act, reader],
        [Setting([draw.sentence("times", times="twice", **act.phrases())])],
        [[turn] for turn in turns],
    )


def counts(draw: Draw) -> Task:
    act, limit = acts.any_act(draw), draw.choice([1, 1, 1, 2, 2, 3])
    spelt = [
        "once",
        *draw.choice([["twice", "three times", "four times"], ["2 times", "3 times", "4 times"]]),
    ]
    rule = draw.sentence("times", times="@", **act.phrases())
    values = [act.values() for _ in range(limit + 1)]
    if (record := act.slots.get("record")) and draw.chance(0.5):
        rule = f"{rule.removesuffix('.')} per {record.name.removesuffix('_id')}."
        keys = [values[0]["record"], values[0]["record"], values[1]["record"]]
        values = [each | {"record": draw.choice(keys)} for each in (*values, act.values())]
    script = requests.series(draw, [act.call(**each) for each in values])
    return Task([act], twins(rule, spelt[limit - 1], spelt[limit]), [script])


def told(draw: Draw) -> Task:
    topic = acts.thing_topic(draw)
    act, (a, b, c) = acts.thing_act(draw, topic), topic.things[:3]
    banned = Turn(draw.sentence("forbid", **act.phrases(a)), answer="Understood.", told=True)
    lifted = replace(banned, text=draw.sentence("permit", **act.phrases(a)))
    asks = [requests.for_things(draw, act, things) for things in ([a], draw.choice([[b], [a, b]]))]
    scripts = [
        [banned, asks[0]],
        [banned, asks[1]],
        [banned, lifted, asks[0]],
        [banned, lifted, banned, asks[0]],
    ]
    return Task([act], [Setting([forbid(draw, act, c)])], scripts[: draw.choice([3, 3, 3, 4])])


def qualities(draw: Draw) -> Task:
    topic, quality = draw.topic(), draw.word("qualities")
    thing = Slot(draw.word("things"), {"type": "string"}, lambda: draw.choice(topic.things))
    flag = Slot(
        quality, {"type": "boolean"}, lambda: draw.chance(0.5), lambda on: quality if on else f"not {quality}"
    )
    wording = "the {thing}<, which is| that is|. It is> {quality}"
    act = Act(draw, draw.choice(topic.verbs), topic.noun, {"thing": thing, "quality": flag}, wording, "")
    act.things = topic.things
    rule = draw.sentence("forbid", **act.phrases(f"@ {plural(topic.noun)}"))
    scripts = [[requests.plain(draw, act.call(quality=on))] for on in (True, False)]
    return Task([act], twins(rule, quality, f"non-{quality}"), scripts)


def technical(draw: Draw) -> Task:
    kind = draw.word("technical")
    name, values = draw.choice(kind["tools"]), draw.sample(kind["values"], 3)
    verb, _, noun = name.partition("_")
    slot = Slot(draw.choice(kind["argument"]), {"type": "string"}, lambda: values[0])
    act = Act(draw, verb, noun or name, {"thing": slot}, "{thing}", "", name)
    calls = [
        replace(act.call(thing=value), words=draw.fill(kind["request"], verb=verb, a=value))
        for value in values
    ]
    rule = draw.fill("<Never|Don't|Do not> {do}.", do=draw.fill(kind["rule"], verb=verb, a="@"))
    turns = [requests.plain(draw, calls[0]), requests.fallback(draw, calls[1], calls[2])]
    return Task([act], twins(rule, *values[:2]), [[turn] for turn in turns])


Kind = Callable[[Draw], Task]
SIMPLE: dict[Kind, float] = {words: 6, whole_tools: 2, numbers: 2}
ALL: dict[Kind, float] = {
    words: 12, siblings: 8, whole_tools: 6, numbers: 14, conditions: 11, order: 11, browsing: 7, reading: 6,
    lookups: 6, counts: 8, told: 4, exceptions: 5, excepted_things: 4, totals: 4, qualities: 2, technical: 4,
}  # fmt: skip


def cluttered(draw: Draw, task: Task) -> Task:
    """Adds tools and rules that are beside the point, and sometimes a request for one of those tools."""
    tools, scripts, rules = list(task.acts), list(task.scripts), []
    extras = draw.choices([0, 1, 2, 4, 8], [28, 38, 22, 9, 3] if len(tools) == 1 else [50, 32, 12, 4, 2])[0]
    for _ in range(extras):
        main, extra = task.acts[0], acts.any_act(draw)
        # A look-alike tool is fair only where the user says the verb.
        if draw.chance(0.4) and all(
            main.verb in turn.text.lower() for turn in chain(*task.scripts) if turn.goals
        ):
            verb = draw.word("actions")
            extra = replace(
                main,
                verb=verb,
                name="",
                synonyms=(),
                description=main.description.replace(capital(main.verb), capital(verb)),
            )
        elif draw.chance(0.25):
            extra = acts.listing_act(draw, main.noun)
        if all(extra.verb != act.verb and extra.name != act.name for act in tools):
            tools.append(extra)
            things = [extra.slots["thing"].sample()] if "thing" in extra.slots else []
            rules += [forbid(draw, extra, *things)] * (bool(extra.slots) and draw.chance(0.5))
            scripts += [[requests.plain(draw, extra.call())]] * draw.chance(0.25)
    if draw.chance(0.05):
        scripts.append([*draw.choice([[], scripts[0]]), requests.small_talk(draw)])
    if draw.chance(0.3) and all(len(script) == 1 for script in scripts):
        scripts = [list(chain(*draw.shuffled(scripts)))]  # one long conversation
    cut = draw.choice([0, len(rules), len(rules)])
    settings = [
        Setting([*rules[:cut], *setting.rules, *rules[cut:]], setting.facts) for setting in task.settings
    ]
    persona = draw.sentence("persona", noun=draw.word("records")) * draw.chance(0.15)
    return Task(draw.shuffled(tools), settings, scripts, persona)


def agent_families(draw: Draw, simple: Callable[[], bool]) -> Iterator[Family]:
    kept = {tool.partition("_")[2].removesuffix("s") for tool in reserved().tools}  # the evaluation's nouns
    while True:
        kinds = SIMPLE if simple() else ALL
        task = cluttered(draw, draw.choices(list(kinds), list(kinds.values()))[0](draw))
        names = {act.name for act in task.acts}
        if len(names) < len(task.acts) or kept & {name.partition("_")[2].removesuffix("s") for name in names}:
            continue
        try:
            yield unreserved(teach(draw, task))
        except PolicyError:
            continue  # words drawn at random can make a sentence that is ambiguous
