"""Pages: they list real results, once, in an order in which they can be read."""

from collections.abc import Iterator

from checker.model.finding import Finding
from checker.model.outline import Outline
from checker.resolve.cycles import cycle_text
from checker.resolve.library import Library
from checker.rules.names import hint_for
from checker.rules.proof import listing
from checker.rules.rule import Edit, error, warning
from checker.rules.sample import EXAMPLES, NINE, PAGE, ROOT

_EXAMPLES = "-examples"

RULES = (
    error(
        "page-unknown-item",
        "A page lists a result that does not exist.",
        Edit(EXAMPLES, "[ex-nine]", "[ex-nine, ex-ten]"),
    ),
    error(
        "page-duplicate-item",
        "A page lists a result twice.",
        Edit(EXAMPLES, "[ex-nine]", "[ex-nine, ex-nine]"),
    ),
    error(
        "page-lists-draft",
        "A published page lists a draft.",
        Edit(NINE, "status: published", "status: draft"),
    ),
    error(
        "page-cycle",
        "Pages need each other in a circle, so no order of reading works. A page needs the home "
        "of each dependency of its results: the first page that lists it.",
        Edit(ROOT, "lem-odd-square]\n", "lem-odd-square, ex-nine]\n"),
    ),
    warning(
        "page-order",
        "A result is listed before one of its dependencies on the same page.",
        Edit(PAGE, "def-parity, lem-odd-square", "lem-odd-square, def-parity"),
    ),
    warning(
        "examples-page-dep",
        "A dependency is listed only on another page of examples, which a reader may skip.",
        Edit(ROOT, "lem-odd-square]\n", "lem-odd-square, ex-nine]\n"),
    ),
    warning(
        "item-on-no-page",
        "The library has pages, and none of them lists this result.",
        Edit(EXAMPLES, "[ex-nine]", "[]"),
    ),
    warning(
        "item-on-many-pages",
        "Several pages list this result.",
        Edit(EXAMPLES, "[ex-nine]", "[def-parity, ex-nine]"),
        opt_in=True,
    ),
)


def check_page(library: Library, page: Outline) -> Iterator[Finding]:
    seen = set()
    for _, name, span in page.detail.entries:
        item = library.find(name)
        if not item:
            message = f"the page lists `{name}`, which is not in the library"
            if library.can_check(name):
                yield page.finding("page-unknown-item", message, span, hint_for(library, name))
        elif item.path in seen:
            yield page.finding(
                "page-duplicate-item", f"{item.id} is listed twice", span, "remove one"
            )
        else:
            seen.add(item.path)
            if item.status == "draft" and page.status == "published":
                message = f"this page is published, but {item.id} is a draft"
                hint = "publish the result, or take it off the page"
                yield page.finding("page-lists-draft", message, span, hint)
    if cycle := library.page_cycles.through(page.id):
        yield _page_cycle(library, page, cycle)


def _page_cycle(library: Library, page: Outline, cycle: list[str]) -> Finding:
    links = [
        next(need for need in library.page_needs(library.pages[name]) if need[0].id == following)
        for name, following in zip(cycle[:10], [*cycle[1:11], cycle[0]], strict=False)
    ]
    notes = tuple(f"{item.id} depends on {dep.id}, on {home.id}" for home, item, dep in links)
    spans = (span for _, name, span in page.detail.entries if library.key(name) == links[0][1].id)
    message = f"pages need each other in a circle: {cycle_text(cycle)}"
    hint = "move one of these results to another page"
    return page.finding("page-cycle", message, next(spans, page.detail.head), hint, notes)


def check_item(library: Library, item: Outline) -> Iterator[Finding]:
    if not library.pages:
        return
    pages = library.pages_listing(item.id)
    if not pages:
        # A page whose front matter is broken may be the one that lists it.
        if all(page.has_front for page in library.pages.values()):
            hint = "add it to the `items` or `examples` of a page"
            yield item.finding(
                "item-on-no-page", "no page lists this result", item.detail.head, hint
            )
    elif len(pages) > 1:
        message = f"this result is listed on {listing([page.id for page in pages])}"
        yield item.finding("item-on-many-pages", message, item.detail.head, "keep it on one page")

    own = {page.id: library.positions(page) for page in pages}
    for key, name, span in item.detail.entries:
        if key != "deps" or not (homes := library.pages_listing(name)):
            continue
        for home in homes:
            if (order := own.get(home.id)) and order[library.key(name)] > order[item.id]:
                message = f"the page {home.id} lists this result before its dependency {name}"
                yield item.finding("page-order", message, span, f"list {name} first")
        if homes[0].id.endswith(_EXAMPLES) and all(
            home.id.endswith(_EXAMPLES) and home.id not in own for home in homes
        ):
            message = f"{name} is listed only on the examples page {homes[0].id}"
            hint = "move it to a main page, or prove what is needed here"
            yield item.finding("examples-page-dep", message, span, hint)
