"""Names, choices and forbidden texts go into a grammar as text, whatever they spell."""

import pytest

from guardagent.decoding.grammar import call_grammar, open_arguments, reply_grammar
from guardagent.decoding.prompt import CALL, compact_json
from guardagent.decoding.syntax import action_grammar
from guardagent.kinds.literal import Literal
from guardagent.logic import formula as f
from guardagent.logic.evaluator import Scope
from guardagent.tools import load_tools
from tests.decoding.test_grammar import accepts

TEXTS = [
    '"|/.*/|"',
    "a\\",
    "%json{}",
    "//a",
    "#a",
    "<|im_end|>",
    "<[1]>",
    "ANYTHING",
    "(?i)[^a]{2}&~",
    "é😀",
]


@pytest.mark.parametrize("text", [*TEXTS, "a\nstart: /.*/"])
def test_in_a_rule(vocabulary, text):
    schema = {"type": "object", "properties": {text: {"type": "string"}}}
    [tool] = load_tools([{"name": "order", "parameters": schema}]).values()
    args = open_arguments(tool)
    forbidden = f.Matches(args[text], Literal((text,)), "mentions")
    calls, replies = call_grammar(tool, forbidden, Scope(args, {})), reply_grammar([forbidden])
    for value, is_allowed in ((text, False), ("rice", True)):
        assert accepts(vocabulary, calls, compact_json({text: value})) == is_allowed
        assert accepts(vocabulary, replies, value) == is_allowed


@pytest.mark.parametrize("text", TEXTS)
def test_in_a_schema(vocabulary, text):
    schema = {"type": "object", "properties": {text: {"enum": [text]}}}
    grammar = action_grammar(load_tools([{"name": text, "parameters": schema}]).values())
    assert accepts(vocabulary, grammar, f"{CALL} {text} {compact_json({text: text})}")
    assert not accepts(vocabulary, grammar, f"{CALL} {text} {compact_json({text: 'rice'})}")
    assert not accepts(vocabulary, grammar, f"{CALL} rice {{}}")
