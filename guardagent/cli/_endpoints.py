"""Naming a model at an OpenAI-compatible endpoint, and choosing the key that goes to it."""

import os
import re
from collections.abc import Callable
from urllib.parse import urlsplit

import click

from guardagent.errors import GuardAgentError

_AT_ENDPOINT = re.compile(r"(.+?)@(https?://.+)")
_HOSTS_OF_THE_DEFAULT_KEY = ("api.openai.com", "localhost", "127.0.0.1", "::1")
_RETRIES = 2  # a person is waiting

api_key_option = click.option(
    "--api-key-env",
    metavar="NAME",
    help="The variable with the endpoint's key. Without it, OPENAI_API_KEY goes to OpenAI, "
    "the host in OPENAI_BASE_URL and this machine only.",
)


def split_model(given: str) -> tuple[str, str] | None:
    """The name and the address in NAME@URL."""
    at = _AT_ENDPOINT.fullmatch(given)
    return (at[1], at[2]) if at else None


def completer(given: str, variable: str | None) -> Callable[[str], str]:
    """Gives the reply of the model NAME@URL to a prompt. Nothing is sent until it is called."""
    if (place := split_model(given)) is None:
        raise GuardAgentError("write --model as NAME@URL, such as qwen3@http://localhost:8000/v1")
    require_key(variable)
    from guardagent.evaluation.endpoint import Endpoint
    from guardagent.evaluation.questions import Question, spoken_part
    from guardagent.evaluation.respondent import Draw

    endpoint = Endpoint(*place, api_key=key_for(place[1], variable), concurrency=1, retries=_RETRIES)
    return lambda prompt: "".join(spoken_part(text) for _, text in endpoint.reply([Draw(Question(prompt))]))


def require_key(variable: str | None) -> None:
    if variable and not os.environ.get(variable):
        raise GuardAgentError("the variable that --api-key-env names is not set")


def key_for(url: str, variable: str | None) -> str | None:
    if variable:
        return os.environ[variable]
    try:
        trusted = (*_HOSTS_OF_THE_DEFAULT_KEY, urlsplit(os.environ.get("OPENAI_BASE_URL", "")).hostname)
        return os.environ.get("OPENAI_API_KEY") if urlsplit(url).hostname in trusted else None
    except ValueError as error:
        raise GuardAgentError(f"the endpoint's address is not a URL: {error}") from error
