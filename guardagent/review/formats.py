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

from guardagent.review.discovery import checkout_of
from guardagent.review.finding import Finding
from guardagent.review.rules import RULES, summary
from guardagent.terminal import printable


def fingerprints(findings: Sequence[Finding]) -> Iterator[str]:
    """A name for each finding that stays the same when lines move."""
    seen: Counter[tuple[str, ...]] = Counter()
    for finding in findings:
        seen[key := (relative(finding.path), finding.rule, finding.scope, finding.identity)] += 1
        yield hashlib.sha256(ascii((key, seen[key])).encode()).hexdigest()[:20]


def relative(path: str) -> str:
    """From the repository's root, which is where GitHub starts every path."""
    return Path(os.path.relpath(path, checkout_of(Path.cwd()))).as_posix()


def as_text(findings: Sequence[Finding]) -> str:
    blocks = []
    for finding in findings:
        label = "note " if finding.level == "note" else ""
        heading = f"{finding.path}:{finding.line}:{finding.column}: {label}[{finding.rule}] {finding.problem}"
        blocks.append("\n    ".join(map(printable, [heading, *finding.details])))
    # GitHub's runner obeys `::name::` at the start of a line, and `##[name]` anywhere.
    return re.sub(r"^(?= *::)|(?<=##)(?=\[)", r"\\", "\n\n".join(blocks), flags=re.MULTILINE)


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
        file = escaped(printable(relative(finding.path)), "%\r\n:,")
        body = escaped("\n".join(map(printable, [finding.problem, *finding.details])))
        level = "notice" if finding.level == "note" else "error"
        lines.append(
            f"::{level} file={file},line={finding.line},col={finding.column},title={finding.rule}::{body}"
        )
    return "\n".join(lines)


def as_sarif(findings: Sequence[Finding]) -> str:
    rules = [
        {
            "id": rule,
            **dict.fromkeys(["shortDescription", "fullDescription"], _sarif_text(summary(rule))),
            "help": _sarif_text(explanation),
        }
        for rule, explanation in RULES.items()
    ]
    run = {
        "tool": {"driver": {"name": "guardagent", "version": version("guardagent"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": list(map(_sarif_result, findings, fingerprints(findings))),
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2)


def _sarif_text(text: str) -> dict[str, str]:
    """`{0}` would be a placeholder, and `[text](target)` a link."""
    return {"text": re.sub("[{}]", r"\g<0>\g<0>", text).replace("](", "]\u200b(")}


def _sarif_result(finding: Finding, fingerprint: str) -> dict[str, Any]:
    file = {"uri": quote(os.fsencode(relative(finding.path)))}
    region = {
        "startLine": finding.line,
        "startColumn": finding.column,
        "endLine": finding.last_line or finding.line,
        "endColumn": finding.end_column or finding.column,
    }
    result: dict[str, Any] = {
        "ruleId": finding.rule,
        "ruleIndex": list(RULES).index(finding.rule),
        "level": finding.level,
        "message": _sarif_text(printable(finding.message)),
        "locations": [{"physicalLocation": {"artifactLocation": file, "region": region}}],
        # Code scanning reads only the second.
        "partialFingerprints": dict.fromkeys(["guardagent/v1", "primaryLocationLineHash"], fingerprint),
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
