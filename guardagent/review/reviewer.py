"""Reviewing one file, alone or against its earlier version."""

import re
from collections import Counter
from importlib.util import decode_source
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from guardagent.errors import GuardAgentError
from guardagent.review.checks import CHECKS, comment_contradicts
from guardagent.review.effects import is_rewrite
from guardagent.review.finding import NOT_PROVED, NOT_REVIEWED, VIOLATION, Finding
from guardagent.review.inversions import inversions
from guardagent.review.source import Source
from guardagent.review.walker import flows

if TYPE_CHECKING:
    from guardagent.language.code import CodePolicy

MOST_BYTES = 10_000_000
_SUPPRESSION = re.compile(r"#\s*guardagent:\s*ignore(-file)?(?:\s*\[([^\]]*)\]|(?![\w-]|\s*\[))")
_UNPARSABLE = (SyntaxError, ValueError, LookupError, RecursionError, MemoryError)


class Job(NamedTuple):
    path: str
    earlier: bytes | None = None  # the file at the merge base


def review_source(
    text: str, path: str = "<text>", *, earlier: str | None = None, policy: "CodePolicy | None" = None
) -> list[Finding]:
    """The findings in Python source. Given its `earlier` version: the new ones, and notes on inversions."""
    try:
        source = Source(text, path)
    except _UNPARSABLE as error:
        return [_not_reviewed(path, error)]
    try:
        found = _findings(source, policy)
        if base := _parsed(earlier, path):
            found = [
                each
                for each in _new(found, _findings(base, policy), source)
                if not _is_rewording(each, base, source)
            ]
            found += [note for note in inversions(base, source) if not _is_suppressed(note, source)]
    except RecursionError as error:
        return [_not_reviewed(path, error)]
    return sorted(found, key=lambda finding: (finding.line, finding.column, finding.rule))


def review_file(job: Job, policy: "CodePolicy | None" = None) -> list[Finding]:
    try:
        if Path(job.path).stat().st_size > MOST_BYTES:
            raise ValueError(f"it is larger than {MOST_BYTES:,} bytes")
        text = decode_source(Path(job.path).read_bytes())
    except (OSError, *_UNPARSABLE) as error:
        return [_not_reviewed(job.path, error)]
    try:
        earlier = None if job.earlier is None else decode_source(job.earlier)
    except _UNPARSABLE:
        earlier = None
    try:
        return review_source(text, job.path, earlier=earlier, policy=policy)
    except GuardAgentError:
        raise
    except Exception as error:  # a fault of ours in one file must not hide the findings in the others
        return [
            Finding(
                job.path, 1, 1, NOT_REVIEWED, f"This file was not reviewed: guardagent failed with {error!r}."
            )
        ]


def _parsed(text: str | None, path: str) -> Source | None:
    try:
        return None if text is None else Source(text, path)
    except _UNPARSABLE:
        return None  # so every finding counts as new


def _findings(source: Source, policy: "CodePolicy | None") -> list[Finding]:
    walked = list(flows(source))
    by_place: dict[tuple[int, int], Finding] = {}
    for check in CHECKS:
        for finding in check.check(walked):
            if not _is_suppressed(finding, source):
                by_place.setdefault((finding.line, finding.column), finding)
    found = list(by_place.values())
    if policy:
        from guardagent.review.policy import check_policy  # which loads the policy language

        found += [finding for finding in check_policy(source, policy) if not _is_suppressed(finding, source)]
    return found


def _new(found: list[Finding], old: list[Finding], source: Source) -> list[Finding]:
    """Those that the earlier version did not have. A finding is not new because its function was renamed."""

    def key(finding: Finding, anywhere: bool) -> tuple[str, ...]:
        return finding.rule, finding.identity, "" if anywhere else finding.scope

    gone = [bool(each.scope) and each.scope.rpartition(".")[2] not in source.functions for each in old]
    known = Counter(key(finding, anywhere) for finding, anywhere in zip(old, gone, strict=True))
    # Of several alike, those that read as they did before are the old ones.
    worded = {_wording(finding) for finding in old}
    new = []
    for finding in sorted(found, key=lambda finding: _wording(finding) not in worded):
        match = next((k for k in (key(finding, False), key(finding, True)) if known[k]), None)
        if match:
            known[match] -= 1
        else:
            new.append(finding)
    return new


def _is_rewording(finding: Finding, base: Source, source: Source) -> bool:
    """Whether a check sees something only because the same logic is now written another way."""
    if finding.rule in (VIOLATION, NOT_PROVED):  # these also hang on decorators and imports
        return False
    if finding.rule == comment_contradicts.RULE and not set(source.comments.values()) <= set(
        base.comments.values()
    ):
        return False
    return is_rewrite(base, source, finding.scope)


def _wording(finding: Finding) -> str:
    return re.sub(r"\d+", "", finding.problem + finding.when)


def _is_suppressed(finding: Finding, source: Source) -> bool:
    if "guardagent:" not in source.text:
        return False
    for line, comment in source.comments.items():
        for found in _SUPPRESSION.finditer(comment):
            above = line == finding.line - 1 and source.lines[line - 1].lstrip().startswith("#")
            applies = found[1] or above or finding.line <= line <= finding.last_line
            if applies and (found[2] is None or finding.rule in re.split(r"[,\s]+", found[2])):
                return True
    return False


def _not_reviewed(path: str, error: BaseException) -> Finding:
    line, column, cause = 1, 1, str(error)
    if isinstance(error, SyntaxError):
        line, column, cause = error.lineno or 1, max(error.offset or 1, 1), error.msg
    elif isinstance(error, RecursionError):
        cause = "it is nested too deeply"
    elif isinstance(error, MemoryError):  # which Python's parser also raises when its own stack is full
        cause = "it is nested too deeply, or memory ran out"
    suggestion = "correct or exclude the file. For newer syntax, run guardagent on a newer Python."
    return Finding(
        path, line, column, NOT_REVIEWED, f"This file was not reviewed: {cause}.", suggestion=suggestion
    )
