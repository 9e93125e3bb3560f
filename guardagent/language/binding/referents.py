"""Binds an analysed noun to what it says of one tool's call."""

from guardagent.language import lexicon
from guardagent.language.binding import enums, matching, names, qualities, terms
from guardagent.language.binding.context import Absent, Context, value_of
from guardagent.language.binding.reading import Noun, Reading, Tokens
from guardagent.language.tokens import respelled
from guardagent.language.vocabulary import stems_of
from guardagent.logic import formula as f

_FIT_ANY_TOOL = lexicon.GENERIC | lexicon.ANYONE | (lexicon.MONEY_NOUNS - {"amount"})


def take(noun: Noun, reading: Reading) -> f.Formula:
    """What a noun says of the call. The reading's focus moves to the arguments that it names."""
    context = reading.context
    if not context.through_shell:
        _focus_on(noun, reading)
    formulas = [_quality(tokens, noun, reading) for tokens in noun.qualities]
    formulas += [matching.looked_for([choice], context) for choice in noun.choices]
    formulas += [_state(tokens, noun, context) for tokens in noun.states]
    if noun.things:
        chosen = any(enums.is_choice(thing, context) for thing in noun.things)
        texts = [each for each in reading.focus if each.kind and (not chosen or enums.choices_of(each))]
        formulas.append(matching.looked_for(noun.things, context, reading.preposition, texts))
    return f.all_of(formulas)


def _focus_on(noun: Noun, reading: Reading) -> None:
    if noun.argument:
        found = names.arguments_named(noun.argument, reading.context)
        needed = noun.topic[-1] not in _FIT_ANY_TOOL
    elif noun.kind and noun.kind not in ("words", "text"):
        found, needed = names.arguments_of_kind(noun.kind, reading.context), not noun.things
    else:
        return
    if needed and not found and noun.tools is None:
        raise Absent(f"`{reading.context.tool}` has no argument '{' '.join(noun.topic)}'", noun.argument)
    reading.focus = [value_of(each) for each in found]


def _state(tokens: Tokens, noun: Noun, context: Context) -> f.Formula:
    if noun.topic not in context.vocabulary.values:
        raise names.nameless(tokens, context)
    return qualities.of_field(terms.named(respelled(tokens[0], *noun.topic), context), tokens, context)


def _quality(tokens: Tokens, noun: Noun, reading: Reading) -> f.Formula:
    context = reading.context
    # "Moderators" or "verified users"
    is_a_person = noun.topic == stems_of(tokens[-1:]) or not lexicon.PERSONS.isdisjoint(noun.topic[-1:])
    found = qualities.quality(tokens, context, of_target=is_a_person and reading.preposition in ("", "to"))
    if found is None:
        message = f"`{context.tool}` has nothing that could be '{tokens[0].text}'"
        raise Absent(message, tokens, strict=not context.positive)
    return found
