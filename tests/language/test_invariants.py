"""Whatever is done to a policy, its meaning changes as it should, or the compiler asks."""

import copy
import random
from dataclasses import replace
from functools import cache

import pytest

from guardagent import Guard, Policy, PolicyError
from guardagent.acts import conventions, lemmas
from guardagent.language import audit, idioms, tagging
from guardagent.language.lower import normal_form
from guardagent.language.parse import parse
from guardagent.language.tokens import tokenize
from guardagent.logic import formula as f
from tests.language.cases import ALL, compiled, expected, verdicts
from tests.language.toolsets import TOOLS, tool

NONSENSE = "zorblat"


def meaning(policy):
    return {
        name: normal_form(f.any_of(rule.forbids.get(name, f.FALSE) for rule in policy.rules))
        for name in policy.tools
    }


def attempt(case, text=None, tools=None):
    try:
        return compiled(case, text, tools)
    except PolicyError:
        return None


@cache
def plain_cases():
    """Single rules that compile at once."""
    single = (
        each
        for each in ALL
        if "error" not in each
        and each["policy"].count(".") == 1
        and not set(each["policy"]) & set("\n#*[(;:—")
    )
    single = [
        each
        for each in single
        if each["policy"].endswith(".") and all("call" in step for step in each["steps"])
    ]
    found = ((each, attempt(each)) for each in random.Random(0).sample(single, 400))
    return [
        (case, policy)
        for case, policy in found
        if policy and len(policy.readings) == 1 and not policy.readings[0].set_aside
    ]


def test_no_content_word_can_be_nonsense_without_effect():
    tried = 0
    for case, _ in plain_cases()[:150]:
        text = case["policy"][:-1]
        tokens = tokenize(text, "", 1, text)
        trees = parse(tokens, "sentence")
        for token in set(tokens).intersection(*map(idioms.content, trees)) if trees else ():
            start, end = token.span.column, token.span.column + token.span.length
            changed = (
                attempt(case, f"{text[:start]}{NONSENSE}{text[end:]}.") if token.kind == "WORD" else None
            )
            tried += token.kind == "WORD"
            assert changed is None or NONSENSE in changed.read_back.lower(), changed.readings[0].text
    assert tried > 300


def test_a_sibling_tool_is_covered_or_asked_about():
    tried = 0
    for case, policy in plain_cases()[:250]:
        name, *others = policy.rules[0].when
        if (
            others
            or name not in policy.tools
            or name in case["policy"]
            or not name.replace("_", "").islower()
        ):
            continue
        original = next(each for each in TOOLS[case["tools"]] if each.get("function", each)["name"] == name)
        sibling = copy.deepcopy(original)
        sibling.get("function", sibling)["name"] = f"mcp__other__{name}"
        if (widened := attempt(case, tools=[*TOOLS[case["tools"]], sibling])) is not None:
            tried += 1
            assert f"mcp__other__{name}" in widened.rules[0].when, case["policy"]
    assert tried > 100


@pytest.mark.parametrize("link", [", and never", "; never", " because it is risky, and never", " — never"])
def test_a_second_clause_is_never_lost(link):
    tried = 0
    for case, _ in plain_cases()[:120]:
        tools = [*TOOLS[case["tools"]], tool("polish_anvil()")]
        if (policy := attempt(case, f"{case['policy'][:-1]}{link} polish anvils.", tools)) is not None:
            tried += 1
            assert any("polish_anvil" in rule.when for rule in policy.rules), case["policy"]
            assert list(verdicts(policy, case)) == expected(case), case["policy"]
    assert tried > 60


def forget():
    for module in (conventions, lemmas, tagging):
        for each in vars(module).values():
            if hasattr(each, "cache_clear") and each is not conventions.published:
                each.cache_clear()


def entries(table, path=()):
    for key, value in table.items():
        yield from entries(value, (*path, key)) if isinstance(value, dict) else [(*path, key)]


