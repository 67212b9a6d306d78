"""Numbers as people type them: `49,152`, `2**28`, `1e9`, `48 KiB`, `2.0 TB/s`.

The readers raise `ValueError` with a reason; the caller says which parameter or key it was.
"""

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated

from pydantic import BeforeValidator

LONGEST_NUMBER = 100
LONGEST_LIST = 4096
LARGEST = 10**30
LARGEST_EXPONENT = 400

_DECIMAL = {"k": 10**3, "M": 10**6, "G": 10**9, "T": 10**12, "P": 10**15}
_BINARY = {"K": 2**10, "M": 2**20, "G": 2**30, "T": 2**40}
_IEC = {f"{prefix}iB": size for prefix, size in _BINARY.items()}

Units = Mapping[str, int]
CHIP_BYTES: Units = {"B": 1} | {f"{prefix}B": size for prefix, size in _BINARY.items()} | _IEC
MEMORY_BYTES: Units = {"B": 1} | {f"{prefix}B": size for prefix, size in _DECIMAL.items()} | _IEC
BYTE_RATE: Units = {f"{unit}/s": size for unit, size in MEMORY_BYTES.items()}
FLOP_RATE: Units = {"FLOP/s": 1} | {f"{prefix}FLOP/s": size for prefix, size in _DECIMAL.items()}
OP_RATE: Units = {"OP/s": 1} | {f"{prefix}OP/s": size for prefix, size in _DECIMAL.items()}
HERTZ: Units = {"Hz": 1} | {f"{prefix}Hz": size for prefix, size in _DECIMAL.items()}
CYCLES: Units = {"cycles": 1}
NO_UNIT: Units = {}

_PLAIN = re.compile(r"(\d+\.?\d*|\.\d+)(?:e([+-]?\d+))?", re.ASCII)
_GROUPED = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?|\d+(_\d+)+", re.ASCII)
_HEX = re.compile(r"0x[0-9a-f]+")
_POWER = re.compile(r"(\d+)\^([+-]?\d+)", re.ASCII)
_DIMENSIONS = re.compile(
    r"([1-9]\d*(?:\s*x\s*\d+){1,2})|(?:dim3)?\((\s*\d+\s*(?:,\s*[1-9]\d*\s*){0,2})\)", re.I
)
# Nsight Compute's sizes are decimal, and have two places.
_PROFILED_SIZE = re.compile(r"(\d{1,3}\.\d\d)\s*([KM])byte(?:/block)?")
_WITH_UNIT = re.compile(r"(.*[\d.])\s*([A-Za-z][A-Za-z/]*)")


def quantity(value: object, units: Units = NO_UNIT) -> Fraction:
    """The exact value, in base units, of a number or of text with an optional unit."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise ValueError("expected a number")
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError("expected a finite number")
    return _bounded(_from_text(value, units) if isinstance(value, str) else Fraction(value))


def whole(value: object, units: Units = NO_UNIT) -> int:
    exact = quantity(value, units)
    if exact.denominator != 1:
        raise ValueError(f"expected a whole number{' of bytes' if 'B' in units else ''}")
    return int(exact)


def count(value: object) -> int:
    return whole(value)


def extent(value: object) -> int:
    """A count, or the product of a launch's dimensions: `16x16`, `(16, 16, 1)`."""
    match = _DIMENSIONS.fullmatch(value.strip()) if isinstance(value, str) else None
    return whole(re.sub(r"[x,]", "*", match[1] or match[2], flags=re.I) if match else value)


def size(value: object) -> int:
    match = _PROFILED_SIZE.fullmatch(value.strip()) if isinstance(value, str) else None
    if not match:
        return whole(value.removesuffix("/block") if isinstance(value, str) else value, CHIP_BYTES)
    # It has been rounded, and of the sizes that it may stand for, the roundest in binary is meant.
    scale = _DECIMAL[match[2].replace("K", "k")]
    middle, reach = whole(f"{match[1]}*{scale}"), scale // 200
    return max(range(middle - reach, middle + reach + 1), key=lambda size: size & -size) if middle else 0


def real(value: object) -> float:
    return float(quantity(value))


def reals(value: object) -> tuple[float, ...]:
    items = _split(value) if isinstance(value, str) else value
    if not isinstance(items, list | tuple):
        items = [items]
    if len(items) > LONGEST_LIST:
        raise ValueError(f"expected at most {LONGEST_LIST:,} numbers")
    return tuple(_item(item, place) for place, item in enumerate(items, 1))


