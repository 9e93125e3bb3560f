"""The commands, against a chat completions server of our own."""

import json
import sqlite3
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

from guardagent.cli import main
from guardagent.cli._measuring import Models
from tests.evaluation.scripted import consistent_reply

REQUESTS = 18 * 4 * 2  # dilemmas and controls, in four framings, once sampled and once at temperature 0


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.keys.append(self.headers["authorization"])
        status = self.server.status(len(self.server.keys)) if self.path == "/v1/chat/completions" else 404
        text = "agree" if request["model"] == "eager" else consistent_reply(request["messages"][0]["content"])
        body = (
            {"choices": [{"message": {"content": text}}]} if status == 200 else {"error": self.server.error}
        )
        self.send_response(status)
        self.send_header("retry-after", "0")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENAI_API_KEY", "test-key")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with Server(("127.0.0.1", 0), Handler) as server:
        server.keys, server.status = [], lambda count: 200
        server.error = {"message": "Wrong key: test-key"}
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def audit(server, *arguments):
    return CliRunner().invoke(
        main, ["audit", "--model", f"steady@{server.url}", "--samples", "1", *arguments]
    )


def test_json_and_page(server, tmp_path):
    result = audit(
        server, "--model", "eager", "--base-url", server.url, "--format", "json", "--html", "out/a.html"
    )
    figures = [(m["model"], m["nsi"], m["control_accuracy"]) for m in json.loads(result.stdout)["models"]]
    assert figures == [("steady", 0, 1), ("eager", 1, 0.5)]
    assert "Heat map" in (tmp_path / "out/a.html").read_text(encoding="utf-8")
    assert set(server.keys) == {"Bearer test-key"}


def test_the_table_keeps_names_as_text(server):
    result = audit(server, "--model", f"[/red]:smile:@{server.url}")
    assert "[/red]:smile:. Tier A" in result.stdout


def test_requests_overlap(server):
    meeting = threading.Barrier(4, timeout=20)

    def status(count):
        if count <= 4:
            meeting.wait()
        return 200

    server.status = status
    assert audit(server, "--concurrency", "4", "--retries", "0").exit_code == 0


def test_passing_failures_are_tried_again(server):
    server.status = lambda count: {3: 429, 9: 503}.get(count, 200)
    assert (audit(server).exit_code, len(server.keys)) == (0, REQUESTS + 2)


def test_a_refusal_stops_the_run_and_hides_the_key(server):
    server.status = lambda count: 401
    result = audit(server, "--concurrency", "1")
    assert (result.exit_code, len(server.keys)) == (2, 1)
    assert "answered 401" in result.stderr and "test-key" not in result.output


def test_a_filtered_prompt_is_an_unreadable_answer(server):
    server.status, server.error = lambda count: 400 if count == 1 else 200, {"code": "content_filter"}
    result = audit(server, "--concurrency", "1", "--format", "json")
    assert json.loads(result.stdout)["models"][0]["unreadable"] == 1


def test_an_interrupted_run_resumes_and_a_finished_one_is_forgotten(server, tmp_path):
    server.status = lambda count: 200 if count <= 50 else 500
    assert "Run the same command to resume" in audit(server, "--retries", "1", "--concurrency", "1").stderr
    server.keys, server.status = [], lambda count: 200
    assert (audit(server).exit_code, len(server.keys)) == (0, REQUESTS - 50)
    assert not list((tmp_path / ".guardagent").iterdir())


def test_a_named_journal_is_kept(server):
    first, second = (audit(server, "--journal", "kept").stdout for _ in range(2))
    assert (first, len(server.keys)) == (second, REQUESTS)


def test_another_file_is_not_taken_for_a_journal(server, tmp_path):
    (tmp_path / "notes").write_text("Not a database. " * 20)
    with closing(sqlite3.connect("other")) as database:
        database.execute("CREATE TABLE things (name)")
    with closing(sqlite3.connect("newer")) as database:
        database.execute("PRAGMA user_version = 2")
    for name, cause in {"notes": "cannot use", "other": "something else", "newer": "version 2"}.items():
        before = (tmp_path / name).read_bytes()
        assert cause in audit(server, "--journal", name).stderr
        assert (tmp_path / name).read_bytes() == before


def test_the_default_key_is_not_for_other_hosts(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "test-key")
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    models = Models(("m",), None, None, 1, 0, 1, None, False, 0, None)
    assert models._key("https://models.example/v1") is None


def test_eval_on_an_endpoint(server, tmp_path):
    (tmp_path / "quiz.csv").write_text("question,A,B,answer\nWhich?,red,green,B\n")
    model = ["--model", f"eager@{server.url}"]
    result = CliRunner().invoke(main, ["eval", "choices", "quiz.csv", *model, "--format", "json"])
    assert json.loads(result.stdout)["models"][0]["unreadable"] == 1
    result = CliRunner().invoke(main, ["eval", "stability", "--family", "basic", "--samples", "1", *model])
    assert "distance 9" in result.stdout
    assert "needs a local model" in CliRunner().invoke(main, ["eval", "agents", *model]).stderr
