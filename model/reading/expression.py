"""C integer expressions, parsed by pycparser and never passed to `eval`."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from typing import NamedTuple

from pycparser import c_ast, c_parser

from model.errors import InputError, unknown
from model.reading import c_integers
from model.reading.c_integers import COMPARISONS, TYPEDEFS, UNARY, Type, bounded
from model.reading.validation import shown

LONGEST = 500
DEEPEST = 64
MOST_BRACKETS = 24
MOST_DEFINED = 24

_CONSTANTS = {"true": 1, "false": 0, "warpSize": 32}
_STRAY = re.compile(r"[^\w\s()\[\]+\-*/%<>=!&|^~?:.,]|/[/*]|\*\*", re.ASCII)
_PYTHON = {"**": "<< or *", "//": "/", "and": "&&", "or": "||", "not": "!"}
_TYPE_NAMES = "|".join(["int", "unsigned", "long", "short", *TYPEDEFS])
_CPP_CAST = re.compile(rf"\bstatic_cast\s*<([\w\s]+)>|\b({_TYPE_NAMES})\s*(?=\()")
_DECLARATIONS = "".join(f"typedef int {name};" for name in TYPEDEFS)

Values = dict[str, int]


class _Term(NamedTuple):
    work_out: Callable[[Values], int]
    kind: Type = Type.INT


class Expression:
    """An expression over `variables`, and over names `defined` by further expressions, in any order.

    An index, which has a `row_width`, may be written as `a[i]`, or as `a[row][column]` if that is not 0.
    Every failure is an `InputError`.
    """

    def __init__(
        self,
        text: str,
        variables: Iterable[str],
        defined: Mapping[str, str],
        row_width: int | None = None,
    ) -> None:
        self.text = text
        self.uses: set[str] = set()  # of the variables
        self._variables, self._defined = list(variables), defined
        self._terms: dict[str, _Term | None] = {}
        try:
            self._term = self._element(_parse(text), row_width)
        except _Fault as fault:
            raise self._error(str(fault)) from None

    def evaluate(self, values: Mapping[str, int]) -> int:
        try:
            return bounded(self._term.work_out(dict(values)))
        except ArithmeticError as error:
            raise self._error(
                f"{error} at lane = {values['lane']}" if "lane" in values else str(error)
            ) from None

    def _error(self, problem: str) -> InputError:
        return InputError(f"expression {shown(self.text)} {problem}")

    def _element(self, node: c_ast.Node, row_width: int | None) -> _Term:
        match node:
            case c_ast.ArrayRef(name=c_ast.ID()) if row_width is not None:
                return self._compile(node.subscript, 0)
            case c_ast.ArrayRef(name=c_ast.ArrayRef(name=c_ast.ID())) if row_width:
                row, column = (
                    self._compile(part, 0).work_out for part in (node.name.subscript, node.subscript)
                )
                return _Term(lambda values: row(values) * row_width + column(values))
        return self._compile(node, 0)

    def _compile(self, node: c_ast.Node, depth: int) -> _Term:
        if depth > DEEPEST:
            raise _Fault(f"is more than {DEEPEST} operators deep")
        inner = partial(self._compile, depth=depth + 1)
        match node:
            case c_ast.Constant():
                return _number(node.value)
            case c_ast.ID():
                return self._name(node.name, depth)
            case c_ast.StructRef(name=c_ast.ID(), type="."):
                return self._name(f"{node.name.name}.{node.field.name}", depth)
            case c_ast.UnaryOp() if node.op in UNARY:
                operand, kind = inner(node.expr)
                return _Term(
                    lambda values: bounded(UNARY[node.op](operand(values))),
                    Type.INT if node.op == "!" else kind,
                )
            case c_ast.BinaryOp():
                return _binary(node.op, inner(node.left), inner(node.right))
            case c_ast.FuncCall(name=c_ast.ID(name="min" | "max"), args=c_ast.ExprList(exprs=[left, right])):
                return _binary(node.name.name, inner(left), inner(right))
            case c_ast.TernaryOp() if node.iftrue is not None:
                test, yes, no = map(inner, node)
                return _Term(
                    lambda values: (yes if test.work_out(values) else no).work_out(values),
                    max(yes.kind, no.kind),
                )
            case c_ast.Cast(
                to_type=c_ast.Typename(type=c_ast.TypeDecl(type=c_ast.IdentifierType(names=names)))
            ):
                return _cast(names, inner(node.expr))
            case c_ast.Assignment():
                raise _Fault("assigns a value; compare with ==")
            case c_ast.ArrayRef():
                raise _Fault(
                    "cannot read an array; give the element as one number, such as row * width + column"
                )
        raise _Fault("may hold only integers, variables, operators, integer casts, min and max")

    def _name(self, name: str, depth: int) -> _Term:
        if name in self._defined:
            return self._definition(name, depth)
        if name in _CONSTANTS:
            return _Term(lambda _: _CONSTANTS[name])
        if name not in self._variables:
            advice = f"; if it is yours, give it a value with define={name}=…" if name.isidentifier() else ""
            raise _Fault(f"has an {unknown('variable', name, [*self._variables, *self._defined])}{advice}")
        self.uses.add(name)
        # CUDA's own, such as threadIdx.x, are unsigned.
        return _Term(lambda values: values[name], Type.UNSIGNED if "." in name else Type.INT)

    def _definition(self, name: str, depth: int) -> _Term:
        """As a signed variable, worked out once, and only if it is reached."""
        if name not in self._terms:
            self._terms[name] = None
            try:
                self._terms[name] = self._compile(_parse(self._defined[name]), depth + 1)
            except _Fault as fault:
                raise _Fault(f"uses {name}, which {fault}") from None
        if (term := self._terms[name]) is None:
            raise _Fault(f"needs {name} itself")
        key, work_out = f"{name}=", term.work_out
        return _Term(
            lambda values: values[key] if key in values else values.setdefault(key, work_out(values))
        )


def definitions(text: str) -> dict[str, str]:
    """Names and their expressions, from `TILE=16, i=tx+1`, or from declarations pasted from a kernel."""
    text = re.sub(r"#\s*define\s+(\w+)\s+", r";\1=", text).replace("\n", ";")
    entries = [entry.strip() for entry in re.split(r";|,(?=[\w\s.]+=(?!=))|,\s*$", text) if entry.strip()]
    found = [re.fullmatch(r"(?:\w+\s+)*([A-Za-z_]\w*(?:\.[xyz])?)\s*=(?!=)(.+)", entry) for entry in entries]
    if wrong := [entry for entry, match in zip(entries, found, strict=True) if not match]:
        raise InputError(f"define cannot hold {shown(wrong[0])}; write names and values, as in TILE=16,j=0")
    names = [match[1] for match in found if match]
    if len(names) > MOST_DEFINED:
        raise InputError(f"define may give at most {MOST_DEFINED} names")
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"define gives {twice[0]} twice")
    return {match[1]: match[2].strip() for match in found if match}


class _Fault(Exception):
    """What is wrong with an expression, said without naming it."""


@cache
def _parse(text: str) -> c_ast.Node:
    if len(text) > LONGEST:
        raise _Fault(f"is longer than {LONGEST} characters")
    text = " ".join(text.split()).removesuffix(";").replace("−", "-").replace("×", "*")
    if stray := _STRAY.search(text) or re.search(r"\b(and|or|not)\b", text):
        advice = f"; in C, use {_PYTHON[stray[0]]}" if stray[0] in _PYTHON else ""
        raise _Fault(f"cannot contain {stray[0]!r}{advice}")
    _check_brackets(text)
    text = _CPP_CAST.sub(lambda match: f"({match[1] or match[2]})", text)
    try:
        return c_parser.CParser().parse(f"{_DECLARATIONS} int value = ({text});").ext[-1].init
    except RecursionError:
        raise _Fault("is nested too deeply") from None
    except (c_parser.ParseError, ValueError, AssertionError):
        raise _Fault("is not a C integer expression such as (lane % 4) * 32") from None


def _check_brackets(text: str) -> None:
    depth = 0
    for character in text:
        depth += (character in "([") - (character in ")]")
        if depth < 0:
            break
        if depth > MOST_BRACKETS:
            raise _Fault(f"has brackets more than {MOST_BRACKETS} deep")
    if depth:
        raise _Fault("has unbalanced brackets")


def _number(text: str) -> _Term:
    digits = text.rstrip("uUlL")
    try:
        value = bounded(int(digits, 8 if re.fullmatch(r"0\d+", digits) else 0))
    except (ValueError, ArithmeticError):
        raise _Fault(f"holds {shown(text)}, which is not a 64-bit integer") from None
    suffix = text[len(digits) :].lower()
    return _Term(lambda _: value, Type(2 * ("l" in suffix or value >= 2**32) + ("u" in suffix)))


def _cast(names: list[str], operand: _Term) -> _Term:
    if not (found := c_integers.cast(names)):
        raise _Fault(f"casts to {' '.join(names)}, which is not an integer type")
    convert, kind = found
    return _Term(lambda values: convert(operand.work_out(values), operand.kind), kind)


def _binary(symbol: str, left: _Term, right: _Term) -> _Term:
    if symbol == "&&":
        return _Term(lambda values: int(bool(left.work_out(values) and right.work_out(values))))
    if symbol == "||":
        return _Term(lambda values: int(bool(left.work_out(values) or right.work_out(values))))
    kind = left.kind if symbol in ("<<", ">>") else max(left.kind, right.kind)
    return _Term(
        lambda values: c_integers.apply(symbol, kind, left.work_out(values), right.work_out(values)),
        Type.INT if symbol in COMPARISONS else kind,
    )
