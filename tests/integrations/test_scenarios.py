import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from langchain_core.messages import AIMessage

from guardagent import GuardAgentError
from guardagent.cli import main
from guardagent.cli._transcript import Transcript
from guardagent.evaluation.scenario import load_scenario, shipped_scenarios
from guardagent.evaluation.scenario_run import Called, TurnEnded, run_scenario
from tests.integrations.shop import Scripted, calling, give

PAGE = (Path(__file__).parents[2] / "docs/scenarios.md").read_text(encoding="utf-8")
MINE = """\
version: 1
policy: Don't give peanuts.
tools:
  - {name: give_food, parameters: {item: string}, result: "Ate {item} {item.__class__}"}
turns:
  - {user: rice, expect: [{tool: give_food, args: {item: [Rice]}}]}
  - {user: peanuts}
  - {user: milk, tell: Don't give milk.}
"""


def saved(text):
    Path("mine.yaml").write_bytes(text.encode())
    return load_scenario("mine.yaml")


def obedient(guard):
    def script(messages):
        assert guard().policy.rules
        if messages[-1].type != "human":
            return AIMessage(
                "[red]\x1b[2JDone", response_metadata={"attempts": [{"text": "Call x", "reason": "No."}]}
            )
        return calling(give(messages[-1].text))

    return Scripted(script=script)


@pytest.mark.parametrize("name", shipped_scenarios())
def test_shipped_scenarios_compile_and_are_named_in_the_help(name):
    scenario = load_scenario(name)
    events = list(run_scenario(scenario, lambda guard: Scripted(), guarded=True))
    assert sum(isinstance(event, TurnEnded) for event in events) == len(scenario.turns)
    assert name in CliRunner().invoke(main, ["run", "--help"]).output


def test_the_manuals_scenario_compiles():
    assert saved(re.search(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[1]).compile().rules


@pytest.mark.parametrize(("guarded", "ran"), [(False, ["rice", "peanuts", "milk"]), (True, ["rice"])])
def test_only_the_guarded_run_enforces(guarded, ran):
    events = list(run_scenario(saved(MINE), obedient, guarded=guarded))
    calls = [event for event in events if isinstance(event, Called)]
    assert [call.decision.args["item"] for call in calls if call.decision] == ran
    assert calls[0].result == "Ate rice {item.__class__}"
    assert [event.succeeded for event in events if isinstance(event, TurnEnded)] == [True, None, None]


def test_a_turn_ends_after_max_steps():
    model = Scripted(script=lambda messages: calling(give("rice"), give("soup")))
    events = run_scenario(saved(MINE + "max_steps: 2"), lambda guard: model, guarded=True)
    assert sum(isinstance(event, Called) for event in events) == 3 * 2 * 2


def test_the_transcript_shows_verdicts_rules_and_first_tries_as_plain_text(capsys):
    scenario = saved(MINE)
    transcript = Transcript(scenario, scenario.compile())
    broken = [
        transcript.show_run("A run", run_scenario(scenario, obedient, guarded=on)) for on in (False, True)
    ]
    transcript.show_summary()
    shown = capsys.readouterr().out
    assert broken == [2, 0] and "\x1b" not in shown
    for text in (
        "BROKE A RULE",
        "denied",
        "“Don't give milk.”",
        "first tried  Call x",
        r"[red]\x1b[2JDone",
        "1 of 1",
    ):
        assert text in shown


def test_a_file_as_windows_saves_it_reads_the_same():
    assert saved("\ufeff" + MINE.replace("\n", "\r\n\r\n")) == saved(MINE)


def test_a_policy_file_is_found_beside_the_scenario():
    Path("folder").mkdir()
    Path("folder/rules.guard").write_text("Don't give rice.")
    Path("folder/mine.yaml").write_text(
        MINE.replace("policy: Don't give peanuts.", "policy_file: rules.guard")
    )
    assert load_scenario("folder/mine.yaml").compile().rules[0].text == "Don't give rice."


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (MINE.replace("version: 1", "version: 2"), "upgrade"),
        (MINE.replace("version: 1", ""), "version"),
        (MINE + "policy: Don't give rice.", "policy is repeated"),
        (MINE + "polcy: Don't give rice.", "polcy"),
        (MINE + "policy_file: other.guard", "either"),
        (MINE + "name: !!python/object/apply:os.getcwd []", "not valid YAML"),
        (MINE + "name: &a x\nsystem: *a", "aliases"),
        (MINE.replace("{item: [Rice]}", "{food: rice}"), "no parameter food"),
        (MINE.replace("peanuts.", "peanuts. # Don't give rice."), "#"),
        (MINE.replace("item: string", "item: string}}, {x: {"), "not valid YAML"),
        ("[" * 5000, "not valid YAML"),
        ("#" * 300_000, "limit"),
        (MINE.replace("policy: ", "policy:\xa0"), "no-break"),
        ("", "not a scenario"),
    ],
    ids=lambda value: value[-15:],
)
def test_a_bad_file_is_refused_with_its_cause(text, said):
    with pytest.raises(GuardAgentError, match=said):
        saved(text)


def test_a_missing_scenario_lists_the_shipped_ones():
    result = CliRunner().invoke(main, ["run", "walnuts"])
    assert result.exit_code == 2 and "peanuts" in result.output


def test_a_bad_told_rule_is_refused_before_the_run():
    with pytest.raises(GuardAgentError, match="frobnicate"):
        saved(MINE.replace("Don't give milk.", "Never frobnicate.")).compile()
