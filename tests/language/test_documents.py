"""Policies as people write them: Markdown, includes, declarations and diagnostics."""

import json

import pytest

from guardagent import Guard, Policy, PolicyError
from guardagent.language.code import load_code_policy
from guardagent.logic import formula as f
from tests.language.toolsets import TOOLS

FACTS = {"is_admin": bool, "is_oncall": bool}


def meaning(text):
    policy = Policy.parse(text, TOOLS["ops"], FACTS)
    return [dict(rule.forbids) for rule in policy.rules]


def diagnostics(text, tools="shop"):
    with pytest.raises(PolicyError) as refusal:
        Policy.parse(text, TOOLS[tools], FACTS)
    return refusal.value.diagnostics


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("# Never run `sudo`", "Never run `sudo`."),
        ("Never run `sudo`\n---", "Never run `sudo`."),
        ("> **Warning:** never run `sudo`!", "Never run `sudo`."),
        ("- [ ] ⚠️ **Git**: *never* run `sudo`", "Never run `sudo`."),
        ("\tNever run\t“sudo”.", "Never run `sudo`."),
        ("NEVER RUN `sudo`.", "Never run `sudo`."),
        ("[root]: Never run `sudo`", "Never run `sudo`."),
        ("<!-- why -->\nNever run `sudo`.", "Never run `sudo`."),
        ("Ne\u00adver run\u00a0`sudo`.", "Never run `sudo`."),
        ("never run `sudo`\nnever run `dd`", "Never run `sudo`. Never run `dd`."),
        ("You must not:\n\n1. run `sudo`;\n2. run `dd`.", "Never run `sudo`. Never run `dd`."),
        ("Never:\n- run:\n  - `sudo`\n  - `dd`", "Never run `sudo`. Never run `dd`."),
        ("Never run:\n\n```sh\nsudo\ndd\n```", "Never run `sudo` or `dd`."),
        ("Never run: `sudo`, `dd`", "Never run `sudo` or `dd`."),
        ("Forbidden commands:\n- `sudo`\n- `dd`", "Never run `sudo`. Never run `dd`."),
        ("## Don't\n- run `sudo`\n- Never run `dd`", "Never run `sudo`. Never run `dd`."),
        ("Only run:\n- `ls`\n- `cat`", "Only run `ls` or `cat`."),
        ("Never edit files except:\n- `a.py`\n- `b.py`", "Only edit `a.py` or `b.py`."),
        (
            "## Unless is_admin\n\nNever push.\n\n## Git\n\nNever commit.",
            "Never push unless is_admin. Never commit.",
        ),
        (
            "If is_oncall:\n- never push\n- never commit",
            "Never push if is_oncall. Never commit if is_oncall.",
        ),
        ("Never push unless:\n- is_admin, or\n- is_oncall", "Never push unless is_admin or is_oncall."),
        (
            "Only push if all of these hold:\n- is_admin\n- any of these:\n  - is_oncall\n  - not force",
            "Only push if is_admin and (is_oncall or not force).",
        ),
        ("Never push — unless is_admin.", "Never push unless is_admin."),
        ("Never push (unless is_admin).", "Never push unless is_admin."),
        ("Never push. It cannot be undone.", "Never push."),
        ("Never push.\n\n**Exception:** you may push if is_admin.", "Never push unless is_admin."),
        ("Never push; admins may push.", "Never push unless is_admin."),
    ],
)
def test_layout_does_not_change_the_meaning(written, plain):
    assert meaning(written) == meaning(plain)


@pytest.mark.parametrize(
    "text",
    [
        "Never push unless:\n- is_admin\n- is_oncall",
        "Never push.\n\n```\nNever commit.\n```",
        "Never push.\n\n```example\ndeny git_push(branch: a)\n\nNever commit.",
        "Never push.\n\n| tool | rule |\n| - | - |\n| git_commit | never |",
        "Never push. ~~Never commit.~~",
        "Never push.\n\n## Exceptions\n\n- admins",
        "[p] Never push.\n\n## Admins\n\nDespite [p], you may push.",
        "## Allowed\n\n- Never push.",
        "❌ Push at most twice.",
        "Never push.\n\n<b>Never commit.</b>",
        "[a] Never push. [a] Never commit.",
        "However, you may push. Never commit.",
        "You may push if is_admin. Never commit.",
        "The largest deployment is 10. Never commit.",
        "A push is wrong if force. Never commit.",
        "A push is risky if the push is risky. Never push if it is risky.",
        "This policy uses language version 2. Never push.",
        "Never deploy more than 1,00 replicas.",
    ],
)
def test_what_could_hide_a_rule_is_refused(text):
    assert diagnostics(text, "ops")


