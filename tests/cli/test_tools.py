"""`guardagent tools`."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from guardagent.cli import main
from tests.analysis.shop import NUMBER, TEXT, tool
from tests.cli.authoring import MISSPELT, POLICY, write

pytestmark = pytest.mark.usefixtures("shop")

BROKER = [
    tool(
        "place_order",
        optional=["notify"],
        side={"type": "string", "enum": ["buy", "sell"]},
        price_cents=NUMBER,
        notify={"type": "object", "properties": {"email": TEXT}},
    ),
    tool("read_file", path=TEXT),
]


def tools(*arguments):
    return CliRunner().invoke(main, ["tools", *map(str, arguments)], catch_exceptions=False)


def test_acts_kinds_and_units_as_text():
    Path("broker.json").write_text(json.dumps(BROKER))
    assert {
        "place_order",
        "  act: place order",
        '  act: buy order, if `side` is "buy"',
        "  argument: side (string, one of: buy | sell)",
        "  argument: price_cents (number, unit: cent)",
        "  argument: notify.email (string, email address, optional)",
        "read_file (read-only)",
        "  argument: path (string, path)",
    } <= set(tools("broker.json").stdout.splitlines())


@pytest.mark.parametrize("other", ["", MISSPELT], ids=["sound", "refused"])
def test_a_policy_adds_its_own_words(other):
    write(
        "To remit means `send_wire`.\nThe `amount_minor` of `send_wire` is in cents.\n"
        f"Never remit more than $5.\n{other}"
    )
    wire = {each["name"]: each for each in json.loads(tools(POLICY, "--format", "json").stdout)}["send_wire"]
    assert {"verb": "remit", "noun": "", "when": "", "source": "policy"} in wire["acts"]
    assert wire["arguments"] == [
        {
            "name": "amount_minor",
            "type": "integer",
            "required": True,
            "kind": None,
            "unit": "cent",
            "values": [],
        }
    ]


@pytest.mark.parametrize(
    "arguments", ["absent.json", "absent.guard", "bare.guard", "bad.json", "tools.json --tools tools.json"]
)
def test_without_tools_there_is_only_a_message(arguments):
    Path("bare.guard").write_text("Never cancel.")
    Path("bad.json").write_text("[")
    done = tools(*arguments.split())
    assert (done.exit_code, done.stdout, "Error: " in done.stderr) == (2, "", True)
