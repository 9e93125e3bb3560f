"""Resolves words that are simply true or false: flags, facts, defined conditions and fields of a record."""

from collections.abc import Sequence
from dataclasses import replace

from guardagent.acts.conventions import listed
from guardagent.acts.describe import is_given
from guardagent.acts.lemmas import Lemmas, is_participle
from guardagent.acts.slots import Slot
from guardagent.language import bindings as b
from guardagent.language import lexicon
from guardagent.language.doubts import Doubt, Edit, code
from guardagent.language.lower import Receipts, lower
from guardagent.language.norms import Spread
from guardagent.language.resolve import names, suggestions
from guardagent.language.resolve.scope import CALL, Scope, Value, on_each, value_of
from guardagent.language.tokens import Token, Tokens, lemmas_in, written
from guardagent.language.vocabulary import Definition, key_of
from guardagent.logic import formula as f


def phrase(tokens: Sequence[Token], scope: Scope) -> b.Binding | None:
    """What the policy says that these very words mean, where this tool has what that speaks of."""
    found = []
    for definition in (
        scope.vocabulary.phrases.get(key_of(tokens), ()) if scope.vocabulary.phrases and tokens else ()
    ):
        inner = scope.inside(definition, tuple(tokens))
        if isinstance(inner, Scope):
            meant = inner.but(subject=CALL, spread=Spread(), verb="", act=None).said(definition.body)  # type: ignore[arg-type]
            found += [meant] * (lower(meant, True, Receipts()) is not None)
    return _as_one(b.some(found), tuple(tokens)) if found else None


def _as_one(binding: b.Binding, tokens: Tokens) -> b.Binding:
    return b.every([b.spent(tokens), binding])


def flag(slots: Sequence[Slot], tokens: Sequence[Token], scope: Scope) -> b.Binding:
    if scope.verb in listed("verbs.switching") and not any(
        each.is_required or each.is_list for each in slots
    ):
        return b.sided(
            b.Atom(f.any_of(map(is_given, slots)), tuple(tokens)),
            b.Atom(f.all_of(f.Holds(each.term) for each in slots), tuple(tokens)),
        )
    return on_each(value_of(slots), scope, lambda value: b.Atom(f.Holds(value.node), tuple(tokens)))


def fact(found: Sequence[str], tokens: Sequence[Token]) -> b.Binding:
    if len(found) == 1:
        return b.Atom(f.Holds(f.Fact(found[0])), tuple(tokens))
    edits = tuple(suggestions.meaning(tokens, f"{code(name)} is true") for name in found)
    return _as_one(
        b.Unsure(Doubt(f"'{written(tokens)}' could be several facts", tuple(tokens), edits)), tuple(tokens)
    )


def clause_fact(tokens: Tokens, scope: Scope) -> b.Binding | None:
    """A clause that spells a fact: "the child is not allergic" for `child_is_allergic`."""
    if (
        not scope.vocabulary.facts
        or len(tokens) < 2
        or any(each.kind not in ("WORD", "NUMBER") and each.word != "'s" for each in tokens)
    ):
        return None
    said = tuple(each.word for each in tokens)
    if (
        (at := said.index("known") if "known" in said else 0)
        and said[at + 1 : at + 3] == ("to", "be")
        and said[at - 1] != "not"
    ):
        inner = clause_fact((*tokens[:at], *tokens[at + 3 :]), scope)
        return inner and b.every([b.spent(tokens), b.Wrapped(f.Known, inner)])
    words = tuple(word for word in lemmas_in(tokens) if word != "s")
    about = listed("nouns.principals") | {"you"}
    if found := names.facts_named(words, scope.vocabulary, about):
        return fact(found, tokens)
    denials = [word for word in words if word in ("not", "no", "never")]
    found = (
        names.facts_named(tuple(word for word in words if word not in denials), scope.vocabulary, about)
        if denials
        else []
    )
    return b.negated(fact(found, tokens), len(denials)) if found else None


def exact(token: Token, scope: Scope) -> b.Binding | None:
    flags = [
        each
        for each in names.slots_named([token], scope)
        if each.is_flag and token.text in (each.name, each.path)
    ]
    is_a_fact = scope.vocabulary.facts.get(token.text) is f.Sort.BOOLEAN
    if token.kind == "QUOTE":
        return None
    if flags and is_a_fact:
        return b.unsure(
            f"'{token.text}' is both a fact and an argument of `{scope.tool.name}`",
            [token],
            "rename the fact",
        )
    return flag(flags, [token], scope) if flags else fact([token.text], [token]) if is_a_fact else None


def quality(
    tokens: Tokens, scope: Scope, subject: Value = CALL, about: frozenset[str] | None = None
) -> b.Binding | None:
    """For "expired" or "allergic", said of the subject. `about` has the people whom a fact may be about."""
    if (found := phrase(tokens, scope)) is not None or (
        len(tokens) == 1 and (found := exact(tokens[0], scope)) is not None
    ):
        return found
    if not tokens or any(each.kind != "WORD" for each in tokens):
        return None
    if subject.is_call and (flags := [each for each in names.slots_named(tokens, scope) if each.is_flag]):
        return flag(flags, tokens, scope)
    for words, is_opposite in names.polarities(lexicon.without_empty(lemmas_in(tokens)), tokens[0].word):
        if words and (found := _by_words(words, tokens, scope, subject, about)) is not None:
            return b.negated(found, is_opposite)
    return None


