"""Finds the tools that a verb covers."""

from guardagent.kinds.inflection import split_name
from guardagent.language import lexicon
from guardagent.language.binding.acts import FORMS, Act
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Refusal, Token
from guardagent.language.vocabulary import Vocabulary, stems_of, unknown
from guardagent.logic.formula import REPLY


def tools_of(act: Act, vocabulary: Vocabulary) -> tuple[str, tuple[str, ...]]:
    """The verb's base form, and its tools. With no verb of its own, an act has the empty one."""
    every_tool = tuple(vocabulary.tools)
    if act.verb is None:
        return "", every_tool
    token = act.verb.one(*FORMS).tokens[0]
    if "_" in token.word and (name := vocabulary.tool_named(token)):
        return name, (name,)
    verb = vocabulary.verb_of(token.word.rpartition("-")[2]) or token.word
    own = vocabulary.verbs.get(verb, ())
    if verb in vocabulary.defined_verbs:
        return verb, own
    if verb in ("use", "include") and _is_about_wording(act) and (verb == "use" or not own):
        return "say", (REPLY,)
    if verb in lexicon.CALL_VERBS and (act.heads or act.restrictors("exception") or not own):
        return verb, every_tool
    if verb in lexicon.SUPPORT_VERBS and (supported := _supported(act, own, vocabulary)):
        return "", supported
    if own:
        _check_none_is_missed(act, verb, token, vocabulary)
        return verb, _with_particles(act, act.verb, own)
    if verb in lexicon.SPEECH_VERBS:
        return verb, (REPLY,)
    if verb in lexicon.DISCLOSURE_VERBS:
        return verb, (*every_tool, REPLY)
    if verb in ("access", "include") and act.objects:
        return verb, every_tool
    hint = f"use a verb from a tool's name, or define it: 'To {lexicon.stem(verb)} means TOOL or TOOL.'"
    raise unknown("is the action of no tool", [token], vocabulary.verbs, hint)


def _check_none_is_missed(act: Act, verb: str, token: Token, vocabulary: Vocabulary) -> None:
    """In `open_project_delete_issue`, "open" may be the action or a part of the server's name."""
    nouns = {word for head in act.heads for word in stems_of(head.tokens[-1:])}
    for name in vocabulary.tools if verb in lexicon.STRONG_VERBS else ():
        if verb not in vocabulary.tool_words[name] or name in vocabulary.verbs[verb]:
            continue
        for before, word, after in zip(*(split_name(name)[at:] for at in range(3)), strict=False):
            if (
                word == verb
                and before not in lexicon.STRONG_VERBS
                and (lexicon.stem(after) in nouns or not nouns)
            ):
                hint = f"list the tools: 'To {verb} means TOOL or TOOL.'"
                raise Refusal(
                    f"it is not clear whether '{token.text}' covers `{name}`", [token], hint
                ).final()


def _is_about_wording(act: Act) -> bool:
    """ "Do not use commas", "never use the word ...", "never include links in a reply"."""
    places = [word for place in act.restrictors("place") for word in stems_of(place.tokens)]
    if places:
        return bool({"reply", "response", "answer"} & set(places))
    nouns = [stems_of(head.noun) for head in act.heads if head.kind == "thing"]
    return any(" ".join(words) in lexicon.PUNCTUATION or {"word", "phrase"} & set(words) for words in nouns)


def _supported(act: Act, own: tuple[str, ...], vocabulary: Vocabulary) -> tuple[str, ...]:
    """ "Make a transfer" is "transfer", unless a tool is called make_transfer."""
    counted = [each for size in act.restrictors("size") for each in size.descendants() if each.kind == "noun"]
    nouns = [each.words[-1] for each in act.heads or counted]
    named = [vocabulary.verbs.get(vocabulary.action_named(noun) or "", ()) for noun in nouns if noun]
    if (
        len(named) < len(nouns)
        or not all(named)
        or any(lexicon.stem(noun) in vocabulary.tool_words[tool] for noun in nouns for tool in own)
    ):
        return ()
    return tuple(dict.fromkeys(tool for tools in named for tool in tools))


def _with_particles(act: Act, verb: Phrase, tools: tuple[str, ...]) -> tuple[str, ...]:
    """ "Turn off" is turn_off_light and not turn_on_light."""
    for particle in (part for each in (verb, *act.restrictors("manner")) for part in each.all("PARTICLE")):
        spellings = {particle.word, *(word for word in lexicon.PHRASAL if word.endswith(particle.word))}
        tools = tuple(name for name in tools if spellings.intersection(split_name(name)))
        if not tools:
            raise Refusal(
                f"'{verb.text}' is the action of no tool",
                verb.tokens,
                f"leave out '{particle.text}', or name the tool",
            )
    return tools
