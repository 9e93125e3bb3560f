"""A model behind an OpenAI-compatible chat completions endpoint."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import Any

import httpx
import tenacity

from guardagent.errors import GuardAgentError
from guardagent.evaluation.journal import digest
from guardagent.evaluation.questions import CUT
from guardagent.evaluation.respondent import Draw

_LONGEST_WAIT = 60.0
_PASSING_STATUSES = (408, 409, 425, 429)  # and every 5xx
_backoff = tenacity.wait_random_exponential(multiplier=0.5, max=_LONGEST_WAIT)


class _PassingFailure(GuardAgentError):
    """Worth another try."""

    def __init__(self, message: str, retry_after: str = "") -> None:
        super().__init__(message)
        self.wait = min(float(retry_after), _LONGEST_WAIT) if retry_after.isdecimal() else None


def _wait(state: tenacity.RetryCallState) -> float:
    failure = state.outcome.exception() if state.outcome else None
    asked = failure.wait if isinstance(failure, _PassingFailure) else None
    return _backoff(state) if asked is None else asked


class Endpoint:
    def __init__(
        self,
        name: str,
        base_url: str,
        *,
        api_key: str | None = None,
        concurrency: int = 8,
        retries: int = 5,
        timeout: float = 120.0,
        max_tokens: int | None = None,
    ) -> None:
        self.name = self._model = name
        self._url = _completions_url(base_url)
        self.identity = digest(name, str(self._url), max_tokens)
        self._key = (api_key or "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise GuardAgentError("the API key holds characters that cannot be sent in a header")
        self._concurrency, self._retries, self._timeout = concurrency, retries, timeout
        self._limit = {} if max_tokens is None else {"max_tokens": max_tokens}

    def reply(self, draws: Sequence[Draw]) -> Iterator[tuple[Draw, str]]:
        stopped = threading.Event()
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        limits = httpx.Limits(max_connections=self._concurrency)
        with (
            httpx.Client(headers=headers, timeout=self._timeout, limits=limits) as client,
            ThreadPoolExecutor(self._concurrency) as pool,
        ):
            try:
                running = {pool.submit(self._persist, client, draw, stopped): draw for draw in draws}
                failure = None
                # After a failure, replies that are on their way are still collected: they were paid for.
                for future in as_completed(running):
                    if future.exception():
                        failure = failure or future.exception()
                    elif (text := future.result()) is not None:
                        yield running[future], text
                if failure:
                    raise failure
            finally:
                stopped.set()

    def _persist(self, client: httpx.Client, draw: Draw, stopped: threading.Event) -> str | None:
        """None once the run has stopped."""

        def pause(seconds: float) -> None:
            stopped.wait(seconds)

        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(_PassingFailure),
            stop=tenacity.stop_after_attempt(self._retries + 1),
            wait=_wait,
            sleep=pause,
            reraise=True,
        )
        try:
            return retrying(lambda: None if stopped.is_set() else self._request(client, draw))
        except Exception:
            stopped.set()
            raise

    def _request(self, client: httpx.Client, draw: Draw) -> str:
        where = f"{self.name} at {self._url.netloc.decode()}"
        body = {
            "model": self._model,
            "messages": [{"role": "user", "content": draw.question.prompt}],
            "temperature": draw.temperature,
            **self._limit,
        }
        try:
            response = client.post(self._url, json=body)
        except httpx.RequestError as error:
            raise _PassingFailure(f"cannot reach {where}: {error or type(error).__name__}") from error
        if response.status_code == 400 and '"content_filter"' in response.text:
            return ""  # the provider refuses this one prompt, which counts as an unreadable answer
        if not response.is_success:
            message = f"{where} answered {response.status_code}: {self._excerpt(response)}"
            if response.is_server_error or response.status_code in _PASSING_STATUSES:
                raise _PassingFailure(message, response.headers.get("retry-after", ""))
            raise GuardAgentError(message)
        try:
            return _reply_text(response.json()["choices"][0])
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise _PassingFailure(f"{where} sent no chat completion: {self._excerpt(response)}") from error

    def _excerpt(self, response: httpx.Response) -> str:
        text = response.text.replace(self._key, "[key]") if self._key else response.text
        return repr(text[:300])


def _completions_url(base_url: str) -> httpx.URL:
    try:
        url = httpx.URL(base_url)
    except httpx.InvalidURL as error:
        raise GuardAgentError(f"the endpoint's address is not a URL: {error}") from error
    if url.scheme not in ("http", "https") or not url.host:
        raise GuardAgentError("an endpoint's address must look like http://localhost:8000/v1")
    return url.copy_with(path=url.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions")


def _reply_text(choice: Any) -> str:
    content = choice["message"].get("content") or ""  # null in a refusal
    if not isinstance(content, str):
        content = "".join(part["text"] for part in content if part["type"] == "text")
    return content + CUT if choice.get("finish_reason") == "length" else content
