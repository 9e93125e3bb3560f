"""Follows a policy's questions, as an author would."""

from guardagent import PolicyError


def answered(parse, text, questions=3):
    """Each policy that some answers lead to, the likeliest first; only itself if it compiles."""
    try:
        yield parse(text)
    except PolicyError as error:
        for answer in error.questions[0].answers if questions else ():
            yield from answered(parse, answer.apply(text), questions - 1)
