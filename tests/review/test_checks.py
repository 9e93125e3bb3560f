import json
from pathlib import Path
from textwrap import dedent

import pytest

from guardagent.review import review_source
from guardagent.review.checks import CHECKS
from tests.review.samples import function

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text().splitlines()]
BUGS = [case for case in CASES if "buggy" in case]


def applied(text, finding):
    lines = text.split("\n")
    lines[finding.edit.first_line - 1 : finding.edit.last_line] = [finding.edit.text]
    return "\n".join(lines)


@pytest.mark.parametrize("case", [c for c in BUGS if c["kind"] != "no_local_evidence"], ids=lambda c: c["id"])
def test_a_bug_is_found_and_explained_and_its_fix_restores_the_twin(case):
    [finding] = review_source(case["buggy"])
    assert finding.line == case["line"]
    assert finding.when and finding.example and finding.suggestion
    assert review_source(applied(case["buggy"], finding), earlier=case["fixed"]) == []


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_twins_and_look_alikes_are_clean(case):
    assert review_source(case.get("fixed") or case["clean"]) == []


@pytest.mark.parametrize("case", BUGS, ids=lambda case: case["id"])
def test_every_bug_gets_a_note_as_a_change(case):
    notes = [f.line for f in review_source(case["buggy"], earlier=case["fixed"]) if f.level == "note"]
    assert notes == [case["line"]]


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.RULE)
def test_the_examples_in_a_checks_docstring(check):
    wrong, right = map(dedent, check.__doc__.partition("Wrong:\n")[2].split("Right:\n"))
    assert [finding.rule for finding in review_source(wrong)] == [check.RULE]
    assert review_source(right) == []
    assert f"`{check.RULE}`" in (Path(__file__).parents[2] / "docs" / "review.md").read_text()


FAULTS = {
    "bad-state-use": [
        "return x is None and x.name",
        "return x is not None or x.name",
        "return x.name if x is None else x",
        "missing = x is None | if missing: | >return x.name",
        "if (found := self.find(a)) is None: | >return found.name",
        "while not items: | >items.pop()",
        "for item in items: | >if item is not None: | >>continue | >item.run()",
        "try: | >if x is None: | >>x.run() | finally: | >self.done()",
        "match x: | >case None: | >>return x.name",
        "return [item.name for item in items if item is None]",
        "if a not in self.jobs: | >del self.jobs[a]",
        "if a not in b: | >b[a] += 1",
        "if not a.get('size'): | >return int(a['size']) + 1",
        "if not hasattr(a, 'size'): | >return a.size",
        "if not callable(a): | >return a()",
        "if len(items) < 2: | >return items[1]",
        "if a == 0: | >return b / a",
        "if not self.timer: | >self.timer.cancel()",
        "if not os.path.exists(a): | >os.remove(a)",
        "if os.path.isdir(a): | >os.makedirs(a)",
        "if isinstance(a, str): | >a = a.decode()",
        "if a is not None or b is not None: | >return a.size + b.size",
    ],
    "contradiction": [
        "return a != Color.red or a != Color.green",
        "return a.get('mode') != 'r' or a.get('mode') != 'w'",
        "return not isinstance(a, str) or not isinstance(a, bytes)",
        "return a not in (1, 2) or a not in (3, 4)",
        "return a < b and a > b",
        "if a != 'r' or 'w': | >self.run()",
        "return '.' not in a and not a.endswith('.local')",
        "if not (a and b): | >return | if not a: | >raise ValueError(b)",
    ],
    "stuck-variable": ["if not self.started: | >return | self.launch() | self.started = True"],
    "discarded-value": [
        "if x is None: | >self.options['x'] = x",
        "return x if x is None else 30",
        "if a in self.cache: | >self.cache[a] = load(a) | return self.cache[a]",
        "if self.session is not None: | >self.session = Session() | self.session.send(a)",
        "if a in self.seen: | >self.seen.add(a)",
        "if isinstance(a, list): | >a = [a] | return a",
    ],
    "message-contradicts": [
        "if os.path.exists(a): | >log.error('%s does not exist', a)",
        "if isinstance(a, str): | >raise TypeError('a must be a string')",
        "if a == b: | >raise ValueError('the checksums do not match')",
        "if a > 0: | >raise ValueError('a must be positive')",
        "if a in ('r', 'w'): | >raise ValueError(f'Invalid mode {a}')",
        "if a not in self.users: | >raise KeyError(f'{a} already exists')",
        "if self.api_key: | >log.error('No API key configured')",
        "if a.returncode != 0: | >log.info('Build succeeded')",
        "if len(items) == 2: | >raise ValueError('takes exactly two items')",
        "assert not a.is_ready, 'a must be ready'",
    ],
    "name-contradicts": [
        "self.use_cache = a.skip_cache",
        "self.run(verify=a.insecure)",
        "return {'enabled': a.disabled}",
        "succeeded = a.returncode != 0",
        "valid_items = [item for item in items if not item.is_valid()]",
        "a.set_muted(a.is_muted())",
    ],
    "action-contradicts": [
        "if a.is_valid(): | >raise ValueError(a)",
        "if a in self.allowed_hosts: | >raise ValueError(a)",
        "if not self.should_retry: | >self.retry()",
        "if not a.skip_tests: | >return | run_tests()",
        "if self.ignore_errors: | >raise",
        "if a.dry_run: | >os.remove(b)",
    ],
    "comment-contradicts": [
        "# Create the folder if it doesn't exist. | if path_exists(a): | >create_folder(a)",
        "# Ignore messages from bots. | if not a.author.bot: | >return | self.answer(a)",
        "'''Raise ValueError if the queue is empty.''' | if not self.is_empty(): | >raise ValueError()",
    ],
    "permission-side": [
        "if user.is_admin: | >return | grant_access()",
        "denied = not user.is_admin | if denied: | >if a: | >>grant_access()",
        "if check_password(a): | >raise ValueError('Invalid password')",
        "if user.id == a.owner_id: | >raise PermissionDenied",
    ],
    "sibling-polarity": ["return a.p == b.p and a.q == b.q and a.r != b.r and a.s == b.s"],
}


