"""Makes a grammar's LALR parser, from tables that were stored earlier if there are any.

Working the tables out takes longer than checking a file. Lark's own cache is a pickle, so they
are kept as JSON instead.
"""

import json
from typing import TYPE_CHECKING, Any

from checker.syntax.grammars import grammar_text

if TYPE_CHECKING:
    from lark import Lark

GRAMMARS = ("steps", "latex")
STORED: dict[str, bytes] = {}  # By grammar. The engine fills it from its cache, and saves it there.


def lalr_parser(name: str, **options: Any) -> "Lark":
    from lark import Lark
    from lark.grammar import Rule
    from lark.lexer import TerminalDef

    if name in STORED:
        stored = json.loads(STORED[name], object_hook=_with_numbered_keys)
        data = stored["data"]
        data["options"] |= options
        data["parser"]["lexer_conf"]["lexer_type"] = data["options"]["lexer"]
        return Lark.load(stored)
    parser = Lark(grammar_text(name), parser="lalr", **options)
    data, memo = parser.memo_serialize([TerminalDef, Rule])
    # What JSON cannot hold, such as a transformer, is among the options, and is given again.
    STORED[name] = json.dumps({"data": data, "memo": memo}, default=lambda _: None).encode()
    return parser


def _with_numbered_keys(table: dict[str, Any]) -> dict[Any, Any]:
    if next(iter(table), "").isdigit():
        return {int(key): value for key, value in table.items()}
    return table
