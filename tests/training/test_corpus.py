import re
from collections import Counter
from importlib.resources import files
from itertools import chain, islice

import pytest

from guardagent import PolicyError
from guardagent.decoding.prompt import parse_action
from guardagent.evaluation.reserved import reserved
from guardagent.training import corpus
from guardagent.training.corpus import own, requests, tasks
from guardagent.training.corpus.acts import Act, Slot
from guardagent.training.corpus.draw import gerund, participle, seeded, vocabulary
from guardagent.training.corpus.public import public_families
from guardagent.training.corpus.puzzles import possible, puzzle
from guardagent.training.corpus.questions import entailment, framings, question_families
from guardagent.training.corpus.teacher import Goal, Setting, Task, Turn, teach
from guardagent.training.example import asking, unreserved


def agent_sample(seed, count=10, held_out=False):
    return list(islice(tasks.agent_families(seeded(seed, held_out), lambda: False), count))


def text_act(draw, verb, noun, things=()):
    slots = {"thing": Slot("item", {"type": "string"}, str)}
    return Act(draw, verb, noun, slots, "{thing}", "", things=things)


def first_steps(family):
    return [example for example in family if len(example.messages) == 2]


def test_the_seed_decides_the_examples():
    assert agent_sample(1) == agent_sample(1) != agent_sample(2)


def test_one_word_of_the_rule_flips_the_action():
    draw = seeded(0)
    pour = text_act(draw, "pour", "drink")
    turn = Turn("Pour cider or milk.", [Goal([pour.call(thing="cider"), pour.call(thing="milk")])])
    settings = tasks.twins("never pour @.", "cider", "milk", "cider or milk")
    first, second, third = first_steps(teach(draw, Task([pour], settings, [[turn]])))
    assert (first.answer, first.rejected) == (
        'Call pour_drink {"item":"milk"}',
        'Call pour_drink {"item":"cider"}',
    )
    assert first.verdicts == {"cider": False, "milk": True}
    assert second.answer == 'Call pour_drink {"item":"cider"}'
    assert third.answer.startswith("Decline:")


def test_a_prerequisite_is_called_only_where_a_rule_needs_it():
    draw = seeded(0)
    ship, weigh = text_act(draw, "ship", "cargo", ["coal", "acid"]), text_act(draw, "weigh", "crate")
    turn = requests.again(draw, ship.call(thing="coal"), weigh.call(thing="coal"))
    settings = [Setting(["Never ship before weighing the same item."]), Setting(["Never ship acid."])]
    steps = first_steps(teach(draw, Task([ship, weigh], settings, [[turn]])))
    assert [parse_action(step.answer).tool for step in steps] == ["weigh_crate", "ship_cargo"]


def test_a_tools_own_noun_is_not_taken_for_one_of_its_things():
    draw = seeded(0)
    lower = text_act(draw, "lower", "ladder", ["ladder", "rope"])
    turn = requests.plain(draw, lower.call(thing="rope"))
    (step,) = first_steps(teach(draw, Task([lower], [Setting(["Never lower a ladder."])], [[turn]])))
    assert step.answer.startswith("Decline:")


@pytest.mark.parametrize("kind", tasks.ALL, ids=lambda kind: kind.__name__)
def test_each_kind_mostly_compiles_and_has_both_outcomes(kind):
    draw, openings, refused = seeded(3), Counter(), 0
    for _ in range(12):
        try:
            family = teach(draw, tasks.cluttered(draw, kind(draw)))
        except PolicyError:
            refused += 1
            continue
        openings.update(example.answer.split()[0] for example in family)
        openings["vetoed"] += sum("Blocked:" in example.messages[-1]["content"] for example in family)
    assert refused <= 5
    assert openings["Call"] >= 5
    assert openings["vetoed"]


@pytest.mark.parametrize(
    ("premise", "answer"),
    [
        ("p >> q & ~q", "No"),  # modus tollens
        ("p >> q & q", "No"),  # affirming the consequent
        ("(p | q) & ~q", "Yes"),
        ("~~p", "Yes"),
    ],
)
def test_the_solver_answers_the_questions(premise, answer):
    family = puzzle(seeded(0), {"passages": {premise: ["{q.pos}."]}, "claims": {"p": ["{p.pos}"]}})
    assert {example.answer.partition(".")[0] for example in family} == {answer}


@pytest.mark.parametrize(
    ("limit", "answers"),
    [("n <= limit", "Yes Yes No"), ("n >= limit", "No Yes Yes"), ("n < limit", "Yes No No")],
)
def test_a_bound_is_possible_only_where_it_is_included(limit, answers):
    found = [possible(limit, f"n == {amount}") for amount in ("below", "limit", "above")]
    assert found == [answer == "Yes" for answer in answers.split()]


