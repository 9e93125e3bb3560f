"""`check --ask --model`, against a chat completions server of our own."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from guardagent.analysis.suggesting import guide
from tests.cli.authoring import MISSPELT, SPELT, UNREADABLE, check, further, rules, verdict, write

CAP = "Never refund more than $50."


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.prompts.append(request["messages"][0]["content"])
        self.server.keys.append(self.headers["authorization"])
        replies = self.server.replies
        text = replies.pop(0) if len(replies) > 1 else replies[0]
        self.send_response(401 if text is None else 200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"content": text}}]}).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(shop, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "test-key")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.prompts, server.keys, server.replies = [], [], [offering(CAP)]
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        write(UNREADABLE)
        yield server
        server.shutdown()


def offering(*rewrites):
    return "Here you are.\n" + "\n".join(f"<rewrite>{each}</rewrite>" for each in rewrites)


def ask(server, typed, *options):
    return check("--ask", "--model", f"mock@{server.url}", *options, typed=typed)


def test_only_rewrites_that_compile_are_offered_and_the_picked_one_is_enforced(server):
    server.replies = [offering("Never juggle.", CAP, "Never refund over $50.", "Never refund over $90.")]
    first = f"{further(1)}. {CAP}\n     reads: Never call `refund_order` if `amount` is more than 50.\n"
    done = ask(server, f"{further(2)}\n")
    assert first in done.stdout
    assert ("juggle" in done.stdout, done.exit_code, rules()) == (False, 0, "Never refund over $90.")
    assert [verdict("refund_order", order_id="A", amount=each) for each in (90, 91)] == ["allow", "deny"]


@pytest.mark.parametrize("typed", ["s\n", "", "\n\n"])
def test_no_rewrite_counts_until_it_is_picked(server, typed):
    assert (ask(server, typed).exit_code, rules(), len(server.prompts)) == (2, UNREADABLE, 1)


def test_the_model_is_sent_the_guide_the_tools_and_the_sentence(server):
    ask(server, "q\n")
    (prompt,) = server.prompts
    assert guide() in prompt
    assert "argument: amount_minor (integer)" in prompt
    assert f"<sentence>\n{UNREADABLE}\n</sentence>" in prompt


def test_nothing_is_sent_without_the_option(server):
    assert (check("--ask", typed="m\ns\n").exit_code, server.prompts) == (2, [])


def test_a_question_with_a_reading_to_pick_goes_to_the_model_only_on_request(server):
    write(MISSPELT)
    ask(server, "1\n")
    assert (rules(), server.prompts) == (SPELT, [])
    write(MISSPELT)
    ask(server, f"m\n{further(1)}\n")
    assert rules() == f"{CAP}\n"


def test_a_guided_answer_does_not_send_the_sentence_again(server):
    ask(server, "1\nq\n")
    assert (rules(), len(server.prompts)) == (f"About `refund_order`: {UNREADABLE}", 1)


def test_the_model_is_shown_why_a_rewrite_was_refused(server):
    server.replies = [offering("Never juggle."), offering(CAP)]
    assert ask(server, f"{further(1)}\n").exit_code == 0
    assert "Never juggle.\n    'juggle'" in server.prompts[1]


@pytest.mark.parametrize(
    ("reply", "requests"),
    [
        (offering("Never juggle."), 3),
        ("No guard can do that.", 1),
        (f"<think>{offering(CAP)}</think>", 1),
        (f"<rewrite>{CAP}", 1),
    ],
)
def test_a_model_with_nothing_to_offer(server, reply, requests):
    server.replies = [reply]
    assert "nothing new to offer" in ask(server, f"{further(1)}\ns\n").stdout
    assert (rules(), len(server.prompts)) == (UNREADABLE, requests)


def test_a_model_cannot_have_another_file_read_to_it(server):
    Path("notes.txt").write_text("Never xyzzy.")
    server.replies = [offering(f"{CAP} Include `notes.txt`.")]
    ask(server, f"{further(1)}\ns\n")
    assert (rules(), any("xyzzy" in prompt for prompt in server.prompts)) == (UNREADABLE, False)


def test_a_failing_endpoint_does_not_end_the_dialogue(server):
    server.replies = [None]
    done = ask(server, f"w\n{CAP}\n{further(1)}\n")
    assert ("answered 401" in done.stdout, done.exit_code, rules()) == (True, 0, CAP)


def test_the_key_is_chosen_as_for_the_other_commands(server, monkeypatch):
    monkeypatch.setenv("MY_KEY", "my-key")
    ask(server, "q\n")
    ask(server, "q\n", "--api-key-env", "MY_KEY")
    assert server.keys == ["Bearer test-key", "Bearer my-key"]


@pytest.mark.parametrize(
    "options",
    [
        "--model mock@{}",
        "--ask --model mock",
        "--ask --model mock@{} --format json",
        "--ask --model mock@{} --api-key-env GUARDAGENT_UNSET",
        "--ask --api-key-env OPENAI_API_KEY",
    ],
)
def test_options_that_do_not_fit(server, options):
    done = check(*options.format(server.url).split())
    assert (done.exit_code, done.stdout, server.prompts) == (2, "", [])
