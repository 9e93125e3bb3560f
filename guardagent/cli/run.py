"""`guardagent run`"""

import click

from guardagent.cli._options import NumberRange


@click.command()
@click.argument("source", metavar="SCENARIO")
@click.option(
    "--model", metavar="NAME", help="A Hugging Face name or a folder, in place of the default model."
)
@click.option("--temperature", type=NumberRange(min=0), default=0.0, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True, help="For a temperature above 0.")
def command(source: str, model: str | None, temperature: float, seed: int) -> None:
    """Watch a local model work through a scenario, unguarded and then guarded.

    SCENARIO is a YAML file, or a shipped one: peanuts, refunds, coding or secrets.
    The exit code is 1 if the guarded agent broke a rule.
    """
    from guardagent.cli._transcript import Transcript
    from guardagent.evaluation.scenario import load_scenario

    scenario = load_scenario(source)
    transcript = Transcript(scenario, scenario.compile())
    with transcript.waiting("Loading the model"):
        from functools import partial

        from transformers.utils.logging import disable_progress_bar

        from guardagent.decoding import DEFAULT_MODEL, LocalModel
        from guardagent.decoding.chat import ChatLocal
        from guardagent.evaluation.scenario_run import run_scenario

        disable_progress_bar()
        name = model or DEFAULT_MODEL
        chat = partial(ChatLocal, model=LocalModel(name), temperature=temperature, seed=seed)
    transcript.show_run(
        f"Unguarded: {name} has the rules in its prompt",
        run_scenario(scenario, lambda guard: chat(guard=guard, mask="schema"), guarded=False),
    )
    violations = transcript.show_run(
        "Guarded: the rules mask its output and judge each call",
        run_scenario(scenario, lambda guard: chat(guard=guard, mask="policy"), guarded=True),
    )
    transcript.show_summary()
    if violations:
        raise SystemExit(1)
