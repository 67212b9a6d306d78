"""What only the source says of a kernel: the names and types of its parameters, and its arrays' shapes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from model.errors import InputError
from model.kernel.ptx import Function
from model.kernel.toolkit import demangled
from model.reading.expression import Expression
from model.reading.symbols import bare_name

COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/|^#[^\n]*", re.S | re.M)
KERNEL = r"(?:__global__|__attribute__\(\(global\)\))"
CONSTANT = re.compile(r"\bconst(?:expr)?\s[\w\s:]*?\b(\w+)\s*=([^;{}]{1,200});")
# PTX's name for each C++ type, by the first pattern that it matches.
TYPES = {
    r"bool": "pred",
    r"(__nv_|nv_)?bfloat162?": "bf16",
    r"_*half2?": "f16",
    r"float[1-4]?": "f32",
    r"double[1-4]?": "f64",
    r"unsigned char|uchar[1-4]|uint8_t": "u8",
    r"(signed )?char[1-4]?|int8_t": "s8",
    r"unsigned short|ushort[1-4]?|uint16_t": "u16",
    r"short[1-4]?|int16_t": "s16",
    r"unsigned long.*|size_t|uint64_t": "u64",
    r"long.*|ptrdiff_t|int64_t": "s64",
    r"unsigned( int)?|uint[1-4]?|dim3|uint32_t": "u32",
    r"int[1-4]?|int32_t": "s32",
}


class Parameter(NamedTuple):
    """`kind` is the type of its numbers, or of those that it points at; "" for a struct or void."""

    name: str
    written: str
    kind: str
    is_pointer: bool


class Declarations:
    """`source` is best preprocessed. If it is empty, parameters are known by their places, from 0."""

    def __init__(self, source: str, kernel: Function) -> None:
        self._source, self._kernel = COMMENT.sub("", source), kernel
        self._signature = demangled(kernel.name).replace("(anonymous namespace)::", "")
        self.name = full_name(kernel.name)
        bare = re.escape(bare_name(self.name))
        heads = re.finditer(
            rf"(template\s*<[^;{{}}]*?>)?[^;{{}}<]*{KERNEL}[^;{{}}]*?\b{bare}\s*\(", self._near(bare)
        )
        found = [(head, _listed(head.string[head.end() :])) for head in heads]
        found = [each for each in found if len(each[1]) == len(kernel.parameters)]
        self._head = found[-1][0] if found else None
        self._declared = found[-1][1] if found else []

    def parameters(self) -> Iterator[Parameter]:
        types = _listed(self._signature.partition("(")[2])
        for place, variable in enumerate(self._kernel.parameters):
            declared = self._declared[place].partition("=")[0] if self._declared else ""
            declared = re.sub(r"\(\s*(\*[^()]*)\)\s*\[.*", r" \1", declared, flags=re.S)  # float (*rows)[32]
            named = re.fullmatch(r"(.*[\s*&])(\w+)\s*(\[.*)?", declared.strip(), re.S)
            written = named[1] + "*" * bool(named[3]) if named else declared
            written = types[place] if len(types) == len(self._kernel.parameters) else written
            written = " ".join(re.sub(r"\b(const|volatile|_*restrict_*)\b|std::", "", written).split())
            element = re.sub(r"\s*(\(\*\).*|\*)$", "", written)
            kind = next((kind for pattern, kind in TYPES.items() if re.fullmatch(pattern, element)), "")
            is_pointer = "*" in written if written else variable.kind == "u64"
            kind = kind if written or is_pointer else variable.kind.replace("u", "s")
            yield Parameter(named[2] if named else str(place), written or variable.kind, kind, is_pointer)

    def shape(self, array: str) -> tuple[int, ...]:
        """Of an array declared in the kernel, or as near before it as any; () if that is not plain."""
        start = self._source.rfind(self._head[0]) if self._head else 0
        pattern = re.compile(
            rf"(?:__shared__|\(\(shared\)\))[^;]*?\b{re.escape(array)}\s*((?:\[[^]]+\]\s*)+)"
        )
        declared = pattern.search(self._source, start) or pattern.search(self._source)
        if not declared:
            return ()
        names = dict(CONSTANT.findall(self._source, 0, declared.end())) | self._template_arguments()
        with suppress(InputError):
            sides = re.findall(r"\[([^]]+)\]", declared[1])
            return tuple(Expression(side, (), names).evaluate({}) for side in sides)
        return ()

    def _template_arguments(self) -> dict[str, str]:
        formal = _listed(self._head[1].partition("<")[2]) if self._head and self._head[1] else []
        names = (each.partition("=")[0].split()[-1] for each in formal)
        return dict(zip(names, _listed(self.name.partition("<")[2]), strict=False))

    def _near(self, name: str) -> str:
        """Preprocessed source is megabytes of headers."""
        places = (each.start() for each in re.finditer(rf"\b{name}\s*\(", self._source))
        return ";".join(self._source[max(at - 1500, 0) : at + 4000] for at in places)


def full_name(symbol: str) -> str:
    """With its template arguments, but without its parameters."""
    signature = demangled(symbol).replace("(anonymous namespace)::", "").removeprefix("void ")
    return re.sub(r"(?<=\d)u?l*\b", "", re.sub(r"\(\w+\)(?=\d)", "", signature).partition("(")[0])


def variable_name(symbol: str) -> str:
    """Without its function or namespace."""
    return demangled(symbol).rpartition("::")[2] if symbol.startswith("_Z") else symbol


def templates(source: str) -> list[str]:
    """The names of its kernel templates."""
    heads = re.findall(rf"template\s*<[^;{{}}]*?{KERNEL}([^;{{}}]*)", COMMENT.sub("", source))
    bare = (
        re.sub(r"__(attribute|launch_bounds)__\s*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)", "", each)
        for each in heads
    )
    return list(dict.fromkeys(found[1] for each in bare if (found := re.search(r"(\w+)\s*\(", each))))


def _listed(text: str) -> list[str]:
    """The items before the bracket that closes the list."""
    items, depth = [""], 0
    for letter in text:
        depth += (letter in "(<[") - (letter in ")>]")
        if depth < 0:
            break
        if letter == "," and not depth:
            items.append("")
        else:
            items[-1] += letter
    return [each.strip() for each in items if each.strip() not in ("", "void")]
