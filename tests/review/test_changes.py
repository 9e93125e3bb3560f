import json

import pytest

from guardagent.review import review_source
from tests.review.samples import BUG, FIXED, function


def notes(old, new):
    return [f for f in review_source(function(new), earlier=function(old)) if f.level == "note"]


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("if a: | >p()", "if not a: | >p()", "inverts the"),
        ("if a: | >p()", "if not a: | >p() | >q()", "inverts the"),
        ("if a is None: | >p()", "if a: | >p()", "reverses"),
        ("if a < 3: | >p()", "if a > 3: | >p()", "reverses"),
        ("if a and b: | >p()", "if a and not b: | >p()", "a part"),
        ("if a: | >p()", "if not a and b: | >p()", "a part"),
        ("if a and b: | >p()", "if a or b: | >p()", "swaps `and` and `or`"),
        ("if not (a and b): | >p()", "if not a and not b: | >p()", "De Morgan"),
        ("if a: | >p() | else: | >q()", "if a: | >q() | else: | >p()", "branches swapped"),
        ("if a and b: | >p() | else: | >q()", "if not a and not b: | >q() | else: | >p()", "De Morgan"),
        ("if a: | >p()", "if a: | >return | p()", "branches swapped"),
        ("while a: | >p()", "while not a: | >p()", "inverts the"),
        ("assert a in b", "assert a not in b", "inverts the"),
        ("p(flag=not a)", "p(flag=a)", "inverts the"),
        ("return 1 if a else 2", "return 2 if a else 1", "branches swapped"),
        ("return [i for i in items if i.p]", "return [i for i in items if not i.p]", "inverts the"),
        ("return not any(i.p for i in items)", "return any(not i.p for i in items)", "inverts the"),
        ("match a: | >case 1 if b: | >>p()", "match a: | >case 1 if not b: | >>p()", "inverts the"),
    ],
)
def test_inversions(old, new, says):
    [note] = notes(old, new)
    assert says in note.problem


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("if not (a and b): | >p()", "if not b or not a: | >p()"),
        ("if not a < b: | >p()", "if b <= a: | >p()"),
        ("if len(items) == 0: | >p()", "if not items: | >p()"),
        ("if a != 1 and a != 2: | >p()", "if a not in (1, 2): | >p()"),
        ("if a and (b or c): | >p()", "if a and b or a and c: | >p()"),
        ("if not 0 < a < 9: | >p()", "if a <= 0 or a >= 9: | >p()"),
        ("if a: | >p() | else: | >q()", "if not a: | >q() | else: | >p()"),
        ("if a: | >p(1) | else: | >q(1)", "if not a: | >q(2) | else: | >p(2)"),
        ("if a: | >return b | else: | >return not b", "if not a: | >return not b | else: | >return b"),
        ("if a and b: | >p() | elif a: | >q()", "if a and not b: | >q() | elif a: | >p()"),
        ("if a and b: | >p()", "if a: | >if b: | >>p()"),
        ("if a: | >p()", "if not a: | >return | p()"),
        ("if a: | >pass | else: | >p()", "if not a: | >p()"),
        ("if a: | >return True | return False", "return bool(a)"),
        ("if a: | >return True | return False", "if not a: | >return False | return True"),
        ("return 1 if a else 2", "return 2 if not a else 1"),
        ("return not any(i.p for i in items)", "return all(not i.p for i in items)"),
        ("r = 1 | if a: | >r = 2 | return r", "r = 2 | if not a: | >r = 1 | return r"),
        ("ok = a == b | if ok: | >p()", "ok = a != b | if not ok: | >p()"),
        ("return a or b", "return b or a"),
        ("if a < 3: | >p()", "if a <= 3: | >p()"),
        ("if a: | >p()", "if a and b: | >p()"),
    ],
)
def test_rewrites_that_invert_nothing(old, new):
    assert notes(old, new) == []


def test_the_example_tells_old_from_new():
    [note] = notes("if a > 10 and b: | >p()", "if a <= 10 and b: | >p()")
    assert "`b = True`" in note.example
    assert note.edit.text == "    if a > 10 and b:"


def test_the_note_is_on_the_changed_one_of_two_alike():
    [note] = notes("assert a | assert not a", "assert not a | assert not a")
    assert note.line == 2


def test_a_renamed_function_keeps_its_findings_and_its_conditions():
    old = "def one():\n    if not is_admin:\n        grant_access()\n    return a < b\n"
    new = old.replace("one", "two").replace("<", ">=")
    assert [(f.rule, f.line) for f in review_source(new, earlier=old)] == [("inverted-condition", 4)]


def test_only_what_is_new_since_the_merge_base_is_reported(repository, review):
    repository.write("old.py", BUG)
    repository.write("moved.py", BUG + "print('a line by which git knows the file')\n")
    repository.write("on_main.py", BUG)
    repository.commit()
    repository.git("switch", "-qc", "topic")
    repository.write("old.py", "import os\n\n" + BUG)
    repository.git("mv", "moved.py", "é new.py")
    repository.commit()
    repository.git("switch", "-q", "main")
    repository.write("on_main.py", FIXED)
    repository.commit()
    repository.git("switch", "-q", "topic")
    assert review("--diff", "main").exit_code == 0
    repository.write("untracked.py", BUG)
    result = review("--diff", "main", "--format", "json")
    assert (result.exit_code, [f["path"] for f in json.loads(result.stdout)]) == (1, ["untracked.py"])


def test_notes_do_not_fail(repository, review):
    repository.write("lanes.py", "lane = 1 if group == 'B' else 2\n")
    repository.commit()
    repository.write("lanes.py", "lane = 1 if group != 'B' else 2\n")
    result = review("--diff", "HEAD")
    assert result.exit_code == 0
    assert "note [inverted-condition]" in result.stdout


@pytest.mark.parametrize("base", ["nowhere", "--all"])
def test_an_unknown_base_is_refused(repository, review, base):
    repository.commit()
    result = review(f"--diff={base}")
    assert result.exit_code == 2
    assert "no merge base" in result.stderr


def test_a_rewrite_does_not_make_old_logic_a_new_finding():
    old = function("for i in items: | >if i not in self.valid_keys: | >>a.drop(i)")
    new = function("for i in items: | >if i in self.valid_keys: | >>continue | >a.drop(i)")
    assert review_source(new) != []
    assert review_source(new, earlier=old) == []


def test_a_new_comment_on_old_logic_can_be_a_new_finding():
    body = "if not a.is_hidden: | >return | p()"
    new = function(f"# Skip it if it is hidden. | {body}")
    assert [f.rule for f in review_source(new, earlier=function(body))] == ["comment-contradicts"]
