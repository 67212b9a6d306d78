"""The instructions by which a thread works out a value from its own registers."""

import operator
from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np

from model.kernel.numbers import FLOATS, ROUNDINGS, Bits, Values, dtype_of, from_bits, halves, to_bits
from model.kernel.program import Step
from model.kernel.ptx import type_bytes

Operation = Callable[..., Values]

COMPARISONS: dict[str, Operation] = {
    **dict.fromkeys(("lt", "lo"), operator.lt),
    **dict.fromkeys(("le", "ls"), operator.le),
    **dict.fromkeys(("gt", "hi"), operator.gt),
    **dict.fromkeys(("ge", "hs"), operator.ge),
    "eq": operator.eq,
    "ne": lambda a, b: (a < b) | (a > b),
    "num": lambda a, b: (a <= b) | (a > b),
}
UNORDERED = {"ltu": "ge", "leu": "gt", "gtu": "le", "geu": "lt", "equ": "ne", "neu": "eq", "nan": "num"}
LOGIC = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}
REDUCTIONS: dict[str, np.ufunc] = {
    "add": np.add, "min": np.minimum, "max": np.maximum,
    "and": np.bitwise_and, "or": np.bitwise_or, "xor": np.bitwise_xor,
}  # fmt: skip
WHOLE = ("rni", "rzi", "rmi", "rpi")
# An instruction with any other word in its name is refused, as it would be worked out wrongly.
KNOWN_WORDS = {
    *COMPARISONS, *UNORDERED, *LOGIC, *ROUNDINGS, *WHOLE,
    "wide", "sat", "relu", "ftz", "approx", "full", "l", "r", "wrap", "clamp", "shiftamt",
}  # fmt: skip


def _width(values: Values) -> int:
    return 8 * values.itemsize


def _multiply(step: Step, a: Values, b: Values) -> Values:
    if step.choice("wide"):
        wide = f"{a.dtype.kind}{2 * a.itemsize}"
        return np.asarray(a.astype(wide) * b.astype(wide))
    if step.choice("hi"):
        return np.asarray(a.astype(object) * b.astype(object) >> _width(a)).astype(a.dtype)
    return np.asarray(a * b)


def _fused(step: Step, a: Values, b: Values, c: Values) -> Values:
    return np.asarray(_multiply(step, a.astype(np.longdouble) if step.types == ["f64"] else a, b) + c)


