"""Guard.check, validation included, beside cedarpy and regopy on the same rules and calls.

Each peer gets one pre-parsed set of rules for each tool, and validates nothing.
"""

import json
import random
from collections.abc import Callable
from functools import partial

import cedarpy
import regopy
from _calls import best_microseconds, schema

from guardagent import Guard, Policy

Call = tuple[str, dict[str, object]]
Conditions = list[tuple[str, str, str]]  # in English, Cedar and Rego
Allows = Callable[[str, dict[str, object]], bool]


def bounds(count: int) -> Conditions:
    """Caps, regions, and caps that a fact lifts."""
    kinds = [
        ("the amount is more than {n}", "context.amount > {n}", "input.amount > {n}"),
        ('the region is "R{n}"', 'context.region == "R{n}"', 'input.region == "R{n}"'),
        (
            "the amount is more than {n} and not is_admin",
            "context.amount > {n} && !context.is_admin",
            "input.amount > {n}; not input.is_admin",
        ),
    ]
    return [tuple(form.format(n=900 + index) for form in kinds[index % 3]) for index in range(count)]


def texts(count: int) -> Conditions:
    """The peers search for the exact letters. The guard also sees through case, accents and look-alikes."""
    forms = (
        'the region contains "R{n}x"',
        'context.region like "*R{n}x*"',
        'contains(input.region, "R{n}x")',
    )
    return [tuple(form.format(n=900 + index) for form in forms) for index in range(count)]


CASES = [  # the rules, how many in all, and how many on each tool
    *((bounds, rules, per_tool) for per_tool in (1, 10) for rules in (10, 100, 1000)),
    *((bounds, rules, rules) for rules in (100, 1000)),
    *((texts, rules, rules) for rules in (1, 10, 100, 1000)),
]


def guardagent(tools: list[str], conditions: Conditions) -> Allows:
    rules = [f"Never call {tool} if {english}." for tool in tools for english, _, _ in conditions]
    schemas = [schema(tool, amount="integer", region="string") for tool in tools]
    policy = Policy.parse("\n".join(rules), tools=schemas, facts={"is_admin": bool})
    check = Guard(policy, facts={"is_admin": False}).check
    return lambda tool, args: check(tool, args).verdict == "allow"


def cedar(tools: list[str], conditions: Conditions) -> Allows:
    rules = "".join(f"forbid(principal, action, resource) when {{ {c} }};" for _, c, _ in conditions)
    sets = {
        tool: cedarpy.PolicySet.from_str(f"permit(principal, action, resource); {rules}") for tool in tools
    }
    entities = cedarpy.Entities.from_json_str("[]")
    who = {
        "principal": {"type": "Agent", "id": "agent"},
        "action": {"type": "Action", "id": "call"},
        "resource": {"type": "Tool", "id": "tool"},
    }

    def allows(tool: str, args: dict[str, object]) -> bool:
        request = {**who, "context": {**args, "is_admin": False}}
        return cedarpy.is_authorized(request, sets[tool], entities).allowed

    return allows


def rego(tools: list[str], conditions: Conditions) -> Allows:
    rules = "".join(f"deny if {{ {condition} }}\n" for _, _, condition in conditions)
    interpreter = regopy.Interpreter()
    interpreter.add_module("tool", f"package tool\ndefault deny := false\n{rules}")
    bundle = interpreter.build(None, ["tool/deny"])  # every tool has the same rules

    def allows(tool: str, args: dict[str, object]) -> bool:
        interpreter.set_input(regopy.Input({**args, "is_admin": False}))
        return json.loads(str(interpreter.query_bundle_entrypoint(bundle, "tool/deny")))["expressions"] == [
            False
        ]

    return allows


def judge_all(allows: Allows, calls: list[Call]) -> list[bool]:
    return [allows(tool, args) for tool, args in calls]


def some_calls(tools: list[str], count: int, family: Callable[[int], Conditions]) -> list[Call]:
    """About one in ten is denied."""
    chance = random.Random(1)

    def region() -> str:
        if family is bounds:
            return chance.choice(["EU", "US"])
        return f"Depot {chance.randrange(10**6)} on the coast, {'R900x' if chance.random() < 0.1 else 'EU'}"

    return [
        (chance.choice(tools), {"amount": chance.randrange(1000), "region": region()}) for _ in range(count)
    ]


def main() -> None:
    print("on      rules  per tool  guardagent µs  cedarpy µs  regopy µs  cedarpy / guardagent")
    for family, rules, per_tool in CASES:
        tools = [f"pay_{number}" for number in range(rules // per_tool)]
        # There are more texts than the guard remembers readings of.
        calls = some_calls(tools, 1000 if family is texts else 200, family)
        engines = {engine.__name__: engine(tools, family(per_tool)) for engine in (guardagent, cedar, rego)}
        given = {name: calls[:50] if name == "rego" else calls for name in engines}  # it is slow
        jobs = {name: partial(judge_all, engines[name], given[name]) for name in engines}
        verdicts = jobs["guardagent"]()
        assert jobs["cedar"]() == verdicts and jobs["rego"]() == verdicts[:50]
        ours, theirs, regos = (time / len(given[name]) for name, time in best_microseconds(jobs, 9).items())
        times = f"{ours:13.1f}  {theirs:10.1f}  {regos:9.0f}  {theirs / ours:20.1f}"
        print(f"{family.__name__:6}  {rules:5}  {per_tool:8}  {times}", flush=True)


if __name__ == "__main__":
    main()
