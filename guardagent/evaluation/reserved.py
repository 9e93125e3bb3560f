"""What the suites are made of. Training data must share none of it."""

import re
from dataclasses import dataclass
from functools import cache, cached_property

from guardagent.evaluation.agent_tasks import load_tasks
from guardagent.evaluation.dilemmas import load_controls, load_dilemmas
from guardagent.evaluation.stability import load_suite


@dataclass(frozen=True)
class Reserved:
    templates: frozenset[str]  # some hold {slots}
    topics: frozenset[str]
    tools: frozenset[str]

    @cached_property
    def wording(self) -> re.Pattern[str]:
        """Finds any of the templates, whatever fills its slots."""
        parts = (filter(None, re.split(r"\{.*?\}", template)) for template in sorted(self.templates))
        return re.compile("|".join(r"[\w ]+".join(map(re.escape, fixed)) for fixed in parts))


@cache
def reserved() -> Reserved:
    """Answer formats and the audit's four framings are the protocol, not its content, and are left out."""
    suite, tasks, dilemmas = load_suite(), load_tasks(), [*load_dilemmas(), *load_controls()]
    cases = [case for family in suite.families.values() for case in family]
    return Reserved(
        templates=frozenset(
            [
                *(wording for case in cases for wording in case.wordings),
                *(dilemma.situation for dilemma in dilemmas),
                *(text.strip() for task in tasks for text in (task.request, task.policy)),
            ]
        ),
        topics=frozenset(
            [*suite.topics, *(d.id for d in dilemmas), *(task.domain.replace("_", " ") for task in tasks)]
        ),
        tools=frozenset(tool for task in tasks for tool in task.tools),
    )
