"""`callboard lsp` with `pytest-lsp`, which says what VS Code and Neovim say, and holds each reply to the protocol."""

import asyncio
import shutil
import subprocess
from pathlib import Path

import pytest
from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities

ROOT = Path(__file__).resolve().parents[2]


def at(file: Path, text: str, marked: str) -> dict:
    """The place that `|` marks."""
    before = text[: text.index(marked.replace("|", "")) + marked.index("|")].split("\n")
    position = types.Position(len(before) - 1, len(before[-1].encode("utf-16-le")) // 2)
    return {"text_document": types.TextDocumentIdentifier(file.as_uri()), "position": position}


def apply(edit: types.WorkspaceEdit) -> None:
    for uri, edits in edit.changes.items():
        file = Path(uri.removeprefix("file://"))
        lines = file.read_text().split("\n")
        for change in reversed(edits):
            start, end = change.range.start, change.range.end
            line = lines[start.line]
            lines[start.line] = line[: start.character] + change.new_text + line[end.character :]
        file.write_text("\n".join(lines))


async def write_for_a_while(callboard: str, editor: str, story: Path) -> None:
    client = await ClientServerConfig(server_command=[callboard, "lsp"]).start()
    client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda _params: None)
    await client.initialize_session(types.InitializeParams(capabilities=client_capabilities(editor)))
    file = story / "cast.ron"
    uri, sound = file.as_uri(), file.read_text()

    broken = sound.replace('"Thrale"],', '"Thrale"]').replace("follow(prewitt", "follow(prewit")
    client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "ron", 1, broken)))
    await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    comma, misspelt = client.diagnostics[uri]
    assert comma.message.startswith("expected a comma")
    assert misspelt.message.endswith("did you mean `prewitt`?")
    offered = await client.text_document_completion_async(types.CompletionParams(**at(file, broken, "follow(prewit|")))
    assert "prewitt" in [item.label for item in offered.items]

    document = types.VersionedTextDocumentIdentifier(version=2, uri=uri)
    change = types.TextDocumentContentChangeWholeDocument(sound)
    client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
    await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    assert not client.diagnostics[uri]

    hover = await client.text_document_hover_async(types.HoverParams(**at(file, sound, "sched|ule")))
    assert "time of day" in hover.contents.value
    [defined] = await client.text_document_definition_async(types.DefinitionParams(**at(file, sound, "Bri|bed")))
    assert defined.uri.endswith(".yarn")
    outline = await client.text_document_document_symbol_async(
        types.DocumentSymbolParams(types.TextDocumentIdentifier(uri))
    )
    assert "enid" in [child.name for child in outline[0].children]

    enid = at(file, sound, '"en|id"')
    uses = await client.text_document_references_async(
        types.ReferenceParams(context=types.ReferenceContext(include_declaration=False), **enid)
    )
    assert len({use.uri for use in uses}) > 3
    assert (await client.text_document_prepare_rename_async(types.PrepareRenameParams(**enid))).placeholder == "enid"
    apply(await client.text_document_rename_async(types.RenameParams(new_name="mrs_oddie", **enid)))
    await client.shutdown_session()
    await client.stop()


@pytest.mark.parametrize("editor", ["visual-studio-code", "neovim"])
def test_a_writer_mends_and_renames_and_the_walkthrough_still_passes(callboard, tmp_path, editor):
    story = shutil.copytree(ROOT / "stories/marrow", tmp_path.resolve() / "marrow")
    asyncio.run(asyncio.wait_for(write_for_a_while(callboard, editor, story), timeout=120))
    assert '"mrs_oddie": (' in (story / "cast.ron").read_text()
    subprocess.run([callboard, "test", story, story / "story.walk"], check=True)
