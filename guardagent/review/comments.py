"""Findings as comments on a pull request. A later run edits them, and never posts one twice."""

import re
from collections.abc import Sequence
from typing import Any

from guardagent.review.finding import Finding
from guardagent.review.formats import fingerprints, relative
from guardagent.review.github import PullRequest, Unprocessable
from guardagent.terminal import printable

_MARKER = re.compile(r"<!-- guardagent/v1 (\w+) -->")
_HUNK = re.compile(r"^@@ -\S+ \+(\d+)(?:,(\d+))? @@", re.MULTILINE)
_SUMMARY = "summary"
_RESOLVED = "This is no longer reported."
_MOST_INLINE = 50  # in one review; the rest go in the summary
_MOST_CHARACTERS = 60_000  # GitHub refuses a comment of more than 65,536


def publish(findings: Sequence[Finding], pull: PullRequest) -> None:
    hunks = {
        file["filename"]: _hunks(file.get("patch", "")) for file in pull.every(f"pulls/{pull.number}/files")
    }
    posted = _ours(pull.every(f"pulls/{pull.number}/comments"))
    inline: dict[str, Finding] = {}
    elsewhere: list[Finding] = []
    for finding, key in zip(findings, fingerprints(findings), strict=True):
        first, last = _lines(finding)
        is_shown = any(first in hunk and last in hunk for hunk in hunks.get(relative(finding.path), ()))
        if comment := posted.pop(key, None):
            # A suggestion replaces the lines that its comment is on, and an edit cannot move a comment.
            place = comment.get("start_line") or comment.get("line"), comment.get("line")
            _update(pull, "pulls", comment, _body(key, _explanation(finding, place == (first, last))))
        elif is_shown and len(inline) < _MOST_INLINE:
            inline[key] = finding
        else:
            elsewhere.append(finding)
    if inline:
        try:
            _post_review(pull, inline)
        except Unprocessable:  # the hunks are the newest commit's, and there may have been a push since ours
            elsewhere += inline.values()
    for key, comment in posted.items():
        _update(pull, "pulls", comment, _body(key, _RESOLVED))
    _summarise(pull, elsewhere)


def _lines(finding: Finding) -> tuple[int, int]:
    return (finding.edit.first_line, finding.edit.last_line) if finding.edit else (finding.line, finding.line)


def _post_review(pull: PullRequest, findings: dict[str, Finding]) -> None:
    comments = []
    for key, finding in findings.items():
        first, last = _lines(finding)
        place = {"path": relative(finding.path), "line": last, "side": "RIGHT"}
        start = {"start_line": first, "start_side": "RIGHT"} if first < last else {}
        comments.append({"body": _body(key, _explanation(finding, True)), **place, **start})
    review = {"commit_id": pull.head, "event": "COMMENT", "body": "guardagent review", "comments": comments}
    pull.send("POST", f"pulls/{pull.number}/reviews", review)


def _summarise(pull: PullRequest, findings: list[Finding]) -> None:
    """One comment for the findings on lines that the diff does not show, where GitHub allows none."""
    listed = "\n".join(
        "- " + _markdown(f"`{relative(each.path)}:{each.line}` ({each.rule}): {each.message}")
        for each in findings
    )
    if len(listed) > _MOST_CHARACTERS:
        listed = listed[:_MOST_CHARACTERS].rpartition("\n")[0] + "\n\nThe job's log has the rest."
    body = _body(_SUMMARY, f"guardagent also found:\n\n{listed}" if findings else _RESOLVED)
    if comment := _ours(pull.every(f"issues/{pull.number}/comments")).get(_SUMMARY):
        _update(pull, "issues", comment, body)
    elif findings:
        pull.send("POST", f"issues/{pull.number}/comments", {"body": body})


def _hunks(patch: str) -> list[range]:
    return [range(int(start), int(start) + int(length or 1)) for start, length in _HUNK.findall(patch)]


def _ours(comments: list[Any]) -> dict[str, Any]:
    marked = [(_MARKER.match(comment.get("body") or ""), comment) for comment in reversed(comments)]
    return {found[1]: comment for found, comment in marked if found and not comment.get("in_reply_to_id")}


def _update(pull: PullRequest, kind: str, comment: Any, body: str) -> None:
    if comment["body"] != body:
        pull.send("PATCH", f"{kind}/comments/{comment['id']}", {"body": body})


def _body(key: str, text: str) -> str:
    return f"<!-- guardagent/v1 {key} -->\n{text}"


def _explanation(finding: Finding, with_suggestion: bool) -> str:
    label = f"**{finding.rule}**{' (note)' if finding.level == 'note' else ''}: "
    paragraphs = [label + _markdown(finding.problem), *map(_markdown, finding.details)]
    if finding.edit and with_suggestion and len(finding.edit.text) < _MOST_CHARACTERS // 2:
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", finding.edit.text))])
        paragraphs.append(f"{fence}suggestion\n{finding.edit.text}\n{fence}")
    return "\n\n".join(paragraphs)


def _markdown(text: str) -> str:
    """Keeps code spans. Nothing else in the text can become markup, a link or a mention."""
    pieces = re.split(r"((?<!`)`[^`]+`(?!`))", printable(text))
    pieces[::2] = [
        re.sub(
            r"(?i)[@#]|:(?=[\w/+-])|(?<=www)\.|(?<=gh)-",
            "\\g<0>\u200b",
            re.sub(r"[\\`*_~\[\]<>&$|]", r"\\\g<0>", piece),
        )
        for piece in pieces[::2]
    ]
    return "".join(pieces)
