"""The little of GitHub's REST API that the bot needs."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from http.client import HTTPException
from itertools import count
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from guardagent.errors import GuardAgentError
from guardagent.files import read_text

_PAGE = 100
_TRIES, _LONGEST_WAIT = 3, 60  # for a rate limit, in seconds
_VARIABLES = ("GITHUB_API_URL", "GITHUB_REPOSITORY", "GITHUB_TOKEN", "GITHUB_EVENT_PATH")


class Forbidden(GuardAgentError):
    """The token may not do this, as is so for a pull request from a fork."""


class Unprocessable(GuardAgentError):
    """GitHub understood the request and turned it down, as for a comment on a line outside the diff."""


def _seconds_to_wait(error: HTTPError, detail: str) -> float | None:
    """None unless this is a rate limit, which GitHub may answer with the same 403 as a read-only token."""
    if error.code not in (403, 429):
        return None
    if (after := error.headers.get("retry-after", "")).isdecimal():
        return int(after)
    if error.headers.get("x-ratelimit-remaining") == "0":
        return max(0, int(error.headers.get("x-ratelimit-reset", 0)) - time.time())
    return _LONGEST_WAIT if error.code == 429 or "rate limit" in detail else None


@dataclass(frozen=True)
class PullRequest:
    repository_url: str
    number: int
    head: str
    token: str = field(repr=False)

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> "PullRequest":
        if missing := [name for name in _VARIABLES if not environment.get(name)]:
            raise GuardAgentError(f"commenting needs these environment variables: {', '.join(missing)}")
        api, repository, token, event = (environment[name].strip() for name in _VARIABLES)
        try:
            pull = json.loads(read_text(event))["pull_request"]
            return cls(
                f"{api.rstrip('/')}/repos/{repository}", int(pull["number"]), pull["head"]["sha"], token
            )
        except (ValueError, KeyError, TypeError) as error:
            raise GuardAgentError(f"commenting needs a pull request event, and {event} is not one") from error

    def send(self, method: str, path: str, body: Any = None, tries: int = _TRIES) -> Any:
        headers = {
            "Accept": "application/vnd.github+json",
            "Content-Type": "application/json",
            "User-Agent": "guardagent",
            "X-GitHub-Api-Version": "2022-11-28",
        }
        data = None if body is None else json.dumps(body).encode()
        try:
            request = Request(f"{self.repository_url}/{path}", data, headers, method=method)
            request.add_unredirected_header("Authorization", f"Bearer {self.token}")
            with urlopen(request, timeout=30) as response:
                return json.load(response)
        except HTTPError as error:
            detail = " ".join(error.read(300).decode(errors="replace").split())
            wait = _seconds_to_wait(error, detail)
            if wait is not None and wait <= _LONGEST_WAIT and tries > 1:
                time.sleep(wait)
                return self.send(method, path, body, tries - 1)
            refusals = {403: Forbidden, 422: Unprocessable} if wait is None else {}
            refusal = refusals.get(error.code, GuardAgentError)
            raise refusal(f"GitHub answered {error.code} to {method} {path}: {detail}") from error
        except (OSError, HTTPException, ValueError) as error:
            raise GuardAgentError(f"no usable answer from GitHub to {method} {path}: {error}") from error

    def every(self, path: str) -> list[Any]:
        items: list[Any] = []
        for page in count(1):
            items += self.send("GET", f"{path}?per_page={_PAGE}&page={page}")
            if len(items) < page * _PAGE:
                break
        return items
