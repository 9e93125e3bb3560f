"""What users bring: text, examples, and a policy with its tools."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from guardagent.decoding.prompt import compact_json
from guardagent.errors import GuardAgentError
from guardagent.evaluation.records import Strict, checked, json_lines
from guardagent.files import read_text
from guardagent.language.policy import Policy
from guardagent.logic.formula import Sort
from guardagent.tools.tool import InvalidArguments, Parameter
from guardagent.training.corpus import acts, requests
from guardagent.training.corpus.acts import Call
from guardagent.training.corpus.draw import Draw, listed
from guardagent.training.corpus.teacher import Episode
from guardagent.training.example import Example, Family

_PASSAGE = 1500  # characters; paragraphs are joined up to about this
_TRIES = 200
_NEGATION = re.compile(
    r"\b(?:no|not|never|none|nothing|nobody|nowhere|neither|nor|cannot|without|unless|except|hardly|scarcely"
    r"|barely|seldom|forbid\w*|prohibit\w*|den(?:y|ies|ied)|lack\w*|fail\w*|false|impossible)\b|n['’]t\b",
    re.IGNORECASE,
)


def passages(folder: Path) -> list[str]:
    found = []
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        if path.suffix.lower() not in (".txt", ".md", ".rst"):
            continue
        passage = ""
        for paragraph in re.split(r"\n\s*\n", read_text(path)):
            passage = f"{passage}\n\n{paragraph}".strip()
            if len(passage) >= _PASSAGE:
                found.append(passage)
                passage = ""
        found += [passage] * bool(passage)
    if not found:
        raise GuardAgentError(f"{folder} holds no text in .txt, .md or .rst files")
    return found


def negation_density(text: str) -> float:
    # The added words keep a lone "No." from coming first.
    return len(_NEGATION.findall(text)) / (len(text.split()) + 20)


class _Message(Strict):
    role: Literal["system", "user", "assistant"]
    content: str


class _Chat(Strict):
    messages: list[_Message] = Field(min_length=2)
    rejected: str | None = None  # a worse last answer


def own_examples(path: Path) -> list[Family]:
    """One chat a line. Each of the assistant's turns is learnt."""
    families = []
    for where, fields in json_lines(path):
        chat = checked(_Chat, fields, where)
        turns = [message.model_dump() for message in chat.messages]
        if turns[-1]["role"] != "assistant" or turns[0]["role"] == "assistant":
            raise GuardAgentError(
                f"{where}: a chat must end with the assistant's turn, and not begin with it"
            )
        answers = [at for at, turn in enumerate(turns) if turn["role"] == "assistant"]
        families.append(
            [
                Example(turns[:at], turns[at]["content"], chat.rejected if at == answers[-1] else None)
                for at in answers
            ]
        )
    if not families:
        raise GuardAgentError(f"{path} holds no examples")
    return families


def policy_families(draw: Draw, policy: Policy) -> Iterator[Family]:
    """Requests with values drawn from the schemas and from the rules' own words, labelled by the guard."""
    while True:
        facts = {name: draw.chance(0.5) for name, sort in policy.facts.items() if sort is Sort.BOOLEAN}
        first, second, third = (_any_call(draw, policy) for _ in range(3))
        scripts = [
            [requests.plain(draw, first), requests.again(draw, second)],
            [requests.fallback(draw, third, first)],
        ]
        yield [example for script in scripts for example in Episode(draw, policy, facts).play(script)]


def _any_call(draw: Draw, policy: Policy) -> Call:
    for _ in range(_TRIES):
        tool = draw.choice(list(policy.tools.values()))
        rules = " ".join(rule.text for rule in policy.rules if tool.name in rule.when)
        args = {
            name: _value(draw, p, rules)
            for name, p in tool.parameters.items()
            if p.required or draw.chance(0.3)
        }
        with suppress(InvalidArguments):
            tool.validate(args)
            given = [f"{name} {compact_json(value)}" for name, value in args.items()]
            words = tool.name.replace("_", " ") + (f" with {listed(given, 'and')}" if given else "")
            return Call(tool.name, args, "ok", words, next(iter(args.values()), ""))
    raise GuardAgentError("cannot invent arguments that fit these tools: bring calls to them with --examples")


def _value(draw: Draw, parameter: Parameter, rules: str) -> Any:
    if parameter.choices:
        return draw.choice(parameter.choices)
    match parameter.type:
        case "boolean":
            return draw.chance(0.5)
        case "integer" | "number":
            near = draw.choice(
                [int(found) for found in re.findall(r"\d+", rules.replace(",", ""))] or [acts.number(draw)]
            )
            return draw.choice([near, near + 1, draw.randint(0, near), draw.randint(near, 3 * near)])
        case "array":
            return (
                [_value(draw, parameter.items, rules) for _ in range(draw.randint(1, 3))]
                if parameter.items
                else []
            )
        case "object":
            return {name: _value(draw, field, rules) for name, field in parameter.fields.items()}
    # A rule's object is mostly quoted, or stands last in its clause.
    named = [
        next(filter(None, found))
        for found in re.findall(r'`(.+?)`|"(.+?)"|(\w+)(?=[.,!]| or | if | unless )', rules)
    ]
    return draw.choice(named if named and draw.chance(0.5) else draw.topic().things)
