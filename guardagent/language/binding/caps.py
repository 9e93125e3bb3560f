"""Reads the forms that state a ceiling: "Limit refunds to $200", "One discount per order"."""

from guardagent.language import lexicon
from guardagent.language.binding import actions, demands, names, topics
from guardagent.language.binding.acts import Act, having, objects_of
from guardagent.language.binding.command import Command
from guardagent.language.binding.markers import Force
from guardagent.language.phrase import Phrase, wrapped
from guardagent.language.tokens import Misparse, Refusal, respelled

_DOUBTFUL = range(11, 100)  # a smaller bare number counts calls, and a larger one is an amount


def cap(command: Command) -> None:
    topics.read(command)
    phrase, marker = command.phrase, command.phrase.find("marker")
    command.acts = [demands.with_own_verb(act) for act in command.acts]
    if capped := phrase.find("capped"):
        inner = next(iter(actions.targets(command.acts[0], command.context).values())).context
        if not names.some_peer_has(capped.tokens, inner):
            raise names.nameless(capped.tokens, inner)
        place = having(wrapped("things", wrapped("thing", *capped.parts)))
        command.acts = [act.restricted([place]) for act in command.acts]
    if ceiling := phrase.find("ceiling"):
        limit = ceiling.parts[0]
        if _counts_calls(limit, command):
            limit = wrapped("frequency", limit)
        limit = limit if limit.kind == "frequency" else _at_most(limit)
        command.acts = [act.restricted([limit]) for act in command.acts]
    is_a_range = any(size.one("quantity").find("quantity") for size in phrase.all("size"))
    if is_a_range and (not command.marker.obliges or phrase.word == "no"):
        raise Misparse(phrase.tokens)
    if (
        phrase.find("LASTING")
        and lexicon.UNITS.get(lexicon.stem(phrase.one("size").words[-1])) not in lexicon.SECONDS
    ):
        raise Misparse(phrase.tokens)
    permits = command.marker.force is Force.PERMITS and phrase.word != "no"
    if permits or (marker and not marker.find("MODAL", "DO", "HAVE", "BE", "ALLOWED")):
        raise Misparse(phrase.tokens)


def quota(command: Command) -> None:
    limit = _at_most(command.phrase.one("measure"))
    command.acts = [Act(None, objects_of(limit, *topics.trailing(command.phrase)))]


def _at_most(limit: Phrase) -> Phrase:
    at_most = Phrase("comparator", (), tuple(respelled(limit.tokens[0], "at", "most")))
    return Phrase("size", (Phrase("quantity", (at_most, limit), limit.tokens),), limit.tokens)


def _counts_calls(limit: Phrase, command: Command) -> bool:
    """ "Limit refunds to 3 per day" counts them, where "to 500 per day" adds up any amount they have."""
    number, (act, *_) = limit.tokens[0], command.acts
    is_a_rate = limit.kind == "NUMBER" and not number.unit and act.restrictors("per", "window", "across")
    is_plural = act.heads and all(lexicon.is_plural(head.words[-1]) for head in act.heads)
    if not (is_a_rate and is_plural and number.number == int(number.number or 0)):
        return False
    if not actions.names_tools(act, command.context):
        return False
    contexts = [target.context for target in actions.targets(act, command.context).values()]
    if any(names.argument_value(head.noun[-1:], each) for head in act.heads for each in contexts):
        return False
    numbers = [each for context in contexts for each in context.arguments if each.is_number]
    is_an_action = all(command.context.vocabulary.action_named(head.words[-1]) for head in act.heads)
    could_be_meant = not is_an_action and any(each.is_called(lexicon.COUNT_ARGUMENTS) for each in numbers)
    could_be_meant |= any(each.unit == "percent" for each in numbers)
    if numbers and not could_be_meant and int(number.number or 0) in _DOUBTFUL:
        hint = f"write '{number.text} times', '${number.text}', or name the argument"
        raise Refusal(f"'{number.text}' could be a count or an amount", [number], hint).final()
    return not numbers or (int(number.number or 0) < _DOUBTFUL.start and not could_be_meant)