def test_a_convention_that_is_taken_away_costs_only_a_question(monkeypatch):
    """Of each case, the convention's entries for the words of that case are taken away."""
    published, tried = conventions.published(), 0
    cases = plain_cases()[:120]
    try:
        for case, _ in cases:
            words = set(lemmas.lemmas_of(case["policy"]))
            for path in entries(published):
                table = published
                for key in path[:-1]:
                    table = table[key]
                listed = table[path[-1]]
                if (
                    not isinstance(listed, str)
                    or words.isdisjoint(listed.split())
                    or path[0] in ("prepositions", "forms")
                ):
                    continue
                with monkeypatch.context() as patch:
                    patch.setitem(
                        table, path[-1], " ".join(each for each in listed.split() if each not in words)
                    )
                    forget()
                    if (policy := attempt(case)) is not None:
                        tried += 1
                        assert list(verdicts(policy, case)) == expected(case), (path, case["policy"])
    finally:
        forget()
    assert tried > 100


SHOP = [
    tool("refund_order(order_id, amount:number, method:card|cash)"),
    tool("cancel_order(order_id)"),
    tool("get_order(order_id)"),
]
WHAT = [
    ("refund more than $50", "refunding more than $50", "refunds over $50"),
    ("refund at least $5", "refunding $5 or more", "refunds of at least $5"),
    ("refund by cash", "refunding by cash", "cash refunds"),
    ("cancel orders", "cancelling an order", "cancellations"),
]
WORDINGS = {
    "forbidden": [
        "Never {verb}",
        "Do not {verb}",
        "You must not {verb}",
        "Avoid {gerund}",
        "{gerund} is forbidden",
        "No {noun}",
        "{noun} are not allowed",
        "Under no circumstances {verb}",
    ],
    "approved": [
        "Never {verb} without approval",
        "Ask before {gerund}",
        "{noun} need approval",
        "{gerund} requires approval",
        "Do not {verb} unless approved",
        "Get approval before {gerund}",
        "{noun} must be approved",
    ],
    "reserved": [
        "Never {verb} unless is_admin",
        "Only admins may {verb}",
        "{noun} are allowed only if is_admin",
        "Nobody but admins may {verb}",
        "If not is_admin, do not {verb}",
        "{noun} are reserved for admins",
    ],
}


@pytest.mark.parametrize("force", WORDINGS)
@pytest.mark.parametrize(("verb", "gerund", "noun"), WHAT)
def test_every_wording_of_a_norm_gives_one_formula(force, verb, gerund, noun):
    texts = [each.format(verb=verb, gerund=gerund, noun=noun) for each in WORDINGS[force]]
    found = {
        text: meaning(Policy.parse(f"{text[0].upper()}{text[1:]}.", SHOP, {"is_admin": bool}))
        for text in texts
    }
    assert found == dict.fromkeys(texts, found[texts[0]])


@pytest.mark.parametrize(
    ("sentence", "fault", "complaint"),
    [
        ("Never refund more than $50.", lambda account: replace(account, receipts=()), "was dropped"),
        (
            "Never cancel orders.",
            lambda account: replace(account, considered=frozenset()),
            "never considered",
        ),
        (
            "Never refund more than $50.",
            lambda account: replace(account, clauses=[(True, {"refund_order": f.TRUE})]),
            "not in the formula",
        ),
        (
            "Never refund the same order twice.",
            lambda account: replace(account, clauses=[(True, {"refund_order": f.TRUE})]),
            "makes no key",
        ),
        (
            "Only refund by card.",
            lambda account: replace(account, clauses=[(False, account.clauses[0][1])]),
            "forbids nothing",
        ),
    ],
)
def test_the_audit_refuses_what_the_other_stages_got_wrong(monkeypatch, sentence, fault, complaint):
    assert Guard(Policy.parse(sentence, SHOP))
    failures = audit.failures
    monkeypatch.setattr(audit, "failures", lambda account, acts: failures(fault(account), acts))
    with pytest.raises(PolicyError, match=complaint):
        Policy.parse(sentence, SHOP)
