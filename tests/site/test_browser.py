"""The site in headless Chromium, opened from disk with the network off."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "needs Chromium on PATH; see .ci/run"
        )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser, site):
    contexts, faults = [], []

    def open_page(name, width=1200, **options):
        size = {"width": width, "height": 800}
        contexts.append(browser.new_context(viewport=size, offline=True, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith("http") and faults.append(sent.url))
        page.goto((site / name).as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def test_navigation(visit):
    page = visit("index.html")
    for link, heading in [
        ("#categories >> text=Basics", "Basics"),
        ("#thm-top h3 a", "Théorème"),
        ("#depends-on >> text=Squares", "Squares"),
        ("#used-by >> text=A slip", "A slip"),
        (".trail a", "Slips"),
        ("#prerequisites a", "Basics"),
        (".home", "My notes"),
    ]:
        page.click(link)
        expect(page.locator("h1")).to_have_text(heading)


def test_search_by_title_and_id(visit):
    page = visit("results/def-square.html")
    page.keyboard.press("/")
    page.keyboard.type("theoreme")
    expect(page.locator(".matches a")).to_have_text(["ThéorèmeTheorem · thm-top"])
    page.fill("input", "secret")
    expect(page.locator(".matches")).to_have_text("No title or id matches.")
    page.fill("input", "hostile")
    expect(page.locator(".matches a")).to_contain_text("<script>")
    page.fill("input", "def-n1")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("Notion 1,")


def test_selecting_a_claim_shows_its_evidence(visit):
    page = visit("results/lem-chain.html")
    panel = page.locator(".popup.evidence")
    page.locator(".step .claim.proved").first.click()
    for part in ("proved", "Read as", "1/(2*c**2)", "Method", "c > 0"):
        expect(panel).to_contain_text(part)
    page.click("h1")
    expect(panel).to_be_hidden()
    page.locator(".display .claim").last.click()
    expect(panel).to_contain_text("≥")
    page.locator(".claim.open").press("Enter")
    expect(panel).to_contain_text("Why")
    page.keyboard.press("Escape")
    expect(panel).to_be_hidden()


def test_a_refuted_link_differs_in_shape_and_shows_its_counterexample(visit):
    page = visit("results/lem-slip.html")
    expect(page.locator(".step .claim")).to_have_text(["=✓", "=✗"])
    page.click(".claim.refuted")
    expect(page.locator(".popup.evidence")).to_contain_text("Counterexamplec = ")


def test_evidence_can_be_read_without_scripts(visit):
    page = visit("results/lem-slip.html", java_script_enabled=False)
    page.click(".accounts summary")
    assert page.locator(".account.refuted").is_visible()


def test_pointing_at_a_citation_previews_it(visit):
    page = visit("results/lem-chain.html")
    last, preview = page.locator(".step").last, page.locator(".preview")
    last.locator(".tags >> text=F1").hover()
    expect(preview).to_contain_text("Squares are products")
    last.locator(".cite").first.hover()
    expect(preview).to_contain_text("We have")
    page.hover("h1")
    expect(preview).to_be_hidden()


def test_a_chart_of_a_hundred_is_legible_and_enlarges(visit):
    page = visit("results/rem-wide.html")
    nodes = page.locator(".chart .node")
    expect(nodes).to_have_count(100)
    assert nodes.evaluate_all(
        """nodes => nodes.every(node => {
            const box = node.querySelector("rect").getBoundingClientRect();
            return [...node.querySelectorAll("text")].every(text => {
                const {height, left, right} = text.getBoundingClientRect();
                return height >= 12 && left >= box.left && right <= box.right;
            });
        })"""
    )
    before = page.locator(".root").bounding_box()["width"]
    page.locator(".chart svg").click(position={"x": 4, "y": 4})
    assert page.locator(".root").bounding_box()["width"] > 1.2 * before
    expect(page.locator(".root")).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(page.locator(".chart.large")).to_have_count(0)

    node = page.locator(".node[href$='def-n21.html']")
    node.hover()
    expect(page.locator(".edges .near")).to_have_count(2)
    node.click()
    expect(page.locator("h1")).to_contain_text("Notion 21,")


def test_a_phone_never_scrolls_sideways(visit, site):
    page = visit("results/lem-chain.html", width=340, color_scheme="dark")
    page.locator(".step .claim").first.click()
    box = page.locator(".popup.evidence").bounding_box()
    assert 0 <= box["x"] < box["x"] + box["width"] <= 340
    for name in ("index", "guide", "pages/basics", "results/rem-wide", "results/rem-hostile"):
        page.goto((site / f"{name}.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 340, name
        assert page.evaluate("window.hacked") is None
