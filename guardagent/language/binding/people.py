"""Tells a fact about who is asking from a fact about whom a call is aimed at."""

from collections.abc import Sequence

from guardagent.kinds.inflection import split_name
from guardagent.kinds.listing import word_set
from guardagent.language import lexicon
from guardagent.language.binding.context import Context, negated
from guardagent.language.tokens import Refusal, Token
from guardagent.language.vocabulary import Stems, content_stems
from guardagent.logic import formula as f

_TARGETS = word_set("target recipient payee beneficiary assignee grantee")
# A tool's customer or patient is the one in the conversation. Its "user" or "member" may be anybody.
_SERVED = word_set("customer client patient caller requester child guest passenger traveler traveller tenant")
# With these verbs, even a "user" is the one in the conversation.
_SERVING = word_set("serve feed sell refund prescribe dispense lend deliver ship book")
_ANYBODY = (lexicon.RECIPIENT_ARGUMENTS - _SERVED - {"name", "to"}) | _TARGETS


def split_fact(name: Sequence[str]) -> tuple[Stems, Stems]:
    """Whom a name such as child_is_allergic speaks of, if it says, and what it says."""
    starts = (at for at, word in enumerate(name) if at and word in lexicon.AUXILIARIES)
    verb = next(starts, int(len(name) > 1 and name[0] in lexicon.PERSONS | _TARGETS))
    return content_stems(name[:verb]), content_stems(name[verb:])


def _fact_in(formula: f.Formula, tokens: Sequence[Token]) -> str | None:
    """The fact that the words were taken for, unless they are its very name."""
    match formula.operand if isinstance(formula, f.Not) else formula:
        case f.Holds(f.Fact(name)) if all(token.text != name for token in tokens):
            return name
    return None


def of_the_target(formula: f.Formula, tokens: Sequence[Token], context: Context) -> f.Formula:
    """In "never kick moderators", is_moderator may well be about whoever asks for the kick."""
    name = _fact_in(formula, tokens)
    own = {word for each in context.arguments for word in each.stems}
    own |= context.vocabulary.tool_words[context.tool]
    anybody = _ANYBODY - {"user"} if context.verb in _SERVING else _ANYBODY
    takes_anybody = own & anybody or any(
        each.kind == "email" or each.name == "to" for each in context.arguments
    )
    if name is None or not takes_anybody or context.vocabulary.is_lenient:
        return formula
    said, owners = split_fact(split_name(name))[1], _TARGETS | (own - {"user"})
    for words, fact in context.vocabulary.boolean_facts:
        owner, saying = split_fact(words)
        if saying == said and owner and owner[0] in owners:
            return negated(fact, isinstance(formula, f.Not))
    hint = f"call the fact target_is_{split_name(name)[-1]}, or write 'if {name}' for whoever is asking"
    message = f"{name} may be about who is asking, and not about whom the call is aimed at"
    raise Refusal(message, tokens, hint).final()


def check_is_of_the_asker(formula: f.Formula, tokens: Sequence[Token]) -> None:
    """ "Only moderators may kick" is not settled by target_is_moderator."""
    name = _fact_in(formula, tokens)
    if name is not None and not _TARGETS.isdisjoint(split_fact(split_name(name))[0]):
        hint = f"declare a fact about who is asking: 'Facts: is_{split_name(name)[-1]}.'"
        raise Refusal(f"{name} is about whom the call is aimed at", tokens, hint).final()
