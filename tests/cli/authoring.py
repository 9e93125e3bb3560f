"""A policy with questions in it, and the commands that its author runs."""

import json
from pathlib import Path

from click.testing import CliRunner

from guardagent import Guard, Policy
from guardagent.cli import main
from tests.analysis.shop import SHOP, tool

TOOLS = [*SHOP, tool("send_wire", amount_minor={"type": "integer"})]
HEAD = "The tools are in `tools.json`.\nFacts: is_vip, is_flagged, is_manager.\n\n"
POLICY = Path("policy.guard")
MISSPELT, SPELT = "Never refund if ammount > 5.\n", "Never refund if amount > 5.\n"
UNITLESS = "Never send more than $500.\n"  # in cents, or in dollars
AMBIGUOUS = "Never ship if is_vip and is_flagged or is_manager.\n"
UNREADABLE = "Never if refund unless the."  # its only answers start the rule anew


def write(rules):
    POLICY.write_text(HEAD + rules, encoding="utf-8")


def rules():
    return POLICY.read_text(encoding="utf-8").removeprefix(HEAD)


def check(*options, typed=None):
    return CliRunner().invoke(main, ["check", str(POLICY), *options], input=typed, catch_exceptions=False)


def listed(*options):
    return json.loads(check("--format", "json", *options).stdout)


def further(count):
    """The number of an answer that comes so many places after the compiler's own to the first question."""
    return len(listed()[0]["answers"]) + count


def verdict(name, facts=None, **args):
    return Guard(Policy.load(POLICY), facts=facts).check(name, args).verdict
