"""Reads PTX text into functions, instructions and variables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from math import prod
from typing import NamedTuple

from model.errors import InputError
from model.reading.validation import shown

NAME = r"[\w$%]+"
INTEGER = r"-?(?:0[xX][0-9a-fA-F]{1,16}|\d{1,20})"
TYPE = re.compile(r"pred|[bsuf](?:8|16|32|64)|b?f16(?:x2)?|tf32")
COMMENT = re.compile(r'("[^"\n]*")|//[^\n]*|/\*.*?(?:\*/|\Z)', re.S)
STATEMENT = re.compile(
    rf"""\s*(?:
        (?P<directive>\.(?:version|target|address_size|loc|file)\b[^\n]*)
      | \.section\b[^{{]*\{{[^}}]*\}}
      | (?P<brace>[{{}}])
      | (?P<label>{NAME})\s*:(?!:)
      | (?P<header>(?:\.(?:visible|weak|extern)\s+)*\.(?:entry|func)\b[^;{{]*);?
      | (?P<statement>[^;]*);
    )""",
    re.X,
)
HEADER = re.compile(rf"\.(entry|func)\s*(?:\(([^)]*)\))?\s*({NAME})\s*(?:\(([^)]*)\))?(.*)", re.S)
VARIABLE = re.compile(rf"((?:\s*\.[\w:]+(?:\s+\d+)?)+)\s+({NAME})\s*((?:\[\d{{0,12}}\])*)\s*(?:=(.*))?", re.S)
INSTRUCTION = re.compile(rf"(?:@(!?{NAME})\s+)?([a-z][\w.:]*)\s*(.*)", re.S)
OPERAND = re.compile(r"\s*(\{[^}]*\}|\([^)]*\)|\[[^]]*\]|[^,]+)\s*(?:,|$)")
ADDRESS = re.compile(rf"\[\s*({NAME})\s*(?:\+\s*({INTEGER}))?\s*\]")
SPACES = ("global", "shared", "const", "local", "param")

Place = tuple[int, int]  # a file's number, and a line


class Address(NamedTuple):
    base: str
    offset: int


Operand = str | Address | tuple[str, ...]


class Instruction(NamedTuple):
    """`places` lead outwards from an inlined function to its callers."""

    name: str
    operands: tuple[Operand, ...]
    guard: str
    ptx_line: int
    places: tuple[Place, ...]


class Variable(NamedTuple):
    name: str
    space: str
    kind: str
    size: int  # in bytes; 0 for dynamic shared memory
    alignment: int
    values: tuple[str, ...]


@dataclass
class Function:
    name: str
    is_kernel: bool
    results: list[Variable]
    parameters: list[Variable]
    limits: str  # such as .maxntid
    body: list[Instruction | str] = field(default_factory=list)  # a string is a label
    variables: list[Variable] = field(default_factory=list)


@dataclass
class Module:
    functions: dict[str, Function] = field(default_factory=dict)
    variables: list[Variable] = field(default_factory=list)
    files: dict[int, str] = field(default_factory=dict)


@cache
def type_bytes(kind: str) -> int:
    return 4 if kind.endswith("x2") else max(int(re.sub(r"\D", "", kind) or 8) // 8, 1)


def integer(text: str) -> int:
    return int(text, 16 if "x" in text.lower() else 10)


def read_ptx(text: str) -> Module:
    reader = _Reader()
    for kind, content, line in _statements(text):
        reader.take(kind, content.strip(), line)
    if reader.scopes:
        raise InputError("the PTX ends inside a function")
    return reader.module


def _statements(text: str) -> Iterator[tuple[str, str, int]]:
    text = COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text).rstrip()
    at, line = 0, 1
    while at < len(text):
        if not (found := STATEMENT.match(text, at)):
            raise _unreadable(text[at:], line)
        if kind := found.lastgroup:
            yield kind, found[kind], line + text.count("\n", at, found.start(kind))
        at, line = found.end(), line + found[0].count("\n")


def _unreadable(text: str, line: int) -> InputError:
    return InputError(f"line {line} of the PTX cannot be read: {shown(' '.join(text[:200].split()))}")


class _Reader:
    def __init__(self) -> None:
        self.module = Module()
        self.scopes: list[int] = []  # where each open brace stands in the function's body
        self._function: Function | None = None
        self._places: tuple[Place, ...] = ()
        self._callers: dict[tuple[int, ...], tuple[Place, ...]] = {}

    def take(self, kind: str, text: str, line: int) -> None:
        if kind == "directive":
            self._directive(text)
        elif kind == "header":
            self._function, self._places = _function(text, line), ()
        elif text.startswith("."):
            owner = self._function if self._function and self.scopes else self.module
            owner.variables += (
                [_variable(text, line)] if re.search(rf"\.({'|'.join(SPACES)})\s", text) else []
            )
        elif self._function and text == "{":
            self.module.functions[self._function.name] = self._function
            self.scopes.append(len(self._function.body))
        elif not (self._function and self.scopes):
            raise _unreadable(text, line)
        elif text == "}":
            _close(self._function, self.scopes.pop(), line)
        elif text:
            self._function.body.append(text if kind == "label" else self._instruction(text, line))

    def _directive(self, text: str) -> None:
        if found := re.match(r'\.file\s+(\d{1,9})\s+"([^"]*)"', text):
            self.module.files[int(found[1])] = found[2]
        elif spots := [
            tuple(map(int, each)) for each in re.findall(r"\s(\d{1,9}) (\d{1,9}) (\d{1,9})", text)
        ]:
            callers = self._callers.get(spots[-1], ((spots[-1][0], spots[-1][1]),)) if spots[1:] else ()
            if spots[0][1]:  # line 0 is code that belongs to no one line
                self._places = self._callers[spots[0]] = ((spots[0][0], spots[0][1]), *callers[:50])

    def _instruction(self, text: str, line: int) -> Instruction:
        if not (found := INSTRUCTION.fullmatch(text)):
            raise _unreadable(text, line)
        operands = tuple(_operand(each.strip()) for each in OPERAND.findall(found[3]))
        return Instruction(found[2], operands, found[1] or "", line, self._places)


def _close(function: Function, start: int, line: int) -> None:
    """Gives a scope's labels names of their own, as inline assembly repeats them."""
    inside = function.body[start:]
    labels = {each: f"{each}:{line}" for each in inside if isinstance(each, str) and ":" not in each}
    for place, each in enumerate(inside if labels else (), start):
        if isinstance(each, str):
            function.body[place] = labels.get(each, each)
        elif each.operands and (target := each.operands[0]) in labels:
            function.body[place] = each._replace(operands=(labels[str(target)],))


def _operand(text: str) -> Operand:
    if found := ADDRESS.fullmatch(text):
        return Address(found[1], integer(found[2] or "0"))
    if text.startswith(("{", "(")) or "|" in text:
        return tuple(re.findall(r"[^\s,|{}()]+", text))
    return text


def _function(text: str, line: int) -> Function:
    if not (found := HEADER.search(text)):
        raise _unreadable(text, line)
    results, parameters = (
        [_variable(each.strip(), line) for each in (listed or "").split(",") if each.strip()]
        for listed in (found[2], found[4])
    )
    return Function(found[3], found[1] == "entry", results, parameters, found[5])


def _variable(text: str, line: int) -> Variable:
    found = VARIABLE.fullmatch(text)
    words = re.findall(r"\.([\w:]+)", found[1]) if found else []
    if not found or not (kind := next(filter(TYPE.fullmatch, words), None)):
        raise _unreadable(text, line)
    values = tuple(re.findall(r"[^\s,{}]+", found[4] or ""))
    counts = [int(each or len(values)) for each in re.findall(r"\[(\d*)\]", found[3])]
    element = type_bytes(kind) * (4 if "v4" in words else 2 if "v2" in words else 1)
    aligned = re.search(r"\.align\s+([1-9]\d{0,5})", found[1])
    space = next((each for each in words if each in SPACES), "reg")
    return Variable(
        found[2], space, kind, element * prod(counts), int(aligned[1]) if aligned else element, values
    )
