"""An editor in miniature: pygls's client, talking to `guardagent lsp` in another process."""

import asyncio
import sys
from contextlib import asynccontextmanager

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

PATIENCE_SECONDS = 120


class Editor:
    def __init__(self, path):
        self.client, self.published = LanguageClient("editor", "1"), asyncio.Queue()
        self.document, self.version = lsp.TextDocumentIdentifier(path.as_uri()), 0

        @self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def receive(params):
            self.published.put_nowait(params)

    async def write(self, text):
        """Replaces the text, and gives the first diagnostics that come back."""
        self.version += 1
        if self.version == 1:
            item = lsp.TextDocumentItem(self.document.uri, "guard", self.version, text)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        else:
            document = lsp.VersionedTextDocumentIdentifier(self.version, self.document.uri)
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, [change]))
        return await self.diagnostics()

    async def diagnostics(self):
        while (
            published := await asyncio.wait_for(self.published.get(), PATIENCE_SECONDS)
        ).version != self.version:
            pass
        return list(published.diagnostics)

    async def hover(self, line, character):
        found = await self.client.text_document_hover_async(
            lsp.HoverParams(self.document, lsp.Position(line, character))
        )
        return found and found.contents.value

    async def completions(self, line, character):
        params = lsp.CompletionParams(self.document, lsp.Position(line, character))
        return [item.label for item in await self.client.text_document_completion_async(params)]

    def actions(self, diagnostic, trigger=lsp.CodeActionTriggerKind.Invoked):
        context = lsp.CodeActionContext([diagnostic], trigger_kind=trigger)
        params = lsp.CodeActionParams(self.document, diagnostic.range, context)
        return self.client.text_document_code_action_async(params)

    async def fixes(self, diagnostic, uri=None):
        return [action.edit.changes[uri or self.document.uri][0] for action in await self.actions(diagnostic)]


@asynccontextmanager
async def editor_on(path):
    editor = Editor(path)
    await editor.client.start_io(sys.executable, "-c", "from guardagent.cli import main; main()", "lsp")
    try:
        await editor.client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities()))
        editor.client.initialized(lsp.InitializedParams())
        yield editor
    finally:
        await editor.client.shutdown_async(None)
        editor.client.exit(None)
        await editor.client.stop()
