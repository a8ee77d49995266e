import pytest

from checker.readers import read
from checker.resolve import Library, outline
from checker.rules import check_document, check_library


@pytest.fixture
def check_files():
    """Checks texts by path. Those under items/ and pages/ make one library."""

    def check(files):
        roles = {path: {"items": "item", "pages": "page"}.get(path.split("/")[0]) for path in files}
        documents = [read(path, text, roles[path]) for path, text in files.items()]
        outlines = [outline(document) for document in documents]
        library = Library(one for one in outlines if roles[one.path])
        return {
            document.path: check_document(document)
            + check_library(library if roles[one.path] else None, one)
            for document, one in zip(documents, outlines, strict=True)
        }

    return check
