"""Findings for a terminal, for programs, for code scanning and for GitHub's annotations."""

import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from guardagent.review.finding import Finding
from guardagent.review.rules import RULES


def fingerprints(findings: Sequence[Finding]) -> Iterator[str]:
    """A name for each finding that stays the same when lines move."""
    seen: Counter[tuple[str, ...]] = Counter()
    for finding in findings:
        seen[key := (relative(finding.path), finding.rule, finding.scope, finding.identity)] += 1
        yield hashlib.sha256(ascii((key, seen[key])).encode()).hexdigest()[:20]


def relative(path: str, root: Path = Path()) -> str:
    return Path(os.path.relpath(path, root)).as_posix()


def printable(text: str) -> str:
    """Reviewed code must not be able to steer a terminal, or to start a line of its own in a log."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def as_text(findings: Sequence[Finding]) -> str:
    blocks = []
    for finding in findings:
        label = "note " if finding.level == "note" else ""
        heading = f"{finding.path}:{finding.line}:{finding.column}: {label}[{finding.rule}] {finding.problem}"
        blocks.append("\n    ".join(map(printable, [heading, *finding.details])))
    return "\n\n".join(blocks)


def as_json(findings: Sequence[Finding]) -> str:
    fields = ("path", "line", "column", "rule", "level", "message", "when", "example", "suggestion")
    return json.dumps(
        [{field: getattr(finding, field) for field in fields} for finding in findings], indent=2
    )


def as_annotations(findings: Sequence[Finding]) -> str:
    def escaped(text: str, special: str = "%\r\n") -> str:
        return re.sub(f"[{special}]", lambda found: f"%{ord(found[0]):02X}", text)

    lines = []
    for finding in findings:
        file = escaped(relative(finding.path), "%\r\n:,")
        body = escaped("\n".join(map(printable, [finding.problem, *finding.details])))
        level = "notice" if finding.level == "note" else "error"
        lines.append(
            f"::{level} file={file},line={finding.line},col={finding.column},title={finding.rule}::{body}"
        )
    return "\n".join(lines)


def as_sarif(findings: Sequence[Finding]) -> str:
    rules = [{"id": rule, "shortDescription": {"text": summary}} for rule, summary in RULES.items()]
    run = {
        "tool": {"driver": {"name": "guardagent", "version": version("guardagent"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": list(map(_sarif_result, findings, fingerprints(findings))),
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2)


def _sarif_result(finding: Finding, fingerprint: str) -> dict[str, Any]:
    file = {"uri": quote(os.fsencode(relative(finding.path)))}
    region = {"startLine": finding.line, "startColumn": finding.column}
    result: dict[str, Any] = {
        "ruleId": finding.rule,
        "ruleIndex": list(RULES).index(finding.rule),
        "level": finding.level,
        "message": {"text": re.sub(r"\](?=\()", r"\\]", finding.message)},  # `[text](target)` would be a link
        "locations": [{"physicalLocation": {"artifactLocation": file, "region": region}}],
        "partialFingerprints": {"guardagent/v1": fingerprint},
    }
    if edit := finding.edit:
        lines = {"startLine": edit.first_line, "endLine": edit.last_line}
        replacement = {"deletedRegion": lines, "insertedContent": {"text": edit.text}}
        result["fixes"] = [{"artifactChanges": [{"artifactLocation": file, "replacements": [replacement]}]}]
    return result


FORMATS: dict[str, Callable[[Sequence[Finding]], str]] = {
    "text": as_text,
    "json": as_json,
    "sarif": as_sarif,
    "github": as_annotations,
}