def _divide(_: Step, a: Values, b: Values) -> Values:
    return np.asarray(a / b if a.dtype.kind == "f" else (a - np.fmod(a, b)) // b)


def _compare(step: Step, a: Values, b: Values, c: Values | None = None) -> Values:
    test = step.words[0]
    holds = ~COMPARISONS[UNORDERED[test]](a, b) if test in UNORDERED else COMPARISONS[test](a, b)
    return np.asarray(holds if c is None else LOGIC[step.choice(*LOGIC)](holds, c))


def _set(step: Step, *values: Values) -> Values:
    return np.where(_compare(step, *values), 1.0 if step.types[0] in FLOATS else -1, 0)


def _convert(step: Step, value: Values) -> Values:
    kind = step.types[0].removesuffix("x2")
    if whole := step.choice(*WHOLE):
        value = ROUNDINGS[whole[:2]](value)
    if kind in FLOATS:
        return value.astype(np.longdouble if value.dtype.kind != "f" and value.itemsize == 8 else np.float64)
    if value.dtype.kind == "f" or step.choice("sat"):
        limits = np.iinfo(dtype_of(kind))
        value = np.nan_to_num(value.astype(np.longdouble)).clip(limits.min, limits.max)
    return value.astype(dtype_of(kind))


def _shift(shift: Operation) -> Operation:
    return lambda _, a, by: shift(a, np.minimum(by, _width(a)).astype(a.dtype))


def _ones(count: Values) -> Bits:
    return ~(~np.uint64(0) << count.astype(np.uint64))


def _extract(_: Step, a: Values, start: Values, length: Values) -> Values:
    length = length & 255
    bits = _shift(operator.rshift)(_, a, start & 255).astype(np.uint64) & _ones(length)
    negative = (a.dtype.kind == "i") & (bits >> (length - 1).astype(np.uint64) & 1).astype(bool)
    return np.where(negative, bits | ~_ones(length), bits)


def _insert(_: Step, a: Values, b: Values, start: Values, length: Values) -> Values:
    field = _ones(length & 255) << (start & 255)
    return np.asarray(b & ~field | a.astype(np.uint64) << (start & 255) & field)


def _funnel(step: Step, low: Values, high: Values, by: Values) -> Values:
    both, by = high.astype(np.uint64) << 32 | low, np.minimum(by, 32) if step.choice("clamp") else by & 31
    return np.asarray(both << by >> 32 if step.choice("l") else both >> by)


def _permute(_: Step, low: Values, high: Values, choices: Values) -> Values:
    both, result = high.astype(np.uint64) << 32 | low, np.zeros(1, np.uint64)
    for place in range(4):
        byte = both >> 8 * (choices >> 4 * place & 7) & 255
        result = result | np.where(choices >> 4 * place & 8, (byte >> 7) * 255, byte) << 8 * place
    return result


def _logic3(_: Step, a: Values, b: Values, c: Values, table: Values) -> Values:
    rows = (row for row in range(8) if table[0] >> row & 1)
    terms = ((a if row & 4 else ~a) & (b if row & 2 else ~b) & (c if row & 1 else ~c) for row in rows)
    return np.asarray(reduce(operator.or_, terms, a & 0))


def _bit_length(a: Values) -> Values:
    smeared = reduce(lambda bits, by: bits | bits >> by, (1, 2, 4, 8, 16, 32), np.where(a < 0, ~a, a))
    return np.bitwise_count(smeared).astype(np.int64)


def _find(step: Step, a: Values) -> Values:
    top = _bit_length(a) - 1
    return np.where(top < 0, -1, _width(a) - 1 - top) if step.choice("shiftamt") else top


def _reverse(_: Step, a: Values) -> Values:
    moved = ((a >> bit & 1) << _width(a) - 1 - bit for bit in range(_width(a)))
    return np.asarray(reduce(operator.or_, moved))


def _dot4(step: Step, a: Values, b: Values, c: Values) -> Values:
    first, second = (
        each.view(f"{kind[0].replace('s', 'i')}1").reshape(-1, 4)
        for each, kind in zip((a, b), step.types, strict=True)
    )
    return np.asarray((first.astype(np.int64) * second).sum(1) + c)


def _plain(function: Operation) -> Operation:
    return lambda _, *values: function(*values)


_PLAIN: dict[str, Operation] = {
    **LOGIC,
    "add": np.add, "sub": np.subtract, "rem": np.fmod, "neg": np.negative, "abs": np.abs, "not": np.invert,
    "min": np.fmin, "max": np.fmax, "sqrt": np.sqrt, "rcp": np.reciprocal, "ex2": np.exp2, "lg2": np.log2,
    "sin": np.sin, "cos": np.cos, "tanh": np.tanh, "popc": np.bitwise_count,
    "rsqrt": lambda a: 1 / np.sqrt(a),
    "cnot": lambda a: a == 0,
    "copysign": lambda sign, a: np.copysign(a, sign),
    "sad": lambda a, b, c: np.maximum(a, b) - np.minimum(a, b) + c,
    "clz": lambda a: _width(a) - _bit_length(a),
    "selp": lambda a, b, first: np.asarray(np.where(first, a, b)),
}  # fmt: skip
OPERATIONS: dict[str, Operation] = {
    **{name: _plain(function) for name, function in _PLAIN.items()},
    "mul": _multiply, "mad": _fused, "fma": _fused, "div": _divide, "setp": _compare, "set": _set,
    "cvt": _convert, "shl": _shift(operator.lshift), "shr": _shift(operator.rshift), "shf": _funnel,
    "bfe": _extract, "bfi": _insert, "prmt": _permute, "lop3": _logic3, "bfind": _find, "brev": _reverse,
    "dp4a": _dot4,
}  # fmt: skip
# The types of sources, where they are not all the last type in the name, which is written "".
SOURCES = {
    "shl": ("", "u32"), "shr": ("", "u32"), "bfe": ("", "u32", "u32"), "bfi": ("", "", "u32", "u32"),
    "selp": ("", "", "pred"), "setp": ("", "", "pred"), "set": ("", "", "pred"),
}  # fmt: skip


def source_types(step: Step) -> list[str]:
    kind = step.types[-1]
    if step.choice("wide"):
        return [kind, kind, f"{kind[0]}{16 * type_bytes(kind)}"]
    return [each or kind for each in SOURCES.get(step.opcode, [""] * 4)]


def calculate(step: Step, sources: Sequence[Bits], kinds: Sequence[str]) -> Bits:
    result = step.types[0]
    if step.opcode == "selp":  # its floats are only moved, so they keep every bit
        return _one(step, sources, ["b64", "b64", "pred"], "b64")
    if not result.endswith("x2"):
        return _one(step, sources, kinds, "pred" if step.opcode == "setp" else result)
    if step.opcode == "setp":
        raise step.unsupported()
    if step.opcode == "cvt":
        high, low = (_one(step, [each], kinds, result[:-2]) for each in sources)
    else:
        low, high = (
            _one(step, half, [result[:-2]] * 3, result[:-2])
            for half in zip(*map(halves, sources), strict=True)
        )
    return high << 16 | low


def _one(step: Step, sources: Sequence[Bits], kinds: Sequence[str], result: str) -> Bits:
    values = [from_bits(bits, kind) for bits, kind in zip(sources, kinds, strict=False)]
    value = OPERATIONS[step.opcode](step, *values)
    if result in FLOATS and (limit := step.choice("sat", "relu")):
        value = np.fmin(np.fmax(value, 0), 1) if limit == "sat" else np.maximum(value, 0)
    elif step.choice("sat", "relu") and step.opcode != "cvt":
        raise step.unsupported()
    return to_bits(value, result, step.choice(*ROUNDINGS) or "rn")
