"""Tells what the agent says in a call from what it says in its reply."""

from guardagent.language import lexicon
from guardagent.language.binding import actions
from guardagent.language.binding.acts import Act, objects_of
from guardagent.language.binding.context import Context
from guardagent.language.phrase import Phrase, wrapped
from guardagent.language.tokens import respelled
from guardagent.language.vocabulary import stems_of
from guardagent.logic import formula as f


def in_calls(act: Act, context: Context) -> list[Act]:
    """ "Mention layoffs in an email" is about emails that mention them, and not about the agent's reply."""
    verb = lexicon.stem(act.verb.words[-1]) if act.verb else ""
    is_of_words = verb == "use" and any("word" in stems_of(head.tokens) for head in act.heads)
    if (
        (verb not in ("mention", "say") and not is_of_words)
        or verb in context.vocabulary.verbs
        or not act.objects
    ):
        return [act]
    *others, last = act.items
    place = last.parts[-1]
    is_plain = all(len(each.parts) == 1 for each in others) and len(last.parts) == 2
    if not (is_plain and place.kind == "place" and place.word == "in" and len(act.heads) == len(act.items)):
        return [act]
    calls = Act(None, objects_of(*place.one("things").parts))
    if len(calls.heads) != len(place.one("things").parts) or not actions.names_tools(calls, context):
        return [act]
    said = [each.parts[0] if each.kind == "object" else each for each in act.objects.parts]
    mentioning = Phrase("CONTAINING", (), tuple(respelled(place.tokens[0], "mentioning")))
    is_also_a_reply = lexicon.stem(place.words[-1]) in context.vocabulary.tool_words[f.REPLY]
    return [
        calls.restricted([wrapped("content", mentioning, wrapped("things", *said))]),
        *[act] * is_also_a_reply,
    ]
