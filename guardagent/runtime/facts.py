"""The facts that the application gives: as values, or as functions that are asked at each call."""

from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from inspect import isawaitable, iscoroutine
from typing import Any

from guardagent.errors import GuardAgentError
from guardagent.logic.formula import Sort
from guardagent.tools.plain import plain_data

_TYPES: Mapping[Sort, tuple[type, ...]] = {
    Sort.BOOLEAN: (bool,),
    Sort.INTEGER: (int,),
    Sort.NUMBER: (int, float),
    Sort.TEXT: (str,),
    Sort.LIST: (list,),
}


class FactError(GuardAgentError):
    """A fact is undeclared or of the wrong type, or its function failed."""


class Facts:
    """Never changes, so the judge may remember what follows from one `values`."""

    __slots__ = ("_declared", "functions", "values")

    def __init__(self, declared: Mapping[str, Sort]) -> None:
        self._declared = declared
        self.values: dict[str, Any] = {}
        self.functions: dict[str, Callable[[], Any]] = {}

    def updated(self, changes: Mapping[str, Any] | None) -> "Facts":
        if not changes:
            return self
        facts = Facts(self._declared)
        facts.values = {name: value for name, value in self.values.items() if name not in changes}
        facts.functions = {name: value for name, value in self.functions.items() if name not in changes}
        for name, value in changes.items():
            if name not in self._declared:
                near = "".join(f": did you mean {one}?" for one in get_close_matches(name, self._declared, 1))
                raise FactError(f"the policy declares no fact {name}{near}")
            if callable(value):
                facts.functions[name] = value
            else:
                facts.values[name] = self._checked(name, value)
        return facts

    def _checked(self, name: str, given: Any) -> Any:
        value, sort = plain_data(given), self._declared[name]
        if value is not None and sort in _TYPES and type(value) not in _TYPES[sort]:
            raise FactError(f"the fact {name} must be of type {sort.value}, not {type(given).__name__}")
        return value

    def asked(self, names: Collection[str]) -> "Facts":
        """With values alone: the functions among `names` are asked, and the others are unknown."""
        answers = dict.fromkeys(self.functions)
        for name in self.functions.keys() & names:
            try:
                answer = answers[name] = self.functions[name]()
            except Exception as error:
                raise _failure(name, error) from error
            if isawaitable(answer):
                if iscoroutine(answer):
                    answer.close()
                raise FactError(f"the function of the fact {name} is async: use `async with guard.attempt`")
        return self.updated(answers)

    async def awaited(self, names: Collection[str]) -> "Facts":
        answers = dict.fromkeys(self.functions)
        for name in self.functions.keys() & names:
            try:
                answer = self.functions[name]()
                answers[name] = await answer if isawaitable(answer) else answer
            except Exception as error:
                raise _failure(name, error) from error
        return self.updated(answers)


def _failure(name: str, error: Exception) -> FactError:
    return FactError(f"the function of the fact {name} raised {type(error).__name__}: {error}")
