"""The rules about a run itself: files that could not be checked, and comments that silence."""

from checker.rules.rule import Edit, error, warning
from checker.rules.sample import SQUARE

RULES = (
    error(
        "unreadable-file",
        "A file is not UTF-8, may not be read, or is past the limit on size. It was not checked.",
        Edit("", "A file saved as UTF-8.", "The same file saved as UTF-16 or Latin-1."),
    ),
    error(
        "check-failed",
        "The checker itself failed on this file, so the run exits with 2. The other files are "
        "still checked.",
        Edit("", "A run whose workers finish.", "A run in which a worker is killed from outside."),
    ),
    warning(
        "nothing-checked",
        "A file holds no result, step or claim, so its passing would mean nothing.",
        Edit("", "We have $2 + 2 = 4$.", "Two and two make four."),
    ),
    warning(
        "unused-ignore",
        "A `precheck: ignore` comment silences nothing.",
        Edit(SQUARE, "[algebra]", "[algebra] <!-- precheck: ignore[unknown-tag] old tag -->"),
    ),
    warning(
        "invalid-ignore",
        "A `precheck: ignore` comment is malformed, or names a rule that does not exist.",
        Edit(SQUARE, "[algebra]", "[algebra] <!-- precheck: ignore[everything] trust me -->"),
    ),
)