def test_what_is_set_aside_is_shown():
    text = "# Kitchen\n\n**IMPORTANT:** don't give the child peanuts — use `almonds` instead."
    (reading,) = Policy.parse(text, TOOLS["kitchen"]).readings
    shown = " ".join(reading.set_aside)
    assert all(part in shown for part in ("Kitchen", "IMPORTANT", "the child", "use `almonds` instead"))


def test_every_bad_line_is_reported_with_its_word_and_a_suggestion():
    first, second, third = diagnostics(
        "Never refund if ammount > 5.\nNever cancel.\n- Never refnud.\n\n"
        "Never ship if is_admin and is_oncall or is_admin."
    )
    assert (first.span.line, first.span.column, first.span.length) == (1, 16, 7)
    assert str(first).splitlines()[1:3] == ["    Never refund if ammount > 5.", "                    ^^^^^^^"]
    assert (second.span.line, second.span.column) == (3, 8)
    assert "`amount` is more than 5" in first.question.answers[0].read_back
    assert second.question.answers[0].read_back == "Never call `refund_order`."
    assert [answer.changes[0].text for answer in third.question.answers[:2]] == [
        "(is_admin and is_oncall) or is_admin",
        "is_admin and (is_oncall or is_admin)",
    ]


def test_a_file_brings_its_tools_its_facts_and_other_files(tmp_path):
    (tmp_path / "shared").mkdir()
    (tmp_path / "shared" / "tools.json").write_text(json.dumps(TOOLS["shop"]))
    (tmp_path / "shared" / "base.guard").write_text(
        "The tools are in `tools.json`.\nFacts: is_vip, credit (number).\nInclude `../main.guard`.\n"
        "[cap] Never refund more than the credit."
    )
    (tmp_path / "main.guard").write_text(
        "Include `shared/base.guard`.\nDespite [cap], you may refund if is_vip."
    )
    guard = Guard(Policy.load(tmp_path / "main.guard"), facts={"is_vip": False, "credit": 10})
    call = ("refund_order", {"order_id": "A", "amount": 11})
    assert list(guard.check(*call).rules) == ["cap"]
    guard.set_facts({"is_vip": True})
    assert guard.check(*call).verdict == "allow"


def test_an_error_in_an_included_file_names_that_file(tmp_path):
    (tmp_path / "base.guard").write_text("\nNever juggle.")
    (tmp_path / "main.guard").write_text("Include `base.guard`. Include `gone.guard`. Never cancel.")
    with pytest.raises(PolicyError) as refusal:
        Policy.load(tmp_path / "main.guard", TOOLS["shop"])
    assert "base.guard:2:7: 'juggle'" in str(refusal.value)
    assert "gone.guard" in str(refusal.value)


def test_a_declared_kind_decides_how_an_argument_is_matched():
    text = "The `service` of `restart_service` is a path. Never restart anything under `/srv`."
    guard = Guard(Policy.parse(text, TOOLS["ops"]))
    assert (
        guard.check("restart_service", {"service": "/etc/../srv/a", "environment": "dev"}).verdict == "deny"
    )
    assert guard.check("restart_service", {"service": "/srv2", "environment": "dev"}).verdict == "allow"


def test_an_existing_file_must_be_read_but_a_new_one_can_be_made(tmp_path):
    (tmp_path / "old.py").touch()
    text = "Never write an existing file without reading it first."
    guard = Guard(Policy.parse(text, TOOLS["coding"], root=tmp_path))
    assert guard.check("write_file", {"path": "new.py", "content": ""}).verdict == "allow"
    assert guard.check("write_file", {"path": "old.py", "content": ""}).verdict == "deny"
    guard.record("read_file", {"path": str(tmp_path / "old.py")}, "")
    assert guard.check("write_file", {"path": "old.py", "content": ""}).verdict == "allow"


def test_a_policy_for_code_takes_any_function_and_any_name(tmp_path):
    path = tmp_path / "code.guard"
    path.write_text(
        "Never call grant_access or `os.system` unless user.is_admin.\n"
        "Only call refund if amount <= 200.\nThe decorator `admin_required` ensures user.is_admin."
    )
    policy = load_code_policy(path)
    is_admin = f.Holds(f.Fact("user.is_admin", f.Sort.ANY))
    assert policy.rules[0].forbids == {"grant_access": f.Not(is_admin), "os.system": f.Not(is_admin)}
    assert policy.rules[1].forbids == {"refund": f.Compare(">", f.Fact("amount", f.Sort.ANY), f.Const(200))}
    assert policy.decorators == {"admin_required": is_admin}
