"""Every file of the site, as a name and a function that makes its text."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from checker.model.report import Tally
from checker.model.version import VERSION
from checker.report.text import counted
from checker.site import chips
from checker.site.charts import Node, dependency_chart, flowchart
from checker.site.contents import Contents
from checker.site.entries import Entry
from checker.site.evidence import MEANINGS, Evidence, account, evidence_of, findings_of
from checker.site.formulas import GLYPHS, above
from checker.site.prose import Prose
from checker.site.sections import TAG_MEANINGS, Section, sections_of

_REVIEW_QUEUE = 12


def site_files(contents: Contents) -> dict[str, Callable[[], str]]:
    views = _Views(contents)
    made: dict[str, Callable[[], str]] = {
        "index.html": views.front,
        "all.html": partial(views.render, "all.html", root=""),
        "guide.html": partial(views.render, "guide.html", root=""),
        "assets/titles.js": views.titles,
    }
    for asset in files("checker.site").joinpath("assets").iterdir():
        made[f"assets/{asset.name}"] = partial(asset.read_text, "utf-8")
    made |= {entry.href: partial(views.result, entry) for entry in contents.results.values()}
    return made | {page.href: partial(views.page, page) for page in contents.pages}


def total(entries: Sequence[Entry]) -> Tally:
    return Tally(*map(sum, zip(*(entry.report.tally for entry in entries), strict=True)))


class _Views:
    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.nodes = {name: self._node(entry) for name, entry in contents.results.items()}
        self.templates = Environment(
            loader=PackageLoader("checker.site"),
            autoescape=True,
            auto_reload=False,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.templates.filters |= {
            "account": partial(account, typesetter=contents.typesetter),
            "counted": counted,
            "number": "{:,}".format,
        }
        self.templates.globals |= {
            "contents": contents,
            "chips": chips,
            "above": above,
            "total": total,
            "GLYPHS": GLYPHS,
            "MEANINGS": MEANINGS,
            "TAG_MEANINGS": TAG_MEANINGS,
            "VERSION": VERSION,
        }

    def render(self, template: str, root: str = "../", **values: Any) -> str:
        return self.templates.get_template(template).render(root=root, **values)

    def result(self, entry: Entry) -> str:
        contents, evidence = self.contents, evidence_of(entry)
        has_deps = contents.deps[entry.id]
        return self.render(
            "result.html",
            entry=entry,
            sections=sections_of(Prose(contents, entry, evidence), entry.blocks),
            evidence=evidence,
            findings=findings_of(entry, contents),
            chart=dependency_chart(entry.id, contents.deps, self.nodes) if has_deps else None,
        )

    def page(self, page: Entry) -> str:
        contents, evidence = self.contents, evidence_of(page)
        summary = list(sections_of(Prose(contents, page, evidence), page.blocks))
        listed = contents.listed(page)
        statements = {entry.id: self._statement(entry, evidence) for entry in listed}
        landmarks = [entry.id for entry in listed if entry.landmark]
        order, edges = contents.reach.reduced(landmarks or list(statements))
        return self.render(
            "page.html",
            page=page,
            listed=listed,
            summary=summary,
            statements=statements,
            evidence=evidence,
            findings=findings_of(page, contents),
            has_landmarks=bool(landmarks),
            chart=flowchart(order, edges, self.nodes) if edges or len(landmarks) > 1 else None,
        )

    def front(self) -> str:
        results = list(self.contents.results.values())
        queue = [
            (entry, undecided, self.contents.dependents.count(entry.id))
            for entry in results
            if (
                undecided := sum(
                    c.algebra and c.verdict in ("open", "suspect") for c in entry.claims
                )
            )
        ]
        queue.sort(key=lambda row: -row[1] * (1 + row[2]))
        return self.render("front.html", root="", results=results, queue=queue[:_REVIEW_QUEUE])

    def titles(self) -> str:
        """A script and not JSON, since a page opened from disk may not fetch."""
        entries = [*self.contents.pages, *self.contents.results.values()]
        rows = [[entry.href, entry.id, entry.kind_name, entry.text] for entry in entries]
        return f"window.precheckTitles = {json.dumps(rows, separators=(',', ':'))};\n"

    def _statement(self, entry: Entry, evidence: list[Evidence]) -> list[Section]:
        """Adds the claims that it shows to `evidence`."""
        blocks = [block for block in entry.blocks if block.kind == "statement"] or entry.blocks[:1]
        own = [
            shown
            for shown in evidence_of(entry, f"{entry.slug}-claim")
            if any(block.span.start <= shown.at < block.span.end for block in blocks)
        ]
        evidence += own
        return list(sections_of(Prose(self.contents, entry, own, f"../{entry.href}"), blocks))

    def _node(self, entry: Entry) -> Node:
        unproved = entry.unproved or bool(self.contents.unproved_under(entry))
        label = "✗ " * (not entry.passes) + "‡ " * unproved + entry.label
        classes = entry.family + " unproved" * entry.unproved
        return Node(f"../{entry.href}", label, f"{entry.kind_name}: {entry.text}", classes)
