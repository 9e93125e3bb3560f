"""Keys, tokens and passwords, found by detect-secrets' formats and by their labels. None is verified."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from guardagent.kinds.cache import remembered
from guardagent.kinds.folding import SEAM, appearances
from guardagent.kinds.pattern import Pattern

# Left out are the detectors of high entropy, IP addresses and Artifactory, which fire on ordinary ids.
_PLUGINS = (
    "aws.AWSKeyDetector",
    "azure_storage_key.AzureStorageKeyDetector",
    "discord.DiscordBotTokenDetector",
    "github_token.GitHubTokenDetector",
    "gitlab_token.GitLabTokenDetector",
    "jwt.JwtTokenDetector",
    "mailchimp.MailchimpDetector",
    "npm.NpmDetector",
    "openai.OpenAIDetector",
    "private_key.PrivateKeyDetector",
    "pypi_token.PypiTokenDetector",
    "sendgrid.SendGridDetector",
    "slack.SlackDetector",
    "square_oauth.SquareOAuthDetector",
    "stripe.StripeDetector",
    "telegram_token.TelegramBotTokenDetector",
    "twilio.TwilioKeyDetector",
)
_NEWER_FORMATS = (
    r"(?<![\w-])(?:sk-|[sr]k_(?:live|test)_|github_pat_|gh[pousr]_|hf_|npm_"
    r"|whsec_|gsk_|xai-|dop_v1_|shpat_|ya29\.)"
    r"(?=[\w-]{0,60}?(?:\d|[A-Z]))[\w-]{20}|AIza[\w-]{35}|BEGIN [A-Z ]{0,20}PRIVATE KEY"
)
_LABELLED = re.compile(
    r"(?:pass(?:word|wd|phrase|code)|(?<![a-z])pwd|(?<=_)pass|secret|token"
    r"|(?:api|access|private|secret|auth)[ _-]?key)"
    r"(?:[\"']?\s{0,3}(?P<sign>:=|=>|[:=])| (?:for [\w .@-]{1,40}? )?is:?)\s{0,3}"
    r"(?P<quote>[\"'`]?)(?P<value>[^\s\"'`,;&]{6,200})"
    r"|(?:bearer|authorization: basic) (?P<token>[\w.~+/=-]{16,200})"
    r"|://[^\s:/@]{0,100}:(?P<password>[^\s/@]{1,200})@",
    re.IGNORECASE,
)
_STAND_IN = re.compile(
    r"^[$<{%\[(*.]|^(.)\1*$|[(\[]|^(?:[a-z_]+\.)+[a-z_]+$|^https?:|^(?:your|my|the)[_-]|redacted|placeholder|^\d+-[a-z]+$"
    r"|^(?:pass(?:word)?|secret|string|required|optional|hidden)$",
    re.IGNORECASE,
)
_RUN = re.compile(r"\S{20,}|PRIVATE KEY|PuTTY-User")
_WINDOW, _OVERLAP = 1024, 512


@cache
def _formats() -> list[re.Pattern[str]]:
    formats = [re.compile(_NEWER_FORMATS)]
    for plugin in _PLUGINS:
        module, name = plugin.split(".")
        formats += getattr(import_module(f"detect_secrets.plugins.{module}"), name).denylist
    return formats


def _windows(text: str) -> Iterator[str]:
    """The stretches that could hold a token. They are short, as some formats take quadratic time."""
    for run in _RUN.finditer(text):
        for start in range(run.start(), run.end(), _WINDOW - _OVERLAP):
            yield text[max(0, start - 50) : min(run.end() + 10, start + _WINDOW)]


def _is_credential(found: re.Match[str]) -> bool:
    value = (found["value"] or found["token"] or found["password"]).rstrip(".!?)")
    if not value or _STAND_IN.search(value):
        return False
    if found["password"] or (found["sign"] and found["quote"]):
        return True
    label = found[0][: found.start("value") - found.start()] if found["value"] else ""
    if label.lower().startswith("token") and value.isdigit():  # a count
        return False
    # A line of an environment file, or a connection string.
    if label.endswith("=") and (
        label.isupper() or not re.search("_|pass|pwd|secret|token|key", value.lower())
    ):
        return True
    # Else it could be prose or code: "the password is incorrect", "token = next_token".
    return re.search(r"\d|[a-z][!@#$%^*+]", value) is not None


@remembered
def _holds_secret(text: str) -> bool:
    for reading in {appearance.replace(SEAM, "") for appearance in appearances(text)}:
        if any(map(_is_credential, _LABELLED.finditer(reading))):
            return True
        if any(known.search(window) for window in _windows(reading) for known in _formats()):
            return True
    return False


@dataclass(frozen=True)
class Secrets(Pattern):
    def mentioned_in(self, text: str) -> bool:
        return _holds_secret(text)

    def stated_in(self, text: str) -> bool:
        return _holds_secret(text)

    def covers(self, text: str) -> bool:
        return len(text.split(maxsplit=1)) == 1 and _holds_secret(text)

    def describe(self) -> str:
        return "a secret"

    def samples(self) -> tuple[str, ...]:
        return ("password=example-1234",)
