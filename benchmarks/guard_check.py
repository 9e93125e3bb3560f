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
Allows = Callable[[str, dict[str, object]], bool]


def conditions(count: int) -> list[tuple[str, str, str]]:
    """What a tool's rules forbid, in English, Cedar and Rego: caps, regions, and caps that a fact lifts."""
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


def guardagent(tools: list[str], per_tool: int) -> Allows:
    rules = [f"Never call {tool} if {english}." for tool in tools for english, _, _ in conditions(per_tool)]
    schemas = [schema(tool, amount="integer", region="string") for tool in tools]
    policy = Policy.parse("\n".join(rules), tools=schemas, facts={"is_admin": bool})
    check = Guard(policy, facts={"is_admin": False}).check
    return lambda tool, args: check(tool, args).verdict == "allow"


def cedar(tools: list[str], per_tool: int) -> Allows:
    rules = "".join(
        f"forbid(principal, action, resource) when {{ {c} }};" for _, c, _ in conditions(per_tool)
    )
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


def rego(tools: list[str], per_tool: int) -> Allows:
    rules = "".join(f"deny if {{ {condition} }}\n" for _, _, condition in conditions(per_tool))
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


def main() -> None:
    print("rules  per tool  guardagent µs  cedarpy µs  regopy µs  cedarpy / guardagent")
    for rules, per_tool in (
        (10, 1),
        (100, 1),
        (1000, 1),
        (10, 10),
        (100, 10),
        (1000, 10),
        (100, 100),
        (1000, 1000),
    ):
        chance, tools = random.Random(1), [f"pay_{number}" for number in range(rules // per_tool)]
        calls: list[Call] = [  # about one in ten is denied
            (chance.choice(tools), {"amount": chance.randrange(1000), "region": chance.choice(["EU", "US"])})
            for _ in range(200 if per_tool < 100 else 20)
        ]
        jobs = {
            engine.__name__: partial(judge_all, engine(tools, per_tool), calls)
            for engine in (guardagent, cedar, rego)
        }
        assert jobs["guardagent"]() == jobs["cedar"]() == jobs["rego"]()
        ours, theirs, regos = (time / len(calls) for time in best_microseconds(jobs, rounds=9).values())
        print(f"{rules:5}  {per_tool:8}  {ours:13.1f}  {theirs:10.1f}  {regos:9.0f}  {theirs / ours:20.1f}")


if __name__ == "__main__":
    main()
