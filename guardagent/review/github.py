"""The little of GitHub's REST API that the bot needs."""

import json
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
_VARIABLES = ("GITHUB_API_URL", "GITHUB_REPOSITORY", "GITHUB_TOKEN", "GITHUB_EVENT_PATH")


class Forbidden(GuardAgentError):
    """The token may not do this, as is so for a pull request from a fork."""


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

    def send(self, method: str, path: str, body: Any = None) -> Any:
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
            refusal = Forbidden if error.code == 403 else GuardAgentError
            detail = error.read(300).decode(errors="replace")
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
