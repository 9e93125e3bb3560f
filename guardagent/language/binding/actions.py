"""Pairs each verb with its objects, and binds the pair for every tool that the verb covers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import TypeVar

from guardagent.kinds.path import Paths
from guardagent.kinds.shell import ShellWords
from guardagent.language import lexicon
from guardagent.language.binding import nouns, objects, places, restrictors
from guardagent.language.binding.acts import FORMS, Act, as_thing, objects_of
from guardagent.language.binding.context import Absent, Context, Notes
from guardagent.language.binding.reading import Noun, Reading
from guardagent.language.binding.verbs import tools_of
from guardagent.language.phrase import Phrase, wrapped
from guardagent.language.tokens import Misparse, Refusal, respelled
from guardagent.logic import formula as f

_T = TypeVar("_T")


@dataclass(frozen=True)
class Target:
    """The calls of one tool that an act speaks of."""

    context: Context
    picks: "list[objects.Picked]"

    @property
    def whole(self) -> f.Formula:
        return f.any_of(pick.whole for pick in self.picks)


def acts_of(listed: Phrase, context: Context, forms: Sequence[str] = FORMS) -> list[Act]:
    """In "read or write `.env`" both verbs take the object; in "deploy or delete files" the first cannot."""
    links, verbs = listed.all("conjunction"), [action.one("verb") for action in listed.items]
    is_advice = links and links[-1].words == (",",)  # as in "never run `pip`, use `uv`"
    if is_advice or not verbs[0].find(*forms) or len({verb.one(*FORMS).kind for verb in verbs}) > 1:
        raise Misparse(verbs[-1].tokens)
    acts: list[Act] = []
    for action in reversed(listed.items):
        act = Act(action.one("verb"), action.find("objects"), action.find("recipient"))
        if act.objects is None and acts and acts[0].objects is not None:
            shared = replace(acts[0], verb=act.verb)
            act = shared if _binds(shared, context) else act
        acts.insert(0, act)
    return acts


def _binds(act: Act, context: Context) -> bool:
    try:
        return bool(targets(act, replace(context, notes=Notes(words=context.notes.words))))
    except Refusal:
        return False


def with_flags_apart(act: Act, context: Context) -> list[Act]:
    """In "never delete databases or skip tests", the last words are a flag of another verb's tool."""
    if act.verb is None or act.objects is None or len(act.items) < 2:
        return [act]
    everywhere = replace(context, peers=tuple(context.vocabulary.tools), prohibits=True)
    verb, tools = tools_of(act, context.vocabulary)
    own = replace(context, verb=verb, peers=tools)

    def is_apart(item: Phrase) -> bool:
        head = item.find("thing")
        if (
            head is None
            or not nouns.is_quality(head.noun[:1], everywhere)
            or nouns.is_quality(head.noun[:1], own)
        ):
            return False
        alone = Act(None, wrapped("objects", item))
        return (
            _binds(alone, everywhere) and not nouns.analyse(head, replace(everywhere, tool=tools[0])).things
        )

    apart = list(filter(is_apart, act.items[1:]))
    # In "never give peanuts or sugar", sugar is an object too, though some tool has such a flag.
    gone = [
        item
        for item in apart
        if "_" in item.word or not _binds(replace(act, objects=wrapped("objects", item)), everywhere)
    ]
    parts = act.objects.parts
    kept = [part for part, after in zip_longest(parts, parts[1:]) if part not in gone and after not in gone]
    rest = replace(act, objects=act.objects.with_parts(kept)) if gone else act
    return [rest, *(Act(None, wrapped("objects", item)) for item in apart)]


def nominal_acts(things: Phrase) -> list[Act]:
    """ "Authentication" or `authenticate`, where a verb would stand."""
    if any(
        part.kind != "thing" or (part.word.endswith("ing") and len(part.tokens) > 1) for part in things.items
    ):
        raise Misparse(things.tokens)
    return [Act(None, objects_of(part)) for part in things.items]


def _narrowed(act: Act, context: Context) -> frozenset[str] | None:
    """The tools that the objects name; None if one of them could be any tool's."""
    named = [nouns.analyse(head, replace(context, tool=context.peers[0])).tools for head in act.heads]
    if not named or len(named) < len(act.items) or None in named:
        return None
    return frozenset(tool for tools in named for tool in tools or ())


