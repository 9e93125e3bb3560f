from copy import deepcopy

import pytest

from guardagent.decoding import LocalModel, matcher
from guardagent.decoding.matcher import GrammarError
from guardagent.decoding.terminals import with_definitions
from tests.decoding.models import tiny_model, tiny_tokenizer


def test_cursors_share_a_compiled_grammar_but_not_their_place(vocabulary, monkeypatch):
    grammar = 'start: "ab" | "cd"'
    first = vocabulary.start(grammar)
    monkeypatch.setattr(matcher, "LLMatcher", None)
    assert first.take_text("a")
    second = vocabulary.start(grammar)
    assert second.take_text("cd") and second.may_end and not first.may_end
    assert first.take_text("b") and first.may_end


@pytest.mark.parametrize(
    "ask", [lambda c: c.allows(5), lambda c: c.forced(), lambda c: c.may_end, lambda c: c.reset()]
)
def test_a_failed_matcher_is_not_taken_for_a_refusal(vocabulary, ask):
    cursor = vocabulary.start('start: "ab"')
    cursor._matcher.consume_tokens(vocabulary.tables.greedy_tokenize("x"))
    with pytest.raises(GrammarError):
        ask(cursor)
    assert vocabulary.start('start: "ab"').take_text("ab")


def test_the_tokenizer_is_left_as_it_was():
    tokenizer = deepcopy(tiny_tokenizer())
    tokenizer.pad_token = None
    LocalModel((tiny_model(), tokenizer))
    assert (tokenizer.pad_token, tokenizer.padding_side) == (None, "right")


def test_a_grammar_gets_only_the_definitions_that_it_uses():
    names = [line.partition(":")[0] for line in with_definitions("start: STRING").splitlines()]
    assert names == ["start", "STRING", "CHARACTER"]
