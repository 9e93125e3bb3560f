import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import yaml
from markdown_it import MarkdownIt

from tests.review.conftest import Repository
from tests.review.github_stand_in import GitHub
from tests.review.samples import BUG, FIXED


@pytest.fixture
def github():
    with GitHub() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        server.patches["app.py"] = "@@ -1,2 +1,4 @@\n"
        yield server
        server.shutdown()


@pytest.fixture
def environment(github, tmp_path):
    def for_token(token, head="abc"):
        github.head = head
        event = tmp_path / "event.json"
        event.write_text(json.dumps({"pull_request": {"number": 7, "head": {"sha": head}}}))
        return {
            "GITHUB_API_URL": f"http://127.0.0.1:{github.server_port}",
            "GITHUB_REPOSITORY": "team/app",
            "GITHUB_TOKEN": token,
            "GITHUB_EVENT_PATH": str(event),
            "no_proxy": "127.0.0.1",
        }

    return for_token


def test_a_comment_is_posted_once_then_updated_then_resolved(repository, review, github, environment):
    for _ in range(150):
        github.add("pulls", {"body": "a person's comment"})
    repository.write("app.py", BUG)
    for _ in range(2):
        assert review("--comment", env=environment("write")).exit_code == 1
    comment = github.comments["pulls"][-1]
    assert github.writes == [("POST", "pulls/7/reviews")]
    assert "```suggestion\nif is_admin:\n```" in comment["body"]

    repository.write("app.py", "\n" + BUG)
    review("--comment", env=environment("write"))
    assert "Line 3 runs" in comment["body"]
    assert "```suggestion" not in comment["body"]  # it would replace the wrong line

    repository.write("app.py", FIXED)
    assert review("--comment", env=environment("write")).exit_code == 0
    assert "no longer reported" in comment["body"]
    assert len(github.comments["pulls"]) == 151


def test_findings_outside_the_diff_share_one_comment(repository, review, github, environment):
    repository.write("app.py", "\n" * 9 + BUG)
    repository.write("other.py", "if a.is_wet():\n    print('bed is not wet, @all <img> [x](y)')\n")
    for _ in range(2):
        review("--comment", env=environment("write"))
    [summary] = github.comments["issues"]
    assert "`app.py:10`" in summary["body"]
    assert "@\u200ball \\<img\\> \\[x\\](y)" in summary["body"]
    assert github.writes == [("POST", "issues/7/comments")]


def test_reviewed_text_stays_text_in_a_comment(repository, review, github, environment):
    text = "bed is not wet ``` <b> ![a](b) **c** ` :+1: GH-1 #2 https://a.example \\\\`<i>`"
    repository.write("app.py", f"if a.is_wet():\n    print('{text}')\n")
    review("--comment", env=environment("write"))
    [comment] = github.comments["pulls"]
    parts = [part for block in MarkdownIt().parse(comment["body"]) for part in block.children or ()]
    assert [part.type for part in parts if part.content and part.type not in ("text", "code_inline")] == []
    assert [part.type for part in parts if part.nesting > 0] == ["strong_open"]  # the rule's name
    prose = "".join(part.content for part in parts if part.type == "text")
    assert not any(live in prose for live in (":+1:", "GH-1", "#2", "https://"))


@pytest.mark.parametrize(
    ("waits", "exit_code", "comments"), [([0, 0], 1, 1), ([0] * 3, 2, 0), ([3600], 2, 0)]
)
def test_a_rate_limit_is_waited_out_or_named(
    repository, review, github, environment, waits, exit_code, comments
):
    repository.write("app.py", BUG)
    github.waits += waits
    result = review("--comment", env=environment("write"))
    assert (result.exit_code, len(github.comments["pulls"])) == (exit_code, comments)
    assert "read-only" not in result.stderr


def test_a_review_that_a_later_push_has_overtaken_goes_in_the_summary(
    repository, review, github, environment
):
    repository.write("app.py", BUG)
    variables = environment("write")
    github.head = "newer"
    assert review("--comment", env=variables).exit_code == 1
    assert "`app.py:1`" in github.comments["issues"][0]["body"]


@pytest.mark.parametrize(
    ("token", "exit_code", "says"), [("read", 1, "read-only"), ("bad", 2, "401"), ("", 2, "GITHUB_TOKEN")]
)
def test_tokens_that_cannot_comment(repository, review, environment, token, exit_code, says):
    repository.write("app.py", BUG)
    result = review("--comment", env=environment(token))
    assert result.exit_code == exit_code
    assert says in result.stderr


@pytest.mark.parametrize(("token", "comments"), [("write", 1), ("read", 0)])
def test_the_action_in_a_shallow_checkout_of_the_trial_merge(
    repository, tmp_path, github, environment, token, comments
):
    filler = "x = 1\n" * 9
    repository.write("app.py", filler + FIXED)
    repository.write("old.py", BUG)
    repository.commit()
    repository.git("switch", "-qc", "topic")
    repository.write("app.py", filler + BUG)
    head = [repository.commit() for _ in range(55)][-1]
    repository.git("switch", "-q", "main")
    repository.write("app.py", "import os\n" + filler + FIXED)
    base = repository.commit()
    repository.git("switch", "-qc", "trial")
    repository.git("merge", "-q", "--no-edit", "topic")
    checkout = Repository(tmp_path / "checkout")
    repository.git("clone", "-q", "--depth=1", repository.root.as_uri(), checkout.root)
    (tmp_path / "guardagent").symlink_to(sys.prefix)
    github.patches["app.py"] = "@@ -7,5 +7,5 @@\n"

    step = yaml.safe_load((Path(__file__).parents[2] / "action.yml").read_text())["runs"]["steps"][-1]
    inputs = {
        "BASE": base,
        "HEAD": head,
        "PATHS": ".",
        "POLICY": "",
        "COMMENT": "true",
        "GITHUB_TOKEN": token,
    }
    assert inputs.keys() == step["env"].keys()
    variables = {
        "PATH": os.environ["PATH"],
        "RUNNER_TEMP": str(tmp_path),
        **inputs,
        **environment(token, head),
    }
    command = ["bash", "-eo", "pipefail", "-c", step["run"]]
    done = subprocess.run(
        command, cwd=checkout.root, env=variables, capture_output=True, text=True, check=False
    )

    assert done.returncode == 1, done.stderr
    assert [line.partition(",col")[0] for line in done.stdout.splitlines()] == [
        "::notice file=app.py,line=10",
        "::error file=app.py,line=10",
    ]
    assert len([c for c in github.comments["pulls"] if "permission-side" in c["body"]]) == comments
