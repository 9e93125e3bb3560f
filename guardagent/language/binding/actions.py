"""Binds verbs to tools, and pairs each with its objects."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from guardagent.kinds.inflection import split_name
from guardagent.kinds.shell import ShellWords
from guardagent.language import lexicon
from guardagent.language.binding import nouns, objects, places
from guardagent.language.binding.context import Absent, Context
from guardagent.language.binding.objects import Picked
from guardagent.language.phrase import Phrase, wrapped
from guardagent.language.tokens import Misparse, Refusal
from guardagent.language.vocabulary import stems_of, unknown
from guardagent.logic import formula as f

FORMS = ("VERB", "GERUND", "PARTICIPLE", "THIRD_PERSON")
_FILE_VERBS = frozenset(("read", "write", "edit", "modify", "delete", "open", "access", "touch"))
_T = TypeVar("_T")


@dataclass(frozen=True)
class Act:
    """One verb with its objects. With no verb it covers every tool."""

    verb: Phrase | None
    objects: Phrase | None
    recipient: Phrase | None = None

    def restrictors(self, *kinds: str) -> list[Phrase]:
        return (
            [part for each in self.objects.all("object") for part in each.all(*kinds)] if self.objects else []
        )

    @property
    def heads(self) -> list[Phrase]:
        return self.restrictors(*objects.HEADS)

    @property
    def words(self) -> set[str]:
        """The adverbs around the verb, such as "successfully"."""
        return {*(self.verb.words if self.verb else ()), *(each.word for each in self.restrictors("manner"))}


@dataclass(frozen=True)
class Target:
    """The calls of one tool that an act speaks of."""

    context: Context
    picks: list[Picked]

    @property
    def whole(self) -> f.Formula:
        return f.any_of(pick.whole for pick in self.picks)


def acts_of(actions: Phrase, context: Context, forms: Sequence[str] = FORMS) -> list[Act]:
    """In "read or write `.env`" both verbs take the object; in "deploy or delete files" the first cannot."""
    acts: list[Act] = []
    if (links := actions.all("conjunction")) and links[-1].words == (",",):
        raise Misparse(actions.parts[-1].tokens)  # in "never run `pip`, use `uv`" the second is advice
    for action in reversed(actions.all("action")):
        verb = action.one("verb")
        if not verb.find(*forms) or (
            acts and acts[0].verb and verb.one(*FORMS).kind != acts[0].verb.one(*FORMS).kind
        ):
            raise Misparse(verb.tokens)
        act = Act(verb, action.find("objects"), action.find("recipient"))
        if act.objects is None and acts and acts[0].objects is not None:
            shared = replace(acts[0], verb=verb)
            act = shared if _binds(shared, context) else act
        acts.insert(0, act)
    return acts


def _binds(act: Act, context: Context) -> bool:
    try:
        return bool(targets(act, replace(context, notes=type(context.notes)())))
    except Refusal:
        return False


def nominal_acts(things: Phrase) -> list[Act]:
    """ "Authentication" or `authenticate`, where a verb would stand."""
    parts = things.but("conjunction", "PAIRING")
    if any(part.kind != "thing" or (part.word.endswith("ing") and len(part.tokens) > 1) for part in parts):
        raise Misparse(things.tokens)
    return [Act(None, wrapped("objects", wrapped("object", part))) for part in parts]


def _tools_of(act: Act, context: Context) -> tuple[str, tuple[str, ...]]:
    vocabulary = context.vocabulary
    if act.verb is None:
        return "", tuple(vocabulary.tools)
    token = act.verb.one(*FORMS).tokens[0]
    if "_" in token.word and (name := vocabulary.tool_named(token)):
        return name, (name,)
    verb = vocabulary.verb_of(token.word.rpartition("-")[2]) or token.word
    own = vocabulary.verbs.get(verb, ())
    if verb in vocabulary.defined_verbs:
        return verb, own
    heads = {word for head in act.heads for word in stems_of(head.tokens)} if act.objects else set()
    marks = any(
        " ".join(stems_of(head.one("noun").tokens)) in lexicon.PUNCTUATION
        or "word" in stems_of(head.tokens)
        or "phrase" in stems_of(head.tokens)
        for head in act.heads
        if head.kind == "thing"
    )
    in_reply = any(
        word in ("reply", "response", "answer")
        for place in act.restrictors("place")
        for word in stems_of(place.tokens)
    )
    if verb in ("use", "include") and (marks or in_reply) and not own or (verb == "use" and marks):
        return "say", (f.REPLY,)
    if verb in lexicon.CALL_VERBS and (heads or act.restrictors("exception") or not own):
        return verb, tuple(vocabulary.tools)
    if verb in lexicon.SUPPORT_VERBS and act.heads and all(head.kind == "thing" for head in act.heads):
        heads_ = [head.one("noun").words[-1] for head in act.heads]
        named = [vocabulary.verbs.get(vocabulary.action_named(noun) or "", ()) for noun in heads_]
        if all(named) and not any(
            lexicon.stem(noun) in vocabulary.tool_words[tool] for noun in heads_ for tool in own
        ):
            return "", tuple(dict.fromkeys(tool for tools in named for tool in tools))
    if not own and verb in lexicon.SPEECH_VERBS:
        return verb, (f.REPLY,)
    if not own and verb in lexicon.DISCLOSURE_VERBS:
        return verb, (*vocabulary.tools, f.REPLY)
    if not own and verb in ("access", "include") and act.objects:
        return verb, tuple(vocabulary.tools)
    if not own:
        hint = f"use a verb from a tool's name, or define it: 'To {lexicon.stem(verb)} means TOOL or TOOL.'"
        raise unknown("is the action of no tool", [token], vocabulary.verbs, hint)
    return verb, _with_particle(act, own)


def _with_particle(act: Act, tools: tuple[str, ...]) -> tuple[str, ...]:
    """ "Turn off" is turn_off_light and not turn_on_light."""
    assert act.verb is not None
    particles = act.verb.all("PARTICLE") + [
        part for each in act.restrictors("manner") for part in each.all("PARTICLE")
    ]
    for particle in particles:
        tools = tuple(
            name
            for name in tools
            if any(
                word == particle.word
                or (
                    word.endswith(particle.word)
                    and word in ("lookup", "login", "logout", "checkout", "shutdown", "rollback")
                )
                for word in split_name(name)
            )
        )
        if not tools:
            raise Refusal(
                f"'{act.verb.text}' is the action of no tool",
                act.verb.tokens,
                f"leave out '{particle.text}', or name the tool",
            )
    return tools


def targets(act: Act, context: Context, through_shell: bool = False) -> dict[str, Target]:
    verb, tools = _tools_of(act, context)
    context = replace(context, verb=verb, peers=tools)
    named = [nouns.analyse(head, replace(context, tool=tools[0])).tools for head in act.heads]
    if act.objects is not None and len(named) == len(act.objects.all("object")) and None not in named:
        tools = tuple(tool for tool in tools if any(tool in each for each in named if each))
    found = for_each_tool(tools, context, lambda inner: _target(act, inner))
    found = {
        tool: target for tool, target in found.items() if any(pick.scope != f.FALSE for pick in target.picks)
    }
    if not found:
        where = act.objects or act.verb
        assert where is not None
        raise Refusal(
            f"'{where.text}' fits none of the tools",
            where.tokens,
            "name a tool, or use the words of its name",
        )
    if through_shell and any(each.kind == "path" for each in context.peer_arguments):
        found |= dict(_shell_targets(act, context, found))
    peers = tuple(found)
    return {
        tool: replace(target, context=replace(target.context, peers=peers)) for tool, target in found.items()
    }


def _shell_targets(act: Act, context: Context, found: dict[str, Target]) -> Iterator[tuple[str, Target]]:
    """A path prohibition also covers the shell commands that name the path."""
    for tool, arguments in context.vocabulary.arguments.items():
        if tool not in found and any(each.kind == "shell" for each in arguments):
            try:
                target = _target(act, replace(context, tool=tool, through_shell=True))
            except Refusal:
                continue
            picks = [
                pick
                for pick in target.picks
                if any(
                    isinstance(node, f.Matches) and isinstance(node.pattern, ShellWords)
                    for node in f.walk(pick.scope)
                )
            ]
            if picks:
                yield tool, Target(target.context, picks)


def _target(act: Act, context: Context) -> Target:
    shared = []
    if act.verb is not None:
        prefix = act.verb.one(*FORMS).tokens[0].word.rpartition("-")[0]
        adverbs = act.verb.all("MANNER")
        if prefix:
            adverbs.append(
                Phrase("MANNER", (), (replace(act.verb.one(*FORMS).tokens[0], text=prefix, word=prefix),))
            )
        shared = [objects.manner(adverb, context) for adverb in adverbs]
    if act.recipient is not None:
        if (
            context.verb not in lexicon.DATIVE_VERBS
            or act.objects is None
            or (
                len(act.recipient.tokens) == 1
                and not act.recipient.find("PRONOUN")
                and not lexicon.is_plural(act.recipient.word)
            )
        ):
            raise Misparse(act.recipient.tokens)
        if not act.heads and not act.restrictors("size"):
            raise Misparse(act.recipient.tokens)
        last = act.recipient.parts[-1]
        person = (
            last
            if last.kind == "PRONOUN"
            else Phrase("thing", (wrapped("noun", last),), act.recipient.tokens)
        )
        shared.append(
            places.place(
                "to", wrapped("things", person), objects.Reading(nouns.Noun(), context, has_content=True)
            )
        )
    picks = objects.picked(act.objects, context)
    topic = next((nouns.analyse(head, context).topic for head in act.heads[-1:]), ())
    return Target(
        replace(context, topic=topic or context.topic),
        [replace(pick, scope=f.all_of([*shared, pick.scope])) for pick in picks],
    )


def for_each_tool(tools: Sequence[str], context: Context, bind: Callable[[Context], _T]) -> dict[str, _T]:
    """Binds for each tool. Those that lack what the words need drop out, unless that would be all of them."""
    found, absences = {}, []
    for tool in tools:
        try:
            found[tool] = bind(replace(context, tool=tool))
        except Absent as absence:
            if absence.strict and context.verb and context.verb not in lexicon.CALL_VERBS:
                raise
            absences.append(absence)
    if absences and not found:
        raise absences[0]
    return found