def _by_words(
    words: Lemmas, tokens: Tokens, scope: Scope, subject: Value, about: frozenset[str] | None
) -> b.Binding | None:
    vocabulary, own = scope.vocabulary, subject.names or scope.topic
    if definitions := vocabulary.conditions.get(words):
        return _as_one(_defined(definitions, tokens, scope, subject), tokens)
    if subject.is_call and (
        flags := names.flags_named(words, scope.tool) or names.flags_named((*own, *words), scope.tool)
    ):
        return flag(flags, tokens, scope)
    if not vocabulary.facts:
        return None
    # In "kick a user who is a moderator", `user_is_moderator` could be about the user who asks.
    could_be_another = about is not None and own == ("user",) and suggestions.is_person(words)
    if (
        own
        and not could_be_another
        and (
            found := [
                name
                for name in names.facts_named((*own, *words), vocabulary)
                if own[-1] in vocabulary.fact_words[name]
            ]
        )
    ):
        return fact(found, tokens)
    if about is not None:
        found = [
            name
            for name in names.facts_named(words, vocabulary, about)
            if not about.isdisjoint(vocabulary.fact_words[name])
        ] or [name for whom in sorted(about) for name in names.facts_named((whom, *words), vocabulary)]
    else:
        is_anyones = subject.is_call or not listed("nouns.principals").isdisjoint(subject.names[-1:])
        found = (
            names.facts_named(
                words,
                vocabulary,
                listed("nouns.principals") if not subject.names or not subject.is_call else (),
            )
            if is_anyones
            else []
        )
    return fact(found, tokens) if found else None


def _defined(definitions: Sequence[Definition], tokens: Tokens, scope: Scope, subject: Value) -> b.Binding:
    about = subject.names or scope.topic
    fitting = [each for each in definitions if each.parameter == about] or list(definitions)
    if len({each.parameter for each in fitting}) > 1:
        return b.unsure(
            f"'{written(tokens)}' is defined for several things", tokens, "say which one it is said of"
        )
    found = []
    for definition in fitting:  # several sentences each give a way for it to hold
        inner = scope.inside(definition, tokens)
        if isinstance(inner, b.Unsure):
            return inner
        inner = inner.but(topic=definition.parameter, subject=CALL)
        if (
            subject.term is not None
            and not subject.is_call
            and (subject.slot is None or about != definition.parameter)
        ):
            inner = inner.with_variable(replace(subject, names=definition.parameter))
        elif isinstance(subject.term, f.Lookup):
            inner = inner.with_variable(replace(subject, names=definition.parameter, is_call=False))
        found.append(inner.said(definition.body))  # type: ignore[arg-type]
    return b.some(found)


def file_exists(path: f.Term, scope: Scope) -> f.Formula:
    return f.Holds(f.Apply("exists", (path, f.Const(scope.vocabulary.root))))


def of_record(record: f.Term, word: str) -> f.Formula:
    """ "The order is shipped": its boolean field or, for the name of a state, its status."""
    field = f.Field(record, word)
    if word not in listed("nouns.states"):
        return f.Holds(field)
    spellings = ("cancelled", "canceled") if word.startswith("cancel") else (word,)
    status = f.any_of(f.Compare("==", f.Field(record, "status"), f.Const(each)) for each in spellings)
    return f.Or((f.And((f.Present(field), f.Holds(field))), f.And((f.Not(f.Present(field)), status))))


def of_field(record: f.Term, tokens: Sequence[Token]) -> b.Binding:
    """ "Is shipped" or "is unshipped", said of a record."""
    word = "_".join(token.word for token in tokens).replace("-", "_")
    is_undone = word.startswith("un") and is_participle(word[2:]) and word not in listed("nouns.states")
    if is_undone or word.startswith("non_"):
        return b.Atom(f.negate(of_record(record, word[2:] if is_undone else word[4:])), tuple(tokens))
    return b.Atom(of_record(record, word), tuple(tokens))


def given(subject: Value, tokens: Tokens, scope: Scope, counts_zero: bool = True) -> b.Binding:
    """Whether the value is there. Unless `counts_zero`, "a fee" of 0 is none."""

    def one(value: Value) -> f.Formula:
        assert value.term is not None
        if value.slot is None:
            return (
                f.Compare(">", f.Apply("length", (value.term,)), f.Const(0))
                if value.sort is f.Sort.LIST
                else f.Present(value.term)
            )
        if (
            not counts_zero
            and value.slot.parameter.type in ("number", "integer")
            and value.slot.is_number
            and not value.slot.is_list
        ):
            is_some = f.Not(f.Compare("==", value.term, f.Const(0)))
            return is_some if value.slot.is_required else f.Known(is_some)
        return is_given(value.slot)

    found: b.Binding = b.Atom(f.any_of(map(one, subject.members)), tokens)
    if (
        isinstance(term := subject.term, f.Each) and not subject.others
    ):  # any element forbids, and all must permit
        found = b.sided(found, b.Atom(f.for_all("each", term.over, f.Present(term.value)), tokens))
    if not scope.is_secondary:
        return found
    return b.sided(found, b.Atom(f.TRUE, tokens))  # what an update leaves out may be there already


def widened(tokens: Tokens, why: str) -> b.Binding:
    """Words that nothing records. A prohibition can hold without them, but a permission is never widened."""
    edit = Edit("It narrows nothing: leave it out", replaces=tokens)
    return b.sided(b.Aside(tokens), _as_one(b.Unsure(Doubt(why, tokens, (edit,))), tokens))
