"""A library with one of everything, and the site that the real command builds from it."""

from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import pytest

from checker.cli import main

PROOF = """
## Facts & Assumptions

**Given:** A real number $c > 0$.

[F1] Squares are products ([[def-square]]).

## Proof

1.1 {step} [given, F1, algebra]

2.1 By step 1.1 and [F1] we are done. [step 1.1, F1] ∎
"""
HOSTILE = r"""
<script>window.hacked = 1</script> <img src=x onerror="window.hacked = 1">
[click](javascript:window.hacked=1) [file](../secret.html) ![picture](https://example.org/a.png)
[safe](https://example.org/ "$\text{a}$") $\text{<b>bold</b>}$ $\nosuchcommand{<i>}$
&#xe001;99&#xe002;

```tikz "><script>
\draw (0,0) -- (1,1); </code><script>window.hacked = 1</script>
```
"""
UNDECIDED = r"Clearly $\operatorname{wibble}(c) = 7$."


def item(root, name, title, statement, deps=(), step=None, more="", status="published"):
    kind = {"def": "definition", "lem": "lemma", "thm": "theorem"}.get(name[:3], "remark")
    front = f"id: '{name}'\nkind: {kind}\ntitle: '{title}'\nstatus: {status}\n"
    front += f"deps: [{', '.join(deps)}]\nproof_strategy: direct\n{more}"
    body = f"## Statement\n\n{statement}\n" + (PROOF.format(step=step) if step else "")
    (root / "items").mkdir(parents=True, exist_ok=True)
    (root / "items" / f"{name}.md").write_text(f"---\n{front}\n---\n{body}", "utf-8")


def page(root, path, title, items, status="published"):
    file = root / "pages" / f"{path}.md"
    file.parent.mkdir(parents=True, exist_ok=True)
    front = f"page: {file.stem}\ntitle: {title}\nstatus: {status}\nitems: [{', '.join(items)}]"
    file.write_text(f"---\n{front}\n---\nAbout {title}.\n", "utf-8")


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    root = tmp_path_factory.mktemp("shelf") / "my-notes"
    landmark, square = "landmark: true\n", ["def-square"]
    item(root, "def-square", "Squares", "A square is a product.", more=landmark)
    item(
        root,
        "lem-chain",
        "A chain about $c^2$",
        "Halves add up.",
        square,
        r"We have $(1+1)/(4c^2) = 1/(2c^2) > 0$ and $$\begin{aligned}(c+1)^2 &= c^2+2c+1\\"
        rf"&\ge 2c.\end{{aligned}}$$ {UNDECIDED}",
        landmark + "origin: pipeline\nprovenance: {statement: ai-altered, proof: ai-generated}\n"
        "verification: {judge: {model: a-model, verdict: pass, date: 2026-01-02}, "
        "audited: 2026-01-03}",
    )
    item(root, "thm-top", "Théorème", "Tops.", [*square, "lem-chain"], UNDECIDED, landmark)
    slip = "We have $(c+1)^2 = (c+1)(c+1) = c^2 + c + 1$."
    item(root, "lem-slip", "A slip", "Oops.", square, slip, "verification: {precheck: pass}")
    quoted = (
        "proved_here: false\nsources: {references: [{title: A book, url: 'https://a.example'}]}"
    )
    item(root, "rem-quoted", "A quotation", "It is known.", more=quoted)
    item(root, "rem-near", "Near", "By [[rem-quoted]].", ["rem-quoted"])
    far = "See [[thm-top|the top]], [[thm-planned]] and [[lem-unready]]."
    item(root, "rem-far", "Far", far, ["rem-near"], more="forward_refs: [thm-top, thm-planned]")
    item(root, "lem-unready", "SECRET title", "SECRET.", square, "SECRET $1 = 1$.", status="draft")
    (root / "items" / "lem-broken.md").write_text("---\ntitle: [SECRET\n---\nSECRET\n")
    page(root, "algebra/basics", "Basics", ["def-square", "lem-chain", "thm-top"])
    page(root, "algebra/slips", "Slips", ["lem-slip"])
    page(root, "algebra/unready", "SECRET page", ["lem-unready"], "draft")
    (root / "pages/algebra/_category.md").write_text("---\ntitle: Plain algebra\n---\n")

    sources = "sources: {references: [{title: <u>x</u>, url: 'javascript:window.hacked=1'}]}"
    item(root, "rem-hostile", "</title><script>window.hacked=1</script>", HOSTILE, more=sources)
    item(root, "rem-.. #", "Dots", "See [[../../up]].", ["rem-hostile", "../../up"])
    dots = root / "items" / "rem-.. #.md"
    dots.write_text(dots.read_text().replace("id: 'rem-.. #'", "id: ../../up"))

    for number in range(99):
        deps = [f"def-n{k}" for k in range(15 + number, 99, number + 1)] if number < 15 else []
        item(root, f"def-n{number}", f"Notion {number}, whose title is " + "long " * 9, "It.", deps)
    item(root, "rem-wide", "Wide", "Many.", [f"def-n{number}" for number in range(15)])
    return root


@pytest.fixture(scope="session")
def site(library):
    out = library.parent / "host" / "sub folder"
    assert main(["site", str(library), "--out", str(out)]) == 0
    return out


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.elements, self.parts = [], []
        self.feed(path.read_text("utf-8"))
        self.text = " ".join("".join(self.parts).split())
        self.ids = [attributes["id"] for _, attributes in self.elements if "id" in attributes]

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.parts.append(data)

    def values(self, *names):
        return [found[name] for _, found in self.elements for name in names if name in found]


@pytest.fixture
def read():
    return Page


@pytest.fixture
def dead_links():
    def find(out):
        pages = {path.resolve(): Page(path) for path in out.rglob("*.html")}
        dead = []
        for path, one in pages.items():
            evidence = [f"#{name}" for name in one.values("data-evidence")]
            for link in one.values("href", "src", "action") + evidence:
                url = urlsplit(link)
                target = (path.parent / unquote(url.path)).resolve() if url.path else path
                inside = target.is_file() and target.is_relative_to(out.resolve())
                if not url.scheme and not (
                    inside and (not url.fragment or url.fragment in pages[target].ids)
                ):
                    dead.append((path.name, link))
        assert pages
        return dead

    return find
