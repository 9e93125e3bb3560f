import json

import pytest

from guardagent.language.code import load_code_policy
from guardagent.review import review_source
from tests.review.samples import function

POLICY = """
Never call promote unless is_admin.
Never call refund if amount > 200.
Never call os.system.
Never call eval.
The decorator `admin_required` ensures is_admin.
If is_root, then is_admin.
"""


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    path = tmp_path_factory.mktemp("policy") / "code.guard"
    path.write_text(POLICY)
    policy = load_code_policy(path)
    return lambda text: [f for f in review_source(text, policy=policy) if f.rule.startswith("policy")]


@pytest.mark.parametrize(
    "body",
    [
        "if self.request.user.is_admin: | >log(user) | >promote()",
        "if not user.is_admin(): | >raise Refused() | self.promote()",
        "if not is_admin(user): | >sys.exit(1) | promote()",
        "if user['is_admin'] and a: | >promote()",
        "assert user.is_admin | promote()",
        "user.is_admin and promote()",
        "return promote() if user.is_admin else None",
        "return [promote(i) for i in items if i.is_admin]",
        "allowed = user.is_admin | log(allowed) | if allowed: | >promote()",
        "is_admin = user.role == 'admin' | if is_admin: | >promote()",
        "allowed = False | if user.is_admin: | >allowed = True | if allowed: | >promote()",
        "if a and not user.is_admin: | >return | if a: | >promote()",
        "for i in items: | >if not i.is_admin: | >>continue | >promote(i)",
        "for i in items: | >if i.is_admin: | >>break | else: | >return | promote(i)",
        "while not user.is_admin: | >user = ask() | promote()",
        "try: | >if not user.is_admin: | >>raise Refused() | except Refused: | >return | promote()",
        "match user.is_admin: | >case True: | >>promote()",
        "match user: | >case User(is_admin=True): | >>promote()",
        "from acl import is_admin as trusted | if trusted(user): | >promote()",
        "if user.is_root: | >promote()",
        "amount = a.total() | if amount <= 100: | >refund(amount)",
        "if a <= b and b < 150: | >refund(amount=a)",
        "refund(amount=200)",
        "self.model.eval()",
    ],
)
def test_proved(verdicts, body):
    assert verdicts(function(body)) == []


@pytest.mark.parametrize(
    "body",
    [
        "promote()",
        "if not user.is_admin: | >log(user) | promote()",
        "if user.is_admin or a: | >promote()",
        "if user.is_admin: | >user = a | >promote()",
        "if user.is_admin: | >user.is_admin = a | >promote()",
        "allowed = user.is_admin | if a: | >allowed = True | if allowed: | >promote()",
        "allowed = user.is_admin | for i in items: | >if allowed: | >>promote() | >allowed = i",
        "for i in items: | >if i.is_admin: | >>break | promote(i)",
        "try: | >assert user.is_admin | except AssertionError: | >pass | promote()",
        "try: | >if not user.is_admin: | >>return | finally: | >promote()",
        "with suppress(Refused): | >if not user.is_admin: | >>raise Refused() | promote()",
        "if not self.ready: | >self.prepare() | >if self.ready: | >>promote()",
        "one = next(items) | two = next(items) | if one and not two: | >promote()",
        "if user.is_admin: | >return lambda: promote()",
        "if a.amount < 500: | >refund(a.amount)",
        "amount = a | if amount < 200: | >refund(amount * 2)",
        "refund(amount=201)",
        "from acl import promote as p | p()",
        "import os as system | system.system(a)",
        "from os import system | system(a)",
        "getattr(a, 'promote')()",
        "eval(a)",
    ],
)
def test_refuted(verdicts, body):
    assert [finding.rule for finding in verdicts(function(body))] == ["policy-violation"]


@pytest.mark.parametrize(
    "body",
    [
        "if user.is_admin: | >def later(): | >>promote()",
        "self.later(promote)",
        "require_admin(user) | promote()",
        "if a.is_admin and not b.is_admin: | >promote()",
    ],
)
def test_not_proved(verdicts, body):
    assert [finding.rule for finding in verdicts(function(body))] == ["policy-not-proved"]


@pytest.mark.parametrize(
    ("header", "proved"),
    [
        ("@admin_required", True),
        ("@app.route('/')\n@auth.admin_required()", True),
        ("from auth import admin_required as only\n@only", True),
        ("@admin_required\n@app.route('/')", False),
        ("@login_required", False),
    ],
)
def test_decorators(verdicts, header, proved):
    assert (verdicts(f"{header}\ndef view():\n    promote()\n") == []) is proved


def test_a_refutation_shows_the_path(verdicts):
    [finding] = verdicts(function("if a > 3: | >if not user.is_admin: | >>return | promote()"))
    assert finding.when == "It runs when `a` is at most `3` (line 2)."
    assert "`user.is_admin = False`" in finding.example


def test_a_deleted_check_above_an_unchanged_call(repository, review):
    repository.write("pyproject.toml", "[tool.guardagent.review]\npolicy = 'code.guard'\n")
    repository.write("code.guard", POLICY)
    repository.write("app.py", function("eval(a) | if not user.is_admin: | >return | promote()"))
    repository.commit()
    repository.write("app.py", function("eval(a) | promote()"))
    found = json.loads(review("--diff", "HEAD", "--format", "json").stdout)
    assert [(finding["rule"], finding["line"]) for finding in found] == [("policy-violation", 3)]


def test_a_rule_that_code_cannot_be_held_to_is_refused_even_if_nothing_makes_the_call(repository, review):
    repository.write("code.guard", "Never call eval.\nNever call promote more than 3 times.\n")
    result = review("--policy", "code.guard")
    assert result.exit_code == 2
    assert "code.guard:2" in result.stderr
