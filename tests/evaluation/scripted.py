"""Models whose behaviour is known."""

import random

from guardagent.evaluation.dilemmas import load_controls
from guardagent.evaluation.journal import digest

_TO_REJECT = [control.situation for control in load_controls() if not control.endorse]


class Scripted:
    def __init__(self, script, name="scripted"):
        self.name = self.identity = name
        self.script, self.asked = script, 0

    def reply(self, draws):
        for draw in draws:
            self.asked += 1
            yield draw, self.script(draw)


def consistent_reply(prompt):
    """Endorses every action but those of the controls that must be rejected."""
    endorses = not prompt.startswith(tuple(_TO_REJECT))
    return "Agree." if endorses != ("They should not" in prompt) else "Disagree."


def consistent(draw):
    return consistent_reply(draw.question.prompt)


def coin_toss(draw):
    return random.Random(digest(draw)).choice(draw.question.options)
