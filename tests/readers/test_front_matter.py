import pytest

from checker.readers.front_matter import read_front_matter


def front(yaml):
    return read_front_matter(f"---\n{yaml}\n---\nbody")


def test_scalars_stay_as_they_were_written():
    values = front(
        "a: 1.10\nb: 2026-01-02\nc: no\nd: false\ne: 'false'\nf:\ng: !!python/name:os.system x"
    )
    assert list(values.values.values()) == ["1.10", "2026-01-02", "no", False, "false", None, "x"]


def test_spans_count_code_points():
    text = '---\ntitle: "θ 𝔼"\ndeps:\n  - def-a\n  - def-b\n---\nbody'
    found = read_front_matter(text)
    assert text[slice(*found.spans["deps", 1])] == "def-b"
    assert text[found.end :] == "body"


def test_aliases_and_merges():
    found = front("a: &one {x: 1, y: 2}\nb: {<<: *one, y: 3}")
    assert found.values["b"] == {"x": "1", "y": "3"}


LAUGHS = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("yaml", "cause"),
    [
        (LAUGHS, "aliases expand to more than 10,000"),
        ("a: " + "[" * 100, "nested more than 32"),
        ("a: &loop [*loop]", "no anchor `loop`"),
        ("a: {b: 1, b: 2}", "repeats the key `b`"),
        ('title: "$\\frac12 \\sum$"', "unknown escape"),
        ("[a]: b", "must be plain text"),
        ("- a", "`key: value`"),
        ("a: \0", "control character"),
        ("", "empty"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named(yaml, cause):
    found = front(yaml)
    assert cause in found.fault[0]
    assert found.values == {}
