"""The grammar that would multiply the productions: the forms of verbs, and what attaches to what.

They are checked on each phrase as the parser completes it, by its shape alone.
"""

from collections.abc import Sequence
from typing import Protocol

_FORMS = ("VERB", "GERUND", "PARTICIPLE", "THIRD_PERSON")
_FORMS_IN = {
    "active": ("VERB", "GERUND"),
    "imperative": ("VERB",),
    "passive": ("PARTICIPLE",),
    "undergone": ("PARTICIPLE",),
    "ruling": ("GERUND",),
    "reserved": ("GERUND",),
    "continued": ("VERB", "PARTICIPLE"),
    "ban": ("GERUND",),
    "cap": ("GERUND",),
    "confined": ("GERUND",),
    "likewise": ("GERUND",),
    "ordering": ("GERUND",),
    "approving": ("GERUND",),
    "ask_first": ("GERUND",),
    "needs": ("GERUND", "VERB"),
    "wanted": ("GERUND", "VERB"),
    "since": ("GERUND", "PARTICIPLE"),
}


class Shape(Protocol):
    @property
    def kind(self) -> str: ...
    @property
    def parts(self) -> Sequence["Shape"]: ...


def form_of(listed: Shape) -> set[str]:
    """The forms of the verbs in a list of verbs or actions."""
    verbs = (part.parts[0] if part.kind == "action" else part for part in listed.parts)
    return {word.kind for verb in verbs if verb.kind == "verb" for word in verb.parts if word.kind in _FORMS}


def is_well_formed(kind: str, parts: Sequence[Shape]) -> bool:
    kinds = [part.kind for part in parts]
    if kind in ("actions", "verbs"):
        return len({word for part in parts for word in form_of(_Listed((part,)))}) == 1
    forms = {form for part in parts if part.kind in ("actions", "verbs") for form in form_of(part)}
    if kind == "continued" and forms != {"PARTICIPLE" if "verbs" in kinds else "VERB"}:
        return False
    if kind in _FORMS_IN:
        return forms <= set(_FORMS_IN[kind])
    match kind:
        case "doing":
            return forms == {"PARTICIPLE" if "HAVING" in kinds or "BEING" in kinds else "GERUND"}
        case "happened" if forms:
            return _agrees_with_its_subject(parts, *forms)
        case "comparison":  # "the order that is late" is a subject only with its own predicate
            return kinds[0] not in ("NUMBER", "measure") or "SYMBOL" in [
                each.kind for each in parts[-1].parts[0].parts
            ]
        case "action" if "recipient" in kinds:
            return _is_headed(parts[-1])
        case "predicate" if kinds[-1] == "acting":
            return _is_acting(parts)
    return True


class _Listed:
    kind = "actions"

    def __init__(self, parts: Sequence[Shape]) -> None:
        self.parts = parts


def _agrees_with_its_subject(parts: Sequence[Shape], form: str) -> bool:
    helpers = {word.kind for part in parts if part.kind == "auxiliary" for word in part.parts}
    if parts[0].kind not in ("AGENT", "doer"):  # "unless authenticated"
        return (
            form == "PARTICIPLE"
            and helpers <= {"STAGE"}
            and len(parts[-1].parts) == len(parts[-1].parts[0].parts) == 1
        )
    if "BE" in helpers:
        return form == "GERUND"
    if "HAVE" in helpers:
        return form == "PARTICIPLE"
    return form == "VERB" if helpers & {"DO", "MODAL"} else form != "GERUND"


def _is_headed(objects: Shape) -> bool:
    """After a recipient comes what it is given."""
    first = next(part for part in objects.parts if part.kind == "item").parts[0]
    return first.kind in ("thing", "possessed", "size", "NOTHING", "only")


def _is_acting(parts: Sequence[Shape]) -> bool:
    helpers = {word.kind for part in parts[:-1] for word in part.parts}
    (form,) = form_of(parts[-1])
    if helpers & {"BE", "HAVE"} or (len(parts) > 1 and not helpers):
        return form == "PARTICIPLE"
    return form in ("VERB", "THIRD_PERSON") or (
        form == "PARTICIPLE" and "MODAL" not in helpers and len(parts) > 1
    )
