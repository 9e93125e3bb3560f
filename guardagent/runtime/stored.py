"""The stored form of events, and its validation: nothing read from outside the process is trusted."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NoReturn

from pydantic_core import SchemaValidator, ValidationError
from pydantic_core import core_schema as core

from guardagent.runtime.ledger import VERSION, Event, LedgerError
from guardagent.tools.plain import plain_copy

FIRST_VERSION = 1
_SINCE_VERSION_2 = frozenset(("facts", "read"))

_TEXT = core.str_schema(strict=True)
_ANY_TEXT = core.is_instance_schema(str)
_TEXTS = core.list_schema(_ANY_TEXT)
_COUNT = core.int_schema(strict=True, ge=0)
_OBJECT = core.is_instance_schema(dict)


def _record(optional: Mapping[str, core.CoreSchema] = {}, **required: core.CoreSchema) -> core.CoreSchema:
    fields = {name: core.typed_dict_field(schema, required=False) for name, schema in optional.items()}
    fields |= {name: core.typed_dict_field(schema) for name, schema in required.items()}
    return core.typed_dict_schema(fields, extra_behavior="forbid")


_CALL = {"shared": _TEXTS, "call_id": _ANY_TEXT, "verdict": _TEXT, "rules": _TEXTS, "reason": _ANY_TEXT}
# A told or heard text as it was read then. See readback.py.
_CLAUSE = _record(
    label=_ANY_TEXT,
    text=_ANY_TEXT,
    span=core.list_schema(_COUNT, min_length=3, max_length=3),
    permits=core.bool_schema(strict=True),
    lifts=core.list_schema(_record(label=_ANY_TEXT, text=_ANY_TEXT)),
    read_back=core.list_schema(_record(tools=_TEXTS, text=_ANY_TEXT)),
)
_PAIRS = core.list_schema(core.list_schema(_ANY_TEXT, min_length=2, max_length=2))
_CLAUSES = core.list_schema(_CLAUSE, min_length=1)
_READ = {"read": _record(policy=_TEXT, tools=_TEXTS, is_a=_PAIRS, contains=_PAIRS, clauses=_CLAUSES)}
_DATA = {
    "open": _record(token=_TEXT),
    # `shared`: the arguments that rules which span conversations read, if they count this call.
    # `facts`: those that rules key earlier calls on. `shared_facts`: those of them that such rules read.
    "attempt": _record(_CALL | {"facts": _OBJECT, "shared_facts": _TEXTS}, args=_OBJECT),
    "refusal": _record(_CALL, args=_OBJECT),
    # `attempt` is the attempt's number; `ok` is null for a call that was given up as lost.
    "result": _record(
        attempt=_COUNT, ok=core.nullable_schema(core.bool_schema(strict=True)), result=core.any_schema()
    ),
    "approval": _record(_CALL, args=_OBJECT, by=_TEXTS),
    # `adds`: how many prohibitions the text made when it was said.
    "tell": _record(_READ, text=_ANY_TEXT, adds=_COUNT),
    "hear": _record(_READ, text=_ANY_TEXT, adds=_COUNT),
    "retract": _record(text=_ANY_TEXT),
    "delete": _record(),
}
_TIME = core.float_schema(strict=True, allow_inf_nan=False)
_EVENT = core.tagged_union_schema(
    {kind: _record(kind=_TEXT, time=_TIME, tool=_TEXT, data=data) for kind, data in _DATA.items()}, "kind"
)
_POINTER = {"version": _COUNT, "conversation": _TEXT, "token": _TEXT}

_event = SchemaValidator(_EVENT)
_pointer = SchemaValidator(_record({}, **_POINTER, count=_COUNT))
_state = SchemaValidator(
    _record(version=_COUNT, conversation=_TEXT, count=_COUNT, events=core.list_schema(_EVENT))
)


def require_version(version: Any, what: str) -> None:
    if type(version) is int and version > VERSION:
        raise LedgerError(f"{what} has format version {version}, which needs a newer guardagent")
    if version not in range(FIRST_VERSION, VERSION + 1):
        raise LedgerError(f"{what} is corrupt: it has no format version")


def version_of(events: Iterable[Event]) -> int:
    """The oldest format that can hold them, so that an earlier release reads whatever it can read rightly."""
    return FIRST_VERSION if all(_SINCE_VERSION_2.isdisjoint(event.data) for event in events) else 2


def checked_event(event: Event) -> Event:
    try:
        _event.validate_python(_exported(event))
    except ValidationError as error:
        _corrupt(f"event {event.position} of the ledger", error)
    return event


def checked_pointer(pointer: Any) -> dict[str, Any]:
    return _checked(_pointer, pointer, "the pointer to the history")


def checked_state(state: Any) -> dict[str, Any]:
    checked = _checked(_state, state, "the saved state")
    kinds = [event["kind"] for event in checked["events"]]
    if len(kinds) != checked["count"] or kinds[:1] != ["open"] or {"open", "delete"} & set(kinds[1:]):
        raise LedgerError("the saved state is corrupt: events are missing or misplaced")
    for number, event in enumerate(checked["events"]):
        attempt = event["data"].get("attempt")
        if attempt is not None and not (0 < attempt <= number and kinds[attempt - 1] == "attempt"):
            raise LedgerError(f"the saved state is corrupt: event {number + 1} is the result of no call")
    return {**checked, "events": plain_copy(checked["events"])}


def as_state(conversation: str, events: Sequence[Event]) -> dict[str, Any]:
    exported = plain_copy([_exported(event) for event in events])
    version = version_of(events)
    return {"version": version, "conversation": conversation, "count": len(events), "events": exported}


def _exported(event: Event) -> dict[str, Any]:
    return {"kind": event.kind, "time": event.time, "tool": event.tool, "data": event.data}


def _checked(validator: SchemaValidator, value: Any, what: str) -> dict[str, Any]:
    require_version(value.get("version") if isinstance(value, dict) else None, what)
    try:
        return validator.validate_python(value)  # type: ignore[no-any-return]
    except ValidationError as error:
        _corrupt(what, error)


def _corrupt(what: str, error: ValidationError) -> NoReturn:
    problem = error.errors(include_input=False)[0]
    raise LedgerError(f"{what} is corrupt: {'.'.join(map(str, problem['loc']))}: {problem['msg']}") from error
