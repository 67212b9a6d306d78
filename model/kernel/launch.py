"""A launch: its shape, and its arguments and variables in memory."""

import re
from collections.abc import Mapping
from math import prod
from pathlib import Path

import numpy as np

from model.errors import InputError
from model.kernel.building import Build
from model.kernel.declarations import Parameter, variable_name
from model.kernel.memory import WINDOWS, Bytes, Region
from model.kernel.numbers import FLOATS, dtype_of, literal, to_bits
from model.kernel.ptx import Variable, type_bytes
from model.kernel.threads import Setting
from model.mechanics.uneven import round_up
from model.mechanics.warps import Triple
from model.quantity import real, whole
from model.reading.validation import shown

LARGEST_GRID, LARGEST_BLOCK = (2**31 - 1, 65535, 65535), (1024, 1024, 64)
LARGEST_VARIABLE = {"shared": 2**20, "local": 2**19, "global": 2**28, "const": 2**20}

Argument = str | np.ndarray


def prepare(
    build: Build, grid: Triple, block: Triple, smem: int, arguments: Mapping[str, Argument]
) -> Setting:
    """An argument is text as typed, `@FILE.npy`, or an array."""
    _refuse_shape(build, grid, block)
    setting = Setting(grid, block, dynamic_smem=smem)
    used = build.program.names
    pairs = list(zip(build.declarations.parameters(), build.program.kernel.parameters, strict=True))
    lacking = [
        each
        for each, variable in pairs
        if variable.name in used and not each.is_pointer and each.name not in arguments
    ]
    if lacking:
        flags = " ".join(f"--arg {each.name}=…" for each in lacking)
        raise InputError(f"give {flags} ({', '.join(each.written for each in lacking)})")
    for parameter, variable in pairs:
        try:
            setting.parameters[variable.name] = _bind(
                setting, parameter, variable, arguments.get(parameter.name)
            )
        except ValueError as error:
            given = arguments[parameter.name]
            raise InputError(
                f"--arg {parameter.name} ({parameter.written}) cannot be {shown(given)}: {error}"
            ) from None
    variables = [each for each in build.program.variables.values() if each.name in used]
    for variable in sorted(variables, key=lambda each: not each.size):  # dynamic shared memory comes last
        _place(setting, variable, arguments.get(variable_name(variable.name)))
    return setting


def _refuse_shape(build: Build, grid: Triple, block: Triple) -> None:
    for what, shape, largest in (("grid", grid, LARGEST_GRID), ("block", block, LARGEST_BLOCK)):
        for axis, side, most in zip("xyz", shape, largest, strict=True):
            if not 1 <= side <= most:
                raise InputError(f"the {what} cannot be {side:,} along {axis}; CUDA allows 1 to {most:,}")
    bound = re.search(r"\.(?:max|req)ntid\s+(\d{1,9}(?:\s*,\s*\d{1,9})*)", build.program.kernel.limits)
    most = min(LARGEST_BLOCK[0], prod(map(int, bound[1].split(","))) if bound else LARGEST_BLOCK[0])
    if prod(block) > most:
        whose = "its launch bounds allow" if bound else "CUDA allows"
        raise InputError(f"a block cannot have {prod(block):,} threads; {whose} {most:,}")