def names_tools(act: Act, context: Context) -> bool:
    every_tool = tuple(context.vocabulary.tools)
    outside = Context(context.vocabulary, context.notes, peers=every_tool, positive=context.positive)
    return _narrowed(act, outside) is not None


def targets(act: Act, context: Context, through_shell: bool = False) -> dict[str, Target]:
    verb, tools = tools_of(act, context.vocabulary)
    context = replace(context, verb=verb, peers=tools)
    narrowed = _narrowed(act, context) if tools else None
    bound = for_each_tool(
        [tool for tool in tools if narrowed is None or tool in narrowed],
        context,
        lambda inner: _target(act, inner),
    )
    found = {
        tool: target for tool, target in bound.items() if any(pick.scope != f.FALSE for pick in target.picks)
    }
    if not found:
        hint = "name a tool, or use the words of its name"
        raise Refusal(f"'{act.phrase.text}' fits none of the tools", act.phrase.tokens, hint)
    if through_shell and any(_looks_for(Paths, pick) for target in found.values() for pick in target.picks):
        found |= dict(_shell_targets(act, context, tuple(found)))
    peers = tuple(found)
    return {
        tool: replace(target, context=replace(target.context, peers=peers)) for tool, target in found.items()
    }


def _looks_for(pattern: type, pick: "objects.Picked") -> bool:
    return any(
        isinstance(node, f.Matches) and isinstance(node.pattern, pattern) for node in f.walk(pick.scope)
    )


def _shell_targets(act: Act, context: Context, covered: Sequence[str]) -> Iterator[tuple[str, Target]]:
    """A path prohibition also covers the shell commands that name the path."""

    for tool, arguments in context.vocabulary.arguments.items():
        if tool not in covered and any(each.kind == "shell" for each in arguments):
            try:
                target = _target(act, replace(context, tool=tool, through_shell=True))
            except Refusal:
                continue
            if picks := [pick for pick in target.picks if _looks_for(ShellWords, pick)]:
                yield tool, Target(target.context, picks)


def _target(act: Act, context: Context) -> Target:
    shared = [restrictors.manner(adverb, context) for adverb in _adverbs(act)]
    if act.recipient is not None:
        shared.append(_recipient(act, act.recipient, context))
    picks = [
        replace(pick, scope=f.all_of([*shared, pick.scope])) for pick in objects.picked(act.objects, context)
    ]
    topic = nouns.analyse(act.heads[-1], context).topic if act.heads else ()
    return Target(replace(context, topic=topic or context.topic), picks)


def _adverbs(act: Act) -> list[Phrase]:
    """Those before the verb, and the "force" of "force-push"."""
    if act.verb is None:
        return []
    token = act.verb.one(*FORMS).tokens[0]
    prefix = token.word.rpartition("-")[0]
    return act.verb.all("MANNER") + [Phrase("MANNER", (), tuple(respelled(token, prefix)))] * bool(prefix)


def _recipient(act: Act, recipient: Phrase, context: Context) -> f.Formula:
    """ "The child" in "give the child peanuts", but not "customer" in "send customer files"."""
    last = recipient.parts[-1]
    is_a_modifier = len(recipient.tokens) == 1 and last.kind != "PRONOUN" and not lexicon.is_plural(last.word)
    if (
        context.verb not in lexicon.DATIVE_VERBS
        or is_a_modifier
        or not (act.heads or act.restrictors("size"))
    ):
        raise Misparse(recipient.tokens)
    person = last if last.kind == "PRONOUN" else as_thing(recipient)
    return places.place("to", wrapped("things", person), Reading(Noun(), context, has_content=True))


def for_each_tool(tools: Sequence[str], context: Context, bind: Callable[[Context], _T]) -> dict[str, _T]:
    """Binds for each tool. Those that lack what the words need drop out, unless that would be all of them."""
    found, absences = {}, []
    for tool in tools:
        try:
            found[tool] = bind(replace(context, tool=tool))
        except Absent as absence:
            if absence.strict and context.names_its_tools:
                raise
            absences.append(absence)
    if absences and not found:
        raise absences[0]
    return found
