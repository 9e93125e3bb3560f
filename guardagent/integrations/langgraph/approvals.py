"""Asking a person through a LangGraph interrupt.

LangGraph resumes a task by running it again from its start, and matches answers to interrupts by position.
So each paused task has a note of what it asked about which call, and of the results that it already has.
"""

import asyncio
import threading
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from langchain.agents.middleware.human_in_the_loop import HITLRequest
from langgraph.errors import GraphInterrupt
from langgraph.types import Interrupt, interrupt

from guardagent.integrations.langgraph.notes import Note
from guardagent.integrations.langgraph.pregel import Place
from guardagent.runtime.decision import Decision


@dataclass
class Question:
    call: str  # the key of the call as the model made it
    args: dict[str, Any]  # as shown, which after an edit are not the model's
    rules: list[str]
    request: HITLRequest
    position: int = 0
    interrupt_id: str = ""
    misaddressed: bool | None = None  # None until its answer has come
    spent: bool = False


@dataclass(frozen=True)
class Answer:
    question: Question
    type: str  # "approve", "edit", "reject" or "respond"; anything else approves nothing
    args: dict[str, Any]
    message: str = ""


class Result(NamedTuple):
    call: str
    output: Any
    raised: bool


class Task:
    """One execution of a graph's task, which the guarded calls in it share."""

    def __init__(self, note: Note) -> None:
        self._note = note
        self._lock = threading.Lock()
        self._loaded = False
        self._questions: list[Question] = []
        self._answers: dict[str, Answer] = {}
        self._results: list[Result] = []  # of this execution and the earlier ones
        self._unclaimed: list[Result] = []
        self._interrupts: tuple[Interrupt, ...] = ()
        self._under_way: dict[int, set[asyncio.Future[None]]] = {}

    def resume(self, place: Place, may_have_run: bool) -> None:
        """Takes in the answers. Raises GraphInterrupt while the task has a question open."""
        with self._lock:
            if may_have_run and not self._loaded:
                self._load(place)
            if self._interrupts:
                raise GraphInterrupt(self._interrupts)

    def earlier_result(self, call: str) -> Result | None:
        with self._lock:
            index = next((i for i, result in enumerate(self._unclaimed) if result.call == call), None)
            return None if index is None else self._unclaimed.pop(index)

    def answer_about(self, call: str) -> Answer | None:
        return self._answers.get(call)

    def spend(self, question: Question) -> bool:
        """True once for each approval, across retries and crashes."""
        with self._lock:
            fresh, question.spent = not question.spent, True
            if fresh:
                self._save()
            return fresh

    def ask(self, place: Place, call: str, args: dict[str, Any], decision: Decision) -> GraphInterrupt:
        """The interrupt to raise. A task has one question open at a time."""
        with self._lock:
            while not self._interrupts:
                question = Question(call, args, list(decision.rules), _request(args, decision))
                try:
                    interrupt(question.request)  # a value that comes back was meant for another question
                except GraphInterrupt as raised:
                    self._interrupts = tuple(raised.args[0])
                    question.position = len(place.scratchpad.resume)
                    question.interrupt_id = self._interrupts[0].id
                    self._questions.append(question)
                    # If this is a retry, the answer is for it, and the failure must not stand in its way.
                    self._results = [one for one in self._results if not (one.raised and one.call == call)]
                    self._save()
            return GraphInterrupt(self._interrupts)

    def finished(self, result: Result) -> None:
        with self._lock:
            self._results.append(result)
            if self._interrupts or self._questions:
                self._save()

    def paused_by(self, interrupts: Iterable[Interrupt], approval: Question | None) -> None:
        """A tool has its own question, so it will be run again on the approval that it had."""
        with self._lock:
            self._interrupts = self._interrupts or tuple(interrupts)
            if approval:
                approval.spent = False
            self._save()

    @asynccontextmanager
    async def among_siblings(self, parent: object) -> AsyncIterator[None]:
        """`asyncio.gather` abandons the other calls when one raises, so an interrupt waits for them."""
        done = asyncio.get_running_loop().create_future()
        siblings = self._under_way.setdefault(id(parent), set())
        siblings.add(done)
        try:
            try:
                yield
            finally:
                done.set_result(None)
        except GraphInterrupt:
            await asyncio.wait(siblings)
            raise

    def _load(self, place: Place) -> None:
        saved = self._note.read() or {"questions": [], "results": []}
        self._questions = [Question(**fields) for fields in saved["questions"]]
        self._results = [Result(*fields) for fields in saved["results"]]
        self._unclaimed = self._results.copy()
        self._loaded = True
        try:
            for question in self._questions:
                self._answers[question.call] = _answer(question, _replayed(question, place))
        except GraphInterrupt as raised:
            self._interrupts = tuple(raised.args[0])

    def _save(self) -> None:
        self._note.write(questions=list(map(asdict, self._questions)), results=list(map(list, self._results)))


_tasks: WeakKeyDictionary[object, Task] = WeakKeyDictionary()
_tasks_lock = threading.Lock()


def task_at(place: Place) -> Task | None:
    """None where a run cannot pause, and so has nobody to ask."""
    if place.runtime is None or place.checkpointer is None or place.thread is None:
        return None
    with _tasks_lock:
        lifetime = place.scratchpad.get_null_resume  # a scratchpad itself takes no weak reference
        if lifetime not in _tasks:
            _tasks[lifetime] = Task(Note(place.checkpointer, place.thread, "task", place.task_id))
        return _tasks[lifetime]


def _request(args: dict[str, Any], decision: Decision) -> HITLRequest:
    return {
        "action_requests": [{"name": decision.tool, "args": args, "description": decision.reason}],
        "review_configs": [
            {"action_name": decision.tool, "allowed_decisions": ["approve", "edit", "reject", "respond"]}
        ],
    }


def _replayed(question: Question, place: Place) -> Any:
    interrupt(question.request)
    while len(place.scratchpad.resume) <= question.position:
        interrupt(question.request)
    # LangGraph also takes an answer to a task's first interrupt, sent again, as one to its latest.
    if question.misaddressed is None:
        question.misaddressed = bool(place.answered_ids) and question.interrupt_id not in place.answered_ids
    return None if question.misaddressed else place.scratchpad.resume[question.position]


def _answer(question: Question, value: Any) -> Answer:
    tool = question.request["action_requests"][0]["name"]
    match value:
        case {"decisions": [{"type": "approve"}]}:
            return Answer(question, "approve", question.args)
        case {"decisions": [{"type": "edit", "edited_action": {"name": name, "args": dict(args)}}]}:
            if name == tool:
                return Answer(question, "edit", args)
        case {"decisions": [{"type": "reject" | "respond" as kind, **rest}]}:
            return Answer(question, kind, question.args, str(rest.get("message") or ""))
    return Answer(question, "unreadable", question.args)