def _bind(setting: Setting, parameter: Parameter, variable: Variable, given: Argument | None) -> Bytes:
    if parameter.is_pointer:
        if isinstance(given, str) and given.lower() in ("0", "null", "nullptr"):
            return np.zeros(8, np.uint8)
        if isinstance(given, str) and not given.startswith("@"):
            raise ValueError("it is a pointer, so leave it out, or give @FILE.npy or null")
        data = None if given is None else _array(given)
        region = setting.memory.allocate(
            parameter.name, parameter.kind or "u32", None if data is None else _bytes(data, parameter.kind)
        )
        region.shape = () if data is None else data.shape
        return np.array([region.start], np.uint64).view(np.uint8)
    if given is None:
        return np.zeros(variable.size, np.uint8)
    if isinstance(given, str) and not given.startswith("@"):
        kind = parameter.kind or variable.kind.replace("u", "s") * (variable.kind != "b8")
        if not kind:
            raise ValueError("it is a struct, so give its bytes as @FILE.npy")
        numbers = given.strip("(){} ").split(",") if variable.size > type_bytes(kind) else [given]
        given = np.array([_number(each.strip(), kind) for each in numbers], object)
        data_bytes = _bytes(given, kind)
    else:
        data_bytes = _bytes(_array(given), parameter.kind)
    if len(data_bytes) != variable.size:
        raise ValueError(f"that is {len(data_bytes):,} bytes, not {variable.size:,}")
    return data_bytes


def _number(text: str, kind: str) -> float:
    text = {"true": "1", "false": "0"}.get(text.lower(), text)
    if kind in FLOATS:
        return float(text) if "inf" in text.lower() else real(text.rstrip("fF"))
    return whole(text.rstrip("uUlL"))


def _array(given: Argument) -> np.ndarray:
    if not isinstance(given, str):
        return given
    try:
        with Path(given[1:]).expanduser().open("rb") as file:
            return np.asarray(np.lib.format.read_array(file, allow_pickle=False))
    except OSError as error:
        raise ValueError((error.strerror or "unreadable").lower()) from None
    except (ValueError, MemoryError):
        raise ValueError("it is not a whole .npy file of numbers") from None


def _bytes(values: np.ndarray, kind: str) -> Bytes:
    """Numbers are converted to the declared type, if there is one."""
    values = values.ravel()
    if not kind or values.dtype.kind == "V":
        return np.frombuffer(values.astype(values.dtype.newbyteorder("<")).tobytes(), np.uint8)
    if values.dtype.kind not in "biufO":
        raise ValueError("it does not hold real numbers")
    if kind in FLOATS:
        return to_bits(values.astype(np.float64), kind).astype(f"u{type_bytes(kind)}").view(np.uint8)
    limits = np.iinfo(dtype_of(kind))
    if values.size and not (
        limits.min <= values.min() and values.max() <= limits.max and not (values % 1).any()
    ):
        raise ValueError(f"it must be whole, and from {limits.min:,} to {limits.max:,}")
    return values.astype(dtype_of(kind)).view(np.uint8)


def _place(setting: Setting, variable: Variable, given: Argument | None) -> None:
    name, space = variable_name(variable.name), variable.space
    if variable.size > LARGEST_VARIABLE.get(space, 0):
        raise InputError(f"{name} takes {variable.size:,} bytes of {space} memory, which is too many")
    if space in WINDOWS:
        dynamic = [each for each in setting.arrays[space] if each.data is None]
        step = variable.alignment if variable.size else 16
        start = dynamic[0].start if dynamic else round_up(setting.sizes[space], step)
        data = np.zeros(variable.size, np.uint8) if variable.size else None
        setting.arrays[space].append(Region(name, "", start, data, made_up=False))
        setting.sizes[space] = start + (variable.size or setting.dynamic_smem)
    else:
        start = setting.memory.allocate(name, "u32", _initial(variable, name, given)).start
    setting.symbols[variable.name] = start


def _initial(variable: Variable, name: str, given: Argument | None) -> Bytes | None:
    """Constant memory with no values is the host's to fill, so it is made up, unless it is given."""
    data = np.zeros(variable.size, np.uint8)
    try:
        if given is not None:
            values = _bytes(_array(given), "")
        elif variable.values:
            bits = np.concatenate([literal(each, variable.kind) for each in variable.values])
            values = bits.astype(f"u{type_bytes(variable.kind)}").view(np.uint8)
        else:
            return None if variable.space == "const" else data
        data[: len(values)] = values
    except ValueError as error:
        raise InputError(f"{name} cannot be filled: {error}") from None
    return data
