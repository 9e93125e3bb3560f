import json
import shlex
from pathlib import Path

import pytest
import yaml
from sarif_pydantic import Sarif

from tests.review.samples import BUG, FIXED


def found(result):
    return [(finding["path"], finding["rule"]) for finding in json.loads(result.stdout)]


def test_the_code_is_read_and_not_run(repository, review):
    repository.write("app.py", "open('ran', 'w')\n" + BUG)
    result = review()
    assert result.exit_code == 1
    assert result.stdout.startswith(
        "app.py:2:4: [permission-side] `grant_access` is called when `is_admin` is false."
    )
    assert "Fix: write `is_admin`." in result.stdout
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    "content",
    [
        b"def (:\n",
        b"x = '\xff'\n",
        b"x = 1\0\n",
        b"# coding: none\n",
        b"(" * 999,
        b"x = " + b"1 + " * 99999 + b"1",
    ],
    ids=range(6),
)
def test_a_file_that_does_not_parse_is_reported_and_the_rest_go_on(repository, review, content):
    Path("a.py").write_bytes(content)
    repository.write("b.py", BUG)
    assert found(review("--format", "json")) == [("a.py", "not-reviewed"), ("b.py", "permission-side")]


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf\n\n" + BUG.encode(),
        f"\n\n{BUG}".replace("\n", "\r\n").encode(),
        f"# coding: latin-1\n# é\f\n{BUG}".encode("latin-1"),
    ],
)
def test_files_as_they_are_saved(repository, review, content):
    Path("a.py").write_bytes(content)
    [finding] = json.loads(review("--format", "json").stdout)
    assert (finding["line"], finding["rule"]) == (3, "permission-side")


@pytest.mark.parametrize(
    ("text", "exit_code"),
    [
        ("if not is_admin:  # guardagent: ignore\n    grant_access()\n", 0),
        ("if not is_admin:  # guardagent: ignore[contradiction, permission-side]\n    grant_access()\n", 0),
        ("# guardagent: ignore[permission-side]\n" + BUG, 0),
        (BUG + "# guardagent: ignore-file\n", 0),
        ("if not is_admin:  # guardagent: ignore[contradiction]\n    grant_access()\n", 1),
        ("x = 1  # guardagent: ignore\n" + BUG, 1),
        ("x = '# guardagent: ignore-file'\n" + BUG, 1),
    ],
)
def test_suppression(repository, review, text, exit_code):
    repository.write("a.py", text)
    assert review().exit_code == exit_code


def test_gitignore_and_environments(repository, review):
    repository.write(".gitignore", "!\nbuild/\n*_pb2.py\n")
    repository.write("src/.gitignore", "!kept_pb2.py\n")
    repository.write("env/pyvenv.cfg", "")
    for name in ("build/a.py", "env/a.py", "src/a_pb2.py", "src/kept_pb2.py"):
        repository.write(name, BUG)
    for paths in ([], ["src"]):
        assert found(review(*paths, "--format", "json")) == [("src/kept_pb2.py", "permission-side")]
    assert review("build").exit_code == review("src/a_pb2.py").exit_code == 1


@pytest.mark.parametrize("setting", ['exclude = ["legacy/"]', 'ignore = ["permission-side"]'])
def test_settings(repository, review, setting):
    repository.write("pyproject.toml", f"[tool.guardagent.review]\n{setting}\n")
    repository.write("legacy/a.py", BUG)
    assert review().exit_code == review("legacy/a.py").exit_code == 0


@pytest.mark.parametrize(
    ("setting", "says"),
    [
        ("exlude = []", "'exlude'"),
        ("ignore = ['nope']", "'nope'"),
        ("exclude = 'a'", "list"),
        ("=", "line 2"),
        ("policy = 'gone.guard'", "gone.guard"),
    ],
)
def test_bad_settings_are_refused(repository, review, setting, says):
    repository.write("pyproject.toml", f"[tool.guardagent.review]\n{setting}\n")
    repository.write("a.py", FIXED)
    result = review()
    assert result.exit_code == 2
    assert says in result.stderr


@pytest.mark.parametrize("table", ["guardagent", "guardagent.Review", "GuardAgent.review"])
def test_settings_in_the_wrong_table_are_refused(repository, review, table):
    repository.write("pyproject.toml", f"[tool.{table}]\npolicy = 'code.guard'\n")
    repository.write("a.py", FIXED)
    assert "use [tool.guardagent.review]" in review().stderr


def test_names_and_gitignore_as_windows_saves_them(repository, review):
    Path(".gitignore").write_bytes("# généré\r\nb.py\r\n".encode("cp1252"))
    repository.write("A.PY", BUG)
    repository.write("b.py", BUG)
    assert found(review("--format", "json")) == [("A.PY", "permission-side")]


def test_several_processes_give_the_same_report(repository, review):
    for number in range(20):
        repository.write(f"m{number}.py", BUG if number % 2 else FIXED)
    assert review("-j", "2").stdout == review("-j", "1").stdout != ""


def test_sarif(repository, review):
    repository.write("my app.py", BUG)
    [run] = Sarif.model_validate_json(review("--format", "sarif").stdout).runs
    [result] = run.results
    assert run.tool.driver.rules[result.rule_index].id == result.rule_id == "permission-side"
    place = result.locations[0].physical_location
    assert (place.artifact_location.uri, place.region.start_line) == ("my%20app.py", 1)
    assert (place.region.start_column, place.region.end_line, place.region.end_column) == (4, 1, 16)


def test_sarif_has_what_code_scanning_requires_and_no_placeholder_or_link(repository, review):
    repository.write("a.py", "if a.is_wet():\n    print('bed is not wet: {0} [here](1)')\n")
    [run] = json.loads(review("--format", "sarif").stdout)["runs"]
    texts = ("shortDescription", "fullDescription", "help")
    assert all(rule[key]["text"] for rule in run["tool"]["driver"]["rules"] for key in texts)
    [result] = run["results"]
    assert result["partialFingerprints"]["primaryLocationLineHash"]
    assert "{{0}} [here]\u200b(1)" in result["message"]["text"]


def test_github_gets_paths_from_the_root_of_the_repository(repository, review, monkeypatch):
    repository.write("src/a.py", BUG)
    monkeypatch.chdir("src")
    assert "file=src/a.py," in review("--format", "github").stdout
    assert '"uri": "src/a.py"' in review("--format", "sarif").stdout


def test_reviewed_text_cannot_start_a_workflow_command_or_steer_a_terminal(repository, review):
    repository.write("a,b.py", "if a.is_wet():\n    print('bed is not wet, 100%\\n::warning::\\x1b[2J')\n")
    [line] = review("--format", "github").stdout.splitlines()
    assert line.startswith("::error file=a%2Cb.py,line=1,col=4,title=message-contradicts::")
    assert "100%25" in line
    assert "\\x1b[2J" in review().stdout


def test_plain_output_holds_no_workflow_command(repository, review):
    repository.write("::error::\x1b.py", "if a.is_wet():\n    print('bed is not wet ##[error]')\n")
    assert review().stdout.startswith("\\::error::\\x1b.py")
    assert "##[" not in review().stdout
    assert "\x1b" not in review("--format", "github", color=True).stdout


def test_the_pre_commit_hook(repository, review):
    [hook] = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    program, command, *options = shlex.split(hook["entry"])
    repository.write("script", BUG)
    assert (program, command, review(*options, "script").exit_code) == ("guardagent", "review", 1)
