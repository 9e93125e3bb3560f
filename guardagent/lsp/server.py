"""The protocol's side of the editor support, on pygls."""

import asyncio
import gc
from collections.abc import Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer

from guardagent.language.outline import lines_of
from guardagent.logic.rule import Span
from guardagent.lsp.completion import names_at
from guardagent.lsp.draft import Draft, Problem
from guardagent.lsp.fixes import Fix, fixes_for

_PAUSE_SECONDS = 0.3  # in typing, after which the solver runs
_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}
_KINDS = {
    "tool": lsp.CompletionItemKind.Function,
    "argument": lsp.CompletionItemKind.Field,
    "value": lsp.CompletionItemKind.EnumMember,
    "fact": lsp.CompletionItemKind.Variable,
    "label": lsp.CompletionItemKind.Reference,
    "keyword": lsp.CompletionItemKind.Keyword,
}


class PolicyServer(LanguageServer):
    def __init__(self, tools: str | None, facts: Mapping[str, type]) -> None:
        # An incremental edit would count lines as Python does, which is not as editors do.
        super().__init__("guardagent", version("guardagent"), lsp.TextDocumentSyncKind.Full)
        self.tools, self.facts = tools, facts
        self.drafts: dict[str, Draft] = {}
        self.analysing = asyncio.Lock()

    def publish(self, uri: str, problems: list[Problem], version: int | None = None) -> None:
        diagnostics = [self.diagnostic(self.drafts[uri], problem) for problem in problems]
        self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, diagnostics, version))

    def diagnostic(self, draft: Draft, problem: Problem) -> lsp.Diagnostic:
        found = problem.diagnostic
        return lsp.Diagnostic(
            self.range(draft, found.span),
            f"{found.message}\nhint: {found.hint}" if found.hint else found.message,
            severity=_SEVERITIES[problem.severity],
            code=problem.code,
            source="guardagent",
        )

    def range(self, draft: Draft, span: Span) -> lsp.Range:
        """The compiler counts characters, and most editors count UTF-16 units."""
        index = min(max(span.line, 1), len(draft.lines)) - 1
        line, units = draft.lines[index], self.workspace.position_codec.client_num_units
        start = span.column + (index == 0 and line.startswith("\ufeff"))
        end = start + span.length if span.length else len(line)
        return lsp.Range(lsp.Position(index, units(line[:start])), lsp.Position(index, units(line[:end])))

    def edit(self, fix: Fix) -> lsp.TextEdit:
        lines, units = lines_of(fix.text), self.workspace.position_codec.client_num_units
        start, end = (
            lsp.Position(line - 1, units(lines[line - 1][:column]))
            for line, column in ((fix.splice.line, fix.splice.column), fix.splice.end)
        )
        return lsp.TextEdit(lsp.Range(start, end), fix.splice.new)

    def uri_of(self, fix: Fix) -> str | None:
        """Of an included file, which was compiled as saved. None if the editor holds another text for it."""
        path = Path(fix.path).resolve()
        for uri, draft in self.drafts.items():
            if Path(draft.path).resolve() == path:
                return uri if draft.lines == lines_of(fix.text) else None
        return path.as_uri()

    def typed(self, draft: Draft, position: lsp.Position) -> str:
        """The line, up to the position."""
        line = draft.lines[min(position.line, len(draft.lines) - 1)]
        place = self.workspace.position_codec.position_from_client_units(
            [line], lsp.Position(0, position.character)
        )
        return line[: place.character]


@cache
def _freeze_start_up_objects() -> None:
    """Otherwise every few keystrokes wait for the garbage collector to go through the grammar."""
    gc.freeze()


async def _changed(ls: PolicyServer, params: lsp.DidChangeTextDocumentParams) -> None:
    """Errors go out at once. Findings follow when the typing has paused."""
    uri = params.text_document.uri
    document = ls.workspace.get_text_document(uri)
    draft = ls.drafts[uri] = Draft(document.source, document.path, ls.tools, ls.facts)
    ls.publish(uri, draft.errors, document.version)
    _freeze_start_up_objects()
    await asyncio.sleep(_PAUSE_SECONDS)
    async with ls.analysing:
        findings = await asyncio.to_thread(list, draft.findings()) if ls.drafts.get(uri) is draft else []
    if findings and ls.drafts.get(uri) is draft:
        ls.publish(uri, [*draft.errors, *findings], document.version)


def _closed(ls: PolicyServer, params: lsp.DidCloseTextDocumentParams) -> None:
    ls.drafts.pop(params.text_document.uri, None)
    ls.publish(params.text_document.uri, [])


def _hover(ls: PolicyServer, params: lsp.HoverParams) -> lsp.Hover | None:
    if (draft := ls.drafts.get(params.text_document.uri)) is None:
        return None
    entries = draft.entries_at(params.position.line + 1, len(ls.typed(draft, params.position)))
    text = "\n\n".join("\n".join([entry.reading, *entry.notes]) for entry in entries)
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.PlainText, text)) if entries else None


def _complete(ls: PolicyServer, params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
    draft = ls.drafts.get(params.text_document.uri)
    if draft is None or draft.sound_part is None:
        return []
    names = names_at(draft.sound_part, draft.lines[: params.position.line], ls.typed(draft, params.position))
    return [
        lsp.CompletionItem(
            name.text, kind=_KINDS[name.kind], detail=name.detail, documentation=name.description
        )
        for name in names
    ]


async def _quick_fixes(ls: PolicyServer, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    uri, lines = params.text_document.uri, range(params.range.start.line + 1, params.range.end.line + 2)
    draft = ls.drafts.get(uri)
    if params.context.trigger_kind == lsp.CodeActionTriggerKind.Automatic:
        await asyncio.sleep(
            _PAUSE_SECONDS
        )  # some editors ask at every keystroke, and each answer is a compile
    if draft is None or ls.drafts.get(uri) is not draft:
        return []
    return [
        lsp.CodeAction(
            fix.title,
            kind=lsp.CodeActionKind.QuickFix,
            diagnostics=[ls.diagnostic(draft, problem)],
            edit=lsp.WorkspaceEdit({target: [ls.edit(fix)]}),
        )
        for problem in draft.errors
        if problem.diagnostic.span.line in lines
        for fix in fixes_for(draft, problem)
        if (target := uri if fix.path == draft.path else ls.uri_of(fix))
    ]


def create_server(tools: str | None, facts: Mapping[str, type]) -> PolicyServer:
    server = PolicyServer(tools, facts)
    # Saving compiles again, so that a changed tools file is picked up.
    for event in (lsp.TEXT_DOCUMENT_DID_OPEN, lsp.TEXT_DOCUMENT_DID_CHANGE, lsp.TEXT_DOCUMENT_DID_SAVE):
        server.feature(event)(_changed)
    server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)(_closed)
    server.feature(lsp.TEXT_DOCUMENT_HOVER)(_hover)
    server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=["`", "(", "["]))(
        _complete
    )
    server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))(
        _quick_fixes
    )
    return server