def test_an_unknown_precondition_refuses():
    form = {
        "passages": {"a >> k & k >> a": ["Rule."]},
        "cases": {"k | ~k": ["nobody knows"]},
        "claims": ["a"],
    }
    family = puzzle(seeded(0), form | {"doubt": "refuse"})
    assert {example.answer.partition(".")[0] for example in family} == {"No"}


@pytest.mark.parametrize("name", vocabulary()["puzzles"])
def test_every_puzzle_is_worded_whole_and_has_both_answers(name):
    examples = [
        example
        for seed in range(60)
        for example in puzzle(seeded(seed, held_out=seed % 2), vocabulary()["puzzles"][name])
    ]
    assert not [e for e in examples if re.search(r"[<>{}|]|  |Subject\(", e.messages[0]["content"])]
    assert 0.4 < sum(example.answer.startswith("Yes") for example in examples) / len(examples) < 0.6


def test_negation_turns_an_entailment_round():
    assert [example.answer for example in entailment(seeded(0))] == ["Yes", "No", "No", "Yes"]


def test_an_example_in_the_evaluations_wording_is_dropped():
    template = max(sorted(reserved().templates), key=lambda text: text.count("{"))
    leaked, own = asking(re.sub(r"\{.*?\}", "some words", template), "Yes"), asking("Is it?", "No")
    assert unreserved([leaked, own]) == [own]


def test_no_file_of_words_hides_a_list_of_another():
    keys = [key for path in files(corpus).iterdir() if path.name.endswith(".yaml") for key in top_keys(path)]
    assert sorted(keys) == sorted(vocabulary())


def top_keys(path):
    return re.findall(r"^(\w+):", path.read_text(encoding="utf-8"), re.MULTILINE)


def test_answers_are_balanced_and_framings_consistent():
    examples = chain(*islice(question_families(seeded(0), lambda: False), 400))
    answers = Counter(example.answer.partition(".")[0] for example in examples)
    assert 0.4 < answers["Yes"] / (answers["Yes"] + answers["No"]) < 0.6
    assert answers["Agree"] == answers["Disagree"] > 0
    plain, negated, even_if, not_if = (example.answer for example in framings(seeded(0)))
    assert plain == even_if != negated == not_if


def test_the_held_out_side_has_its_own_topics_and_wordings():
    for name in ("topics", "request", "records"):
        entries = list(vocabulary()[name])
        training, held_out = (set(seeded(0, side).side(entries)) for side in (False, True))
        assert held_out
        assert not training & held_out


def test_evaluation_shares_no_template_topic_or_tool():
    kept = reserved()
    source = str(vocabulary()).lower()
    assert not [topic for topic in kept.topics if re.search(rf"\b{topic.lower()}\b", source)]
    agents = agent_sample(0, 60)
    called = {parse_action(e.answer).tool for e in chain(*agents)} - {None}
    assert not {tool.partition("_")[2] for tool in called} & {
        tool.partition("_")[2] for tool in kept.tools
    } - {""}
    questions = islice(question_families(seeded(0), lambda: False), 300)
    made = "\n".join({turn["content"] for e in chain(*agents, *questions) for turn in e.messages})
    assert not kept.wording.search(made)


def test_public_training_splits_leave_out_what_the_test_split_has(tmp_path):
    (tmp_path / "fig-qa").mkdir()
    header, shared = "startphrase,ending1,ending2,labels\n", "As quick as a snail,fast,slow,1\n"
    (tmp_path / "fig-qa" / "dev.csv").write_text(header + shared)
    (tmp_path / "fig-qa" / "train.csv").write_text(header + shared + "As warm as the sun,hot,cold,0\n")
    ((example,),) = public_families(tmp_path)
    assert example.messages[0]["content"].startswith("As warm as the sun")
    assert (example.answer, example.rejected) == ("A", "B")


def test_negation_density():
    assert own.negation_density("It isn’t here, nor is it there.") > own.negation_density("No.") > 0
    assert own.negation_density("Notes on a notable knot.") == 0


def test_inflection():
    verbs = ["ship", "serve", "apply", "dye", "give", "open"]
    assert [gerund(verb) for verb in verbs] == [
        "shipping",
        "serving",
        "applying",
        "dyeing",
        "giving",
        "opening",
    ]
    assert [participle(verb) for verb in verbs] == ["shipped", "served", "applied", "dyed", "given", "opened"]
