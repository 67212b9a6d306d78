"""A sum too large for one block: what it waits for, and how the blocks' own sums reach one total."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
from pydantic import Field

from model.gpu import Gpu
from model.mechanics.levels import FLOPS_PER_MULTIPLY_ADD, FP32_BYTES
from model.quantity import Count
from model.topic import Frozen, Trace

TOTAL_SO_FAR, BLOCK_SUMS = 100, (20, 3)
HUGE, TINY = np.float32(1e8), np.float32(1)


class Params(Frozen):
    n: Count = Field(100_000_000, ge=2, le=2**40, description="Floats to add up")
    atomic: bool = Field(True, description="Whether each block updates the total with an atomic add")


class Rounding(Frozen):
    """The FP32 sum of `huge`, `tiny` and minus `huge`, in two orders."""

    huge: int
    tiny: int
    gap: int  # between the floats next to `huge`
    tiny_first: int
    tiny_last: int


class Result(Frozen):
    """The times are at the GPU's peaks. The rest follows two blocks that finish together."""

    bytes: int
    read_time: float
    add_time: float
    sums: tuple[int, ...]
    right_total: int
    lost: int
    rounding: Rounding


class State(Frozen):
    """After the blocks in `actors` have acted. `held` is each block's own copy of the total, if any."""

    action: Literal["start", "read", "add", "write", "atomic"] = "start"
    actors: tuple[int, ...] = ()
    total: int = TOTAL_SO_FAR
    held: tuple[int, ...] = ()


Run = Trace[Params, Result, State]


def run(gpu: Gpu, params: Params) -> Run:
    states = (State(), *(_in_turn() if params.atomic else _racing()))
    right = TOTAL_SO_FAR + sum(BLOCK_SUMS)
    result = Result(
        bytes=params.n * FP32_BYTES,
        read_time=params.n * FP32_BYTES / gpu.memory_bandwidth,
        # An add takes a CUDA core as long as an FMA.
        add_time=(params.n - 1) * FLOPS_PER_MULTIPLY_ADD / gpu.peak_fp32,
        sums=BLOCK_SUMS,
        right_total=right,
        lost=right - states[-1].total,
        rounding=Rounding(
            huge=int(HUGE),
            tiny=int(TINY),
            gap=int(np.spacing(HUGE)),
            tiny_first=int(HUGE + TINY - HUGE),
            tiny_last=int(HUGE - HUGE + TINY),
        ),
    )
    return Trace(params, result, states)


def _racing() -> Iterator[State]:
    """The unlucky order: both read before either writes."""
    blocks = tuple(range(len(BLOCK_SUMS)))
    added = tuple(TOTAL_SO_FAR + own for own in BLOCK_SUMS)
    yield State(action="read", actors=blocks, held=(TOTAL_SO_FAR,) * len(blocks))
    yield State(action="add", actors=blocks, held=added)
    for block in blocks:
        yield State(action="write", actors=(block,), total=added[block], held=added)


def _in_turn() -> Iterator[State]:
    for block in range(len(BLOCK_SUMS)):
        yield State(action="atomic", actors=(block,), total=TOTAL_SO_FAR + sum(BLOCK_SUMS[: block + 1]))
