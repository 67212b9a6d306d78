"""C++ symbols as people write them."""

import re

_IDENTIFIER = re.compile(r"L?(\d{1,4})")
_INTEGER_ARGUMENTS = re.compile(r"I((?:L[a-z]n?\d+E)+)E")


def qualified_name(symbol: str) -> str:
    """The name in a C++ symbol, with template arguments if all are integers: `ns::tiled<32>`."""
    if not symbol.startswith("_Z"):
        return without_signature(symbol)
    nested = symbol.startswith("_ZN")
    rest = symbol[2 + nested :]
    parts: list[str] = []
    while (nested or not parts) and (match := _IDENTIFIER.match(rest)):
        end = match.end() + int(match[1])
        parts.append(rest[match.end() : end])
        rest = rest[end:]
    name = "::".join(part for part in parts if not part.startswith(("_GLOBAL__N", "_INTERNAL")))
    if name and (match := _INTEGER_ARGUMENTS.match(rest)):
        arguments = re.findall(r"L[a-z](n?\d+)E", match[1])
        return f"{name}<{', '.join(arguments).replace('n', '-')}>"
    return name or symbol


def bare_name(name: str) -> str:
    """Without its namespace and template arguments."""
    return name.partition("<")[0].rpartition("::")[2]


def without_signature(name: str) -> str:
    return name.replace("(anonymous namespace)::", "").partition("(")[0].removeprefix("void ") or name
