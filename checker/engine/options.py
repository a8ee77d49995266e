"""What a caller may ask of a run. Settings files say the rest."""

from typing import NamedTuple


class Options(NamedTuple):
    library: str | None = None  # Resolves the links of files that stand alone.
    structure_only: bool = False
    cache: bool = True
    jobs: int | None = None  # By default, one for each core.
    strict: bool = False
    shard: tuple[int, int] = (1, 1)
    select: tuple[str, ...] | None = None
    extend_select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    baseline: str | bool = True  # A file; or whether to use the nearest one.
    force_exclude: bool = False  # Apply `exclude` to files that were named, too.
    list_claims: bool = True  # Otherwise the report only counts them.
