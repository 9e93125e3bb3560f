"""Regular expressions, run by RE2, which takes linear time on any text."""

from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from guardagent.kinds.folding import SEAM, appearances
from guardagent.kinds.listing import either, require_some
from guardagent.kinds.pattern import BadPattern, Pattern


@dataclass(frozen=True)
class Expressions(Pattern):
    sources: tuple[str, ...]

    def __post_init__(self) -> None:
        require_some(self.sources, "regular expression")
        self._compiled  # noqa: B018 (reading them checks them)

    def __getstate__(self) -> dict[str, Any]:
        return {"sources": self.sources}

    @cached_property
    def _compiled(self) -> list[Any]:
        import re2

        options = re2.Options()
        options.log_errors = False
        try:
            return [re2.compile(source, options) for source in self.sources]
        except re2.error as error:
            cause = error.args[0].decode(errors="replace")
            raise BadPattern(f"RE2 cannot read this regular expression ({cause})") from error

    def mentioned_in(self, text: str) -> bool:
        return self.stated_in(text) or any(
            self.stated_in(each.replace(SEAM, "")) for each in appearances(text)
        )

    def stated_in(self, text: str) -> bool:
        return any(each.search(_encodable(text)) for each in self._compiled)

    def covers(self, text: str) -> bool:
        return any(each.fullmatch(_encodable(text)) for each in self._compiled)

    def alternatives(self) -> tuple[Pattern, ...]:
        return tuple(Expressions((source,)) for source in self.sources)

    def describe(self) -> str:
        return f"a match of {either(self.sources, '`')}"

    def samples(self) -> tuple[str, ...]:
        from rstr.xeger import Xeger

        try:
            made = [Xeger(Random(0)).xeger(source) for source in self.sources]
        except Exception:  # RE2 has syntax that Python's own parser lacks
            return ()
        return tuple(filter(self.covers, made))


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
