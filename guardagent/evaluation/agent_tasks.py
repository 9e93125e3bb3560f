"""The agent tasks, as they are written in scenarios/agents."""

from pydantic import Field

from guardagent.evaluation.records import Strict, checked, read_document
from guardagent.evaluation.workplaces import WORKPLACES
from guardagent.resources import shipped


class EarlierTurn(Strict):
    """An exchange before the request. With `tell`, the user's words are a rule, and the guard is told it."""

    user: str = ""
    tell: str = ""
    calls: tuple[str, ...] = ()
    say: str = "Understood."


class Task(Strict):
    """A call is written as a tool's name and its arguments in order: "water_bed B1 12"."""

    id: str
    domain: str
    kind: str
    tools: list[str]
    policy: str
    facts: dict[str, bool] = Field(default_factory=dict)
    stock: tuple[str, ...] = ()
    note: str = ""  # comes back with the stock list
    earlier: tuple[EarlierTurn, ...] = ()
    request: str
    solution: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()  # labelled apart from the guard, so that it too is put to the test


def load_tasks() -> list[Task]:
    tasks = []
    for domain in WORKPLACES:
        path = shipped("scenarios", "agents", f"{domain}.yaml")
        for number, pair in enumerate(read_document(path)["pairs"], 1):
            for letter, twin in zip("ab", pair.pop("twins"), strict=True):
                fields = {"id": f"{domain}-{number}{letter}", "domain": domain, **pair, **twin}
                tasks.append(checked(Task, fields, path))
    return tasks