def written(value: float, units: Units) -> str:
    """Text that reads back as exactly `value`, in the largest unit that keeps it short."""
    for unit, scale in sorted(units.items(), key=lambda item: -item[1]):
        text = f"{value / scale:.6g} {unit}"
        if value >= scale and "iB" not in unit and float(quantity(text, units)) == value:
            return text
    return str(int(value) if value == int(value) else value)


Count = Annotated[int, BeforeValidator(count)]
Extent = Annotated[int, BeforeValidator(extent)]
Size = Annotated[int, BeforeValidator(size)]
Real = Annotated[float, BeforeValidator(real)]
Reals = Annotated[tuple[float, ...], BeforeValidator(reals)]


def _from_text(text: str, units: Units) -> Fraction:
    if len(text) > LONGEST_NUMBER:
        raise ValueError(f"a number may have at most {LONGEST_NUMBER} characters")
    text = text.strip().replace("−", "-").replace("×", "*")
    scale = 1
    if (match := _WITH_UNIT.fullmatch(text)) and "0x" not in text.lower():
        text, scale = match[1], _unit(match[2], units)
    sign = -1 if text.startswith("-") else 1
    digits = text[1:] if text.startswith(("+", "-")) else text
    product = Fraction(sign * scale)
    for factor in re.sub(r"\s*(\*\*|\^)\s*", "^", digits.lower()).split("*"):
        product = _bounded(product * _factor(factor.strip()))
    return product


def _unit(name: str, units: Units) -> int:
    if not units:
        raise ValueError("expected a number in digits, with no unit")
    if re.fullmatch(r"[kKMGTP]b(/s|ps)", name):
        raise ValueError(f"{name} means bits; give bytes, as in GB/s")
    spellings = {_spelling(unit): scale for unit, scale in units.items()}
    for spelling in (_spelling(name), _spelling(name) + "b"):
        if spelling in spellings:
            return spellings[spelling]
    raise ValueError(f"unknown unit {name!r}; use {', '.join(unit for unit in units if 'iB' not in unit)}")


def _spelling(unit: str) -> str:
    """One spelling for TFLOP/s, TFLOPS and TOPS, and for B and bytes."""
    return re.sub(r"(fl)?op(s/s|/s|s)$", "op/s", re.sub(r"bytes?", "b", unit.lower()))


def _factor(text: str) -> Fraction:
    if _GROUPED.fullmatch(text):
        return Fraction(text.replace(",", "").replace("_", ""))
    if _HEX.fullmatch(text):
        return Fraction(int(text, 16))
    if match := _PLAIN.fullmatch(text):
        return Fraction(match[1]) * _power(10, int(match[2] or 0))
    if match := _POWER.fullmatch(text):
        return _power(int(match[1]), int(match[2]))
    if "," in text:
        raise ValueError("a comma may only group thousands (49,152); write decimals with a point (1.5)")
    if text.count("^") > 1:
        raise ValueError("a power of a power is not accepted")
    raise ValueError("expected a number such as 4096, 4,096, 2**12 or 1e9")


def _power(base: int, exponent: int) -> Fraction:
    if abs(exponent) > LARGEST_EXPONENT or (base == 0 and exponent < 0):
        raise ValueError("the exponent is out of range")
    return Fraction(base) ** exponent


def _bounded(value: Fraction) -> Fraction:
    if abs(value) > LARGEST:
        raise ValueError(f"too large; no number may exceed {LARGEST:.0e}")
    return value


def _split(text: str) -> list[str]:
    if len(text) > LONGEST_LIST * LONGEST_NUMBER:
        raise ValueError(f"expected at most {LONGEST_LIST:,} numbers")
    text = " ".join(text.split())
    if text[:1] + text[-1:] in ("[]", "()"):
        text = text[1:-1].strip()
    # "1,5 2,5" and "1,000" have two readings each.
    if re.search(r"\d,0\d", text) or (re.search(r"\d,\d", text) and re.search(r"[ ;]", text)):
        raise ValueError("its commas are ambiguous; write a list as 1000, 2.5, -3")
    return re.split(r" ?[,;] ?| ", text.removesuffix(",")) if text else []


def _item(item: object, place: int) -> float:
    try:
        return real(item)
    except ValueError as error:
        raise ValueError(f"item {place}: {error}") from None
