"""What the built pages say."""

from checker.model.vocabulary import TAGS
from checker.site.sections import TAG_MEANINGS


def test_no_link_is_dead(site, dead_links):
    assert dead_links(site) == []


def test_a_dead_link_would_be_noticed(tmp_path, dead_links):
    (tmp_path / "a.html").write_text('<a id="x" href="#x"></a><a href="#y"></a><a href="b.html">')
    assert dead_links(tmp_path) == [("a.html", "#y"), ("a.html", "b.html")]


def test_the_precheck_chip_comes_from_the_run(site, read):
    slip = read(site / "results/lem-slip.html").text
    assert "✗ precheck fail" in slip
    assert "✓ precheck pass" not in slip
    assert "error false-claim" in slip
    assert "✓ precheck pass" in read(site / "results/lem-chain.html").text


def test_chips_show_provenance_and_reviews_as_recorded(site, read):
    text = read(site / "results/lem-chain.html").text
    assert "Statement: AI-adapted Proof: AI-generated Pipeline-generated" in text
    assert "Recorded reviews AI judge: pass a-model, 2026-01-02 Audited 2026-01-03" in text


def test_each_claim_is_marked_on_its_sign(site, read):
    elements = read(site / "results/lem-chain.html").elements
    marks = [(tag, found["class"]) for tag, found in elements if "data-evidence" in found]
    verdicts = ["assumed", "proved", "proved", "proved", "proved", "open"]
    assert marks == [("mover", f"claim {verdict}") for verdict in verdicts]


def test_a_page_gives_a_true_line_and_its_prerequisites(site, read):
    basics, slips = (read(site / f"pages/{name}.html").text for name in ("basics", "slips"))
    assert "3 results · all pass precheck · 1 also AI-judged" in basics
    assert "Prerequisites No other page. Summary About Basics." in basics
    assert "1 result · 1 fails precheck" in slips
    assert "Prerequisites Basics" in slips


def test_the_flowchart_leaves_out_an_implied_arrow(site, read):
    assert read(site / "pages/basics.html").values("data-ends") == ["0 1", "1 2"]


def test_a_dependency_is_drawn_once_at_its_shortest_distance(site, read):
    elements = read(site / "results/thm-top.html").elements
    nodes = [found for _, found in elements if "data-node" in found]
    lefts = [int(node["transform"].removeprefix("translate(").split()[0]) for node in nodes]
    assert len(nodes) == 3
    assert lefts[0] == lefts[1] < lefts[2]


def test_what_rests_on_an_unproved_result_is_marked(site, read):
    assert "‡ not proved here" in read(site / "results/rem-quoted.html").text
    far = read(site / "results/rem-far.html").text
    assert "Rests on results not proved here Remark A quotation‡" in far
    assert "See the top↗, thm-planned and lem-unready." in far
    assert "‡" not in read(site / "results/thm-top.html").text


def test_the_front_page_ranks_open_algebra_by_what_rests_on_it(site, read):
    text = read(site / "index.html").text
    assert text.index("Plain algebra 4 results") < text.index("Basics") < text.index("Slips")
    assert "Failing precheck" in text
    assert "A chain about c211 Théorème10" in text


def test_no_text_of_a_draft_is_written(site):
    files = [path for path in site.rglob("*") if path.is_file()]
    assert [path.name for path in files if "SECRET" in path.read_text("utf-8")] == []
    assert [path.name for path in files if "unready" in path.name] == []


def test_a_finding_does_not_quote_a_draft(project):
    project.result("lem-a", "lem-b")
    project.result("lem-b", "lem-secret")
    project.result("lem-secret", "lem-a")
    project.edit("items/lem-a.md", "draft", "published")
    assert "lem-secret" in project.run("check", "items/lem-a.md").out
    assert project.run("site", ".", "--out", "out").status == 0
    html = (project.root / "out/results/lem-a.html").read_text("utf-8")
    assert "dependency-cycle" in html
    assert "secret" not in html


def test_drafts_appear_on_request_under_a_banner(project, library, read, dead_links):
    assert project.run("site", library, "--out", "out", "--drafts", "--title", "<Mine>").status == 0
    out = project.root / "out"
    assert "Draft. This result is not published" in read(out / "results/lem-unready.html").text
    assert "Draft. This page is not published" in read(out / "pages/unready.html").text
    assert "Draft." not in read(out / "results/lem-chain.html").text
    assert "<Mine>" in read(out / "index.html").text
    assert dead_links(out) == []


def test_hostile_text_stays_text(site, read):
    page = read(site / "results/rem-hostile.html")
    assert [tag for tag, _ in page.elements if tag in ("img", "u", "i")] == []
    assert all("src" in found for tag, found in page.elements if tag == "script")
    schemes = {url.partition(":")[0] for url in page.values("href") if ":" in url}
    assert schemes == {"data", "https"}
    for source in ("<script>window.hacked = 1</script>", r"\nosuchcommand{<i>}", r"\draw (0,0)"):
        assert source in page.text


def test_an_id_of_dots_stays_in_its_folder(site):
    assert [path.name for path in site.parent.iterdir()] == [site.name]
    assert len(list(site.glob("results/rem_*.html"))) == 1


def test_a_file_saved_on_windows_gives_the_same_page(project, library, site):
    for name in ("def-square", "lem-slip"):
        data = (library / f"items/{name}.md").read_bytes()
        project.write(f"items/{name}.md", b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"))
    assert project.run("site", ".", "--out", "out").status == 0

    def article(out):
        html = (out / "results/lem-slip.html").read_text("utf-8")
        return html[html.index("<article>") : html.index("</article>")].split()

    assert article(project.root / "out") == article(site)


def test_a_heading_keeps_its_claim_and_link(project, read):
    project.result("lem-a")
    project.result(
        "lem-b", statement="Text. <!-- aside -->\n\n## Why $1 < 2$, after [[lem-a]]\n\nSo."
    )
    assert project.run("site", ".", "--out", "out", "--drafts").status == 0
    page = read(project.root / "out/results/lem-b.html")
    assert "Text. Why 1<✓2, after A lemmadraft" in page.text


def test_the_guide_explains_every_standard_tag():
    assert set(TAG_MEANINGS) == set(TAGS) - {"induction"}