@pytest.mark.parametrize(
    ("rule", "body"), [(rule, body) for rule, bodies in FAULTS.items() for body in bodies]
)
def test_faults(rule, body):
    assert [finding.rule for finding in review_source(function(body))] == [rule]


@pytest.mark.parametrize(
    "body",
    [
        "if x is None: | >x = load() | return x.name",
        "if x is None: | >for x in items: | >>x.run()",
        "if x is None: | >try: | >>x = load() | >except OSError: | >>return | >x.run()",
        "if x is None: | >return lambda x: x.name",
        "if x is None: | >return [x.name for x in items]",
        "def load(): | >nonlocal x | >x = 1 | if x is None: | >load() | >return x.real",
        "def fill(): | >items.append(1) | if not items: | >fill() | >return items[0]",
        "queue = self.queue | if not queue: | >self.fill() | >return queue[0]",
        "if self.value is None: | >await_value = yield | >return self.value.name",
        "if x is None: | >return x.__class__",
        "if not os.path.exists(a): | >open(a, 'w').close()",
        "if not items: | >with self.lock: | >>if items: | >>>return 1",
        "assert len(items) == 0 | assert a not in items",
        "if x is None: | >with pytest.raises(AttributeError): | >>x.run()",
        "return a.port or (443 if b == 'https' else 80)",
        "if isinstance(a, bool): | >raise TypeError('a must be an int, not bool')",
        "if isinstance(a, str): | >raise TypeError('a should be a list of strings')",
        "if x is not None: | >raise ValueError('cannot specify x for a stream')",
        "if self.entered: | >raise RuntimeError('Cannot enter twice')",
        "if x is None: | >raise AssertionError('x is not None')",
        "if not self.closed: | >self.closed = True | >self.flush()",
        "if user.is_admin: | >grant_access(a) | elif b: | >grant_access(c)",
        "if not user.is_admin: | >grant_read_access(a)",
        "if a.errno not in self.ignored_errors: | >raise",
        "# If the last line is empty, discard it. | if a.line: | >yield a.line",
        "if not isinstance(a, str): | >raise TypeError(f'A name is a str, not {a}')",
        "if not self.closed: | >log.debug('the pipe is closed') | >self.closed = True",
        "escape = no_escape",
        "is_open = a.history is None",
        "return b if a.decision else denial(a.decision)",
        "if a != 'none': | >raise ValueError(f'{a} is none of the tools')",
        "self.style = no_style() | no_errors = len(self.errors)",
    ],
)
def test_look_alikes(body):
    assert review_source(function(body)) == []


def test_a_fix_keeps_comments_and_wide_characters():
    text = "é = (size != 'é'  # or a mug\n     or size != 'pot')\n"
    [finding] = review_source(text)
    assert finding.column == 6
    assert applied(text, finding) == "é = (size != 'é'  # or a mug\n     and size != 'pot')\n"
