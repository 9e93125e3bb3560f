"""`check --ask`, as a person at a terminal uses it."""

import os
import stat
from pathlib import Path

import click
import pytest

from tests.cli.authoring import (
    AMBIGUOUS,
    HEAD,
    MISSPELT,
    POLICY,
    SPELT,
    UNITLESS,
    UNREADABLE,
    check,
    further,
    rules,
    verdict,
    write,
)

pytestmark = pytest.mark.usefixtures("shop")


def test_check_numbers_the_answers_and_changes_nothing():
    write(UNITLESS)
    done = check()
    assert (done.exit_code, rules()) == (2, UNITLESS)
    assert "1. In cents\n       adds: The `amount_minor` of `send_wire` is in cents.\n    2. " in done.stderr
    assert done.stderr.endswith("--ask.\n")


@pytest.mark.parametrize(("typed", "expected"), [("1", "allow"), ("2", "deny")])
def test_the_chosen_answer_is_what_the_guard_then_enforces(typed, expected):
    write(MISSPELT + UNITLESS)
    done = check("--ask", typed=f"1\n{typed}\n")
    assert (done.exit_code, done.stdout.splitlines()[-1]) == (0, "2 rules, no findings.")
    assert (verdict("send_wire", amount_minor=501), verdict("send_wire", amount_minor=50_001)) == (
        expected,
        "deny",
    )


def test_each_answer_shows_its_read_back_and_a_call():
    write(AMBIGUOUS)
    first, second = check("--ask", typed="q\n").stdout.split("\n  2. ")
    assert "reads: Never call `ship_order` if (`is_vip` is true and `is_flagged` is true) or" in first
    assert ("deny ship_order(" in first, "# allow under 2" in first) == (True, True)
    assert ("allow ship_order(" in second, "# deny under 1" in second) == (True, True)


def test_a_skipped_question_is_put_once_and_still_refuses_the_policy():
    write(UNITLESS + MISSPELT)
    done = check("--ask", typed="s\n1\n")
    assert (done.exit_code, rules(), done.stdout.count("1. In cents")) == (2, UNITLESS + SPELT, 1)


def test_what_is_no_choice_chooses_nothing():
    write(MISSPELT)
    typed = f"\n0\n{further(1)}\n-1\n²\nm\nyes\n"
    assert (check("--ask", typed=typed).exit_code, rules()) == (2, MISSPELT)


@pytest.mark.parametrize("ending", ["", "q\n", "w\n"], ids=["end of input", "quit", "while writing"])
def test_stopping_keeps_the_answers_so_far(ending):
    write(MISSPELT + UNITLESS)
    assert (check("--ask", typed=f"1\n{ending}").exit_code, rules()) == (2, SPELT + UNITLESS)


def test_an_interrupt_while_writing_leaves_the_file_whole(monkeypatch):
    def interrupt(handle):
        raise KeyboardInterrupt

    write(MISSPELT)
    monkeypatch.setattr(os, "fsync", interrupt)
    assert (check("--ask", typed="1\n").exit_code, rules()) == (2, MISSPELT)
    assert sorted(os.listdir()) == ["policy.guard", "tools.json"]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_file_keeps_its_mark_line_endings_and_permissions(ending):
    def saved(text):
        return ("\ufeff" + text.replace("\n", ending)).encode()

    POLICY.write_bytes(saved(MISSPELT + HEAD + UNITLESS))
    POLICY.chmod(0o640)
    mode = stat.S_IMODE(POLICY.stat().st_mode)
    check("--ask", typed="1\n1\n")
    added = "\nThe `amount_minor` of `send_wire` is in cents.\n"
    assert POLICY.read_bytes() == saved(SPELT + HEAD + UNITLESS + added)
    assert stat.S_IMODE(POLICY.stat().st_mode) == mode


def test_an_answer_goes_into_the_included_file_behind_its_link():
    Path("shared").mkdir()
    Path("shared/real.guard").write_text(MISSPELT)
    Path("base.guard").symlink_to("shared/real.guard")
    write("Include `base.guard`.\n")
    assert check("--ask", typed="1\n").exit_code == 0
    assert (Path("shared/real.guard").read_text(), rules()) == (SPELT, "Include `base.guard`.\n")
    assert Path("base.guard").is_symlink()


def test_an_edit_made_while_the_question_waits_is_not_overwritten(monkeypatch):
    def edit_then_answer(*_, **__):
        if rules() == MISSPELT:
            write(f"Never cancel.\n{MISSPELT}")
        return "1"

    write(MISSPELT)
    monkeypatch.setattr(click, "prompt", edit_then_answer)
    assert "Nothing was written" in check("--ask").stdout
    assert rules() == f"Never cancel.\n{SPELT}"


def test_the_authors_own_rewrite_is_compiled_before_it_is_offered():
    write(f"[cap] {UNREADABLE} Never cancel.\n")
    done = check("--ask", typed=f"w\nNever juggle\nw\nNever refund more than $50\n{further(1)}\n")
    assert "That is refused: 'juggle'" in done.stdout
    assert (done.exit_code, rules()) == (0, "[cap] Never refund more than $50. Never cancel.\n")


@pytest.mark.parametrize("content", [None, HEAD, "Never cancel."], ids=["no file", "no rule", "no tools"])
def test_what_no_answer_can_mend_is_only_reported(content):
    if content:
        POLICY.write_text(content)
    done = check("--ask")
    assert (done.exit_code, done.stdout, done.stderr[:7]) == (2, "", "Error: ")


def test_a_question_cannot_steer_the_terminal():
    write("Never frobnicate \x1b]0;title\x07.\n")
    assert "\x1b]" not in check("--ask", typed="w\n\x1b]0;title\x07\n").stdout.partition("Write: ")[0]
