"""Times the language server through a real client: from an edit to its diagnostics.

python -m benchmarks.editor LIBRARY
"""

import asyncio
import random
import statistics
import sys
import time
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient

FILES, EDITS = 20, 3


async def milliseconds(paths: list[Path]) -> list[float]:
    client, times = LanguageClient("benchmark", "1"), []
    published: asyncio.Queue[types.PublishDiagnosticsParams] = asyncio.Queue()

    @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def _(params: types.PublishDiagnosticsParams) -> None:
        published.put_nowait(params)

    async def answer(uri: str, version: int | None) -> None:
        while (params := await published.get()).uri != uri or params.version != version:
            pass

    await client.start_io(sys.executable, "-m", "checker", "server")
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    for path in paths:
        uri, text = path.resolve().as_uri(), path.read_text("utf-8")
        item = types.TextDocumentItem(uri, "markdown", 0, text)
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        await answer(uri, 0)
        # A hover waits for the file's first algebra, which is not what is being timed.
        start_of_file = types.HoverParams(types.TextDocumentIdentifier(uri), types.Position(0, 0))
        await client.text_document_hover_async(start_of_file)
        for version in range(1, EDITS + 1):
            # The time makes the text new, so that its findings are not in the cache.
            text = text.replace("\n1.1 ", f"\n1.1 Note {time.time_ns()}. ", 1)
            document = types.VersionedTextDocumentIdentifier(version, uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            start = time.perf_counter()
            client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
            await answer(uri, version)
            times.append(1000 * (time.perf_counter() - start))
        closed = types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri))
        client.text_document_did_close(closed)
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()  # type: ignore[no-untyped-call]
    return times


def main() -> None:
    items = sorted(Path(sys.argv[1], "items").glob("*.md"))
    proofs = [path for path in items if "\n1.1 " in path.read_text("utf-8")]
    sample = random.Random(0).sample(proofs, min(FILES, len(proofs)))
    times = asyncio.run(milliseconds([*sample, max(proofs, key=lambda path: path.stat().st_size)]))
    print(
        f"{len(times)} edits to prose among {len(items):,} results: "
        f"median {statistics.median(times):.0f} ms, "
        f"nine in ten within {statistics.quantiles(times, n=10)[-1]:.0f} ms, "
        f"longest {max(times):.0f} ms"
    )


if __name__ == "__main__":
    main()
