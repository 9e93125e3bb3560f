"""A local server that follows GitHub's documented REST API for comments on pull request 7 of team/app."""

import json
import re
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit


class GitHub(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.patches = {}
        self.comments = {"pulls": [], "issues": []}
        self.writes = []
        self.head = ""
        self.waits = []  # for each of the next requests, the seconds of its rate limit

    def add(self, kind, comment):
        self.comments[kind].append({**comment, "id": 1 + sum(map(len, self.comments.values()))})

    def shows(self, comment):
        """Whether all of a comment's lines are in one hunk of the diff."""
        first, last = comment.get("start_line", comment["line"]), comment["line"]
        hunks = re.findall(r"\+(\d+),(\d+) @@", self.patches.get(comment["path"], ""))
        return comment["side"] == "RIGHT" and any(
            int(at) <= first <= last < int(at) + int(n) for at, n in hunks
        )

    def answer(self, method, path, query, body):
        if method == "GET":
            files = [{"filename": name, "patch": patch} for name, patch in self.patches.items()]
            lists = {
                "pulls/7/files": files,
                **{f"{kind}/7/comments": self.comments[kind] for kind in self.comments},
            }
            size = min(int(query.get("per_page", [30])[0]), 100)
            return 200, lists[path][(int(query.get("page", [1])[0]) - 1) * size :][:size]
        self.writes.append((method, path))
        if (method, path) == ("POST", "pulls/7/reviews"):
            valid = body["commit_id"] == self.head and body["event"] == "COMMENT" and body["body"]
            if not valid or not all(map(self.shows, body["comments"])):
                return 422, {"message": "Unprocessable Entity"}
            for comment in body["comments"]:
                self.add("pulls", comment)
            return 200, {}
        if (method, path) == ("POST", "issues/7/comments"):
            self.add("issues", body)
            return 201, {}
        kind, _, number = path.split("/")
        [comment] = [each for each in self.comments[kind] if each["id"] == int(number)]
        comment["body"] = body["body"]
        return 200, comment


class Handler(BaseHTTPRequestHandler):
    def respond(self):
        url = urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        token = self.headers.get("Authorization")
        wait = self.server.waits.pop(0) if self.server.waits else None
        if wait is not None:
            status, answer = 403, {"message": "You have exceeded a secondary rate limit."}
        elif token not in ("Bearer write", "Bearer read"):
            status, answer = 401, {"message": "Bad credentials"}
        elif token == "Bearer read" and self.command != "GET":
            status, answer = 403, {"message": "Resource not accessible by integration"}
        else:
            path = url.path.removeprefix("/repos/team/app/")
            status, answer = self.server.answer(self.command, path, parse_qs(url.query), body)
        self.send_response(status)
        if wait is not None:
            self.send_header("Retry-After", wait)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_GET = do_POST = do_PATCH = respond

    def log_message(self, *_):
        pass
