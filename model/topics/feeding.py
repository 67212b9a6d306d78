"""Whether an SM's shared memory can supply its tensor cores, for one step along K."""

from typing import Literal

from pydantic import Field

from model.gpu import Gpu
from model.mechanics.bank_passes import MATRIX_ROW_BYTES, MATRIX_ROWS, matrix_passes
from model.mechanics.levels import pass_bytes
from model.quantity import Count
from model.topic import Frozen, Trace
from model.topics import mma

M, N, K = mma.SHAPES["m16n8k16"]
VALUE_BYTES = 2
# `ldmatrix` asks for a piece of each of 8 rows at once. The rows of a tile are 64 values long.
PIECE_BYTES, ROW_BYTES = MATRIX_ROW_BYTES, 128


class Params(Frozen):
    a_tiles: Count = Field(4, ge=1, le=16, description="Tiles of A that each warp loads")
    b_tiles: Count = Field(8, ge=1, le=16, description="Tiles of B that each warp loads")
    swizzled: bool = Field(True, description="Whether the rows in shared memory are swizzled")


class Result(Frozen):
    """One warp for each tensor core. Loads and MMAs overlap perfectly, so the longer sets the `cycles`.

    `places` says where in its row each piece of one request lies, and `conflict` is that request's passes.
    """

    tensor_cores: int
    pass_bytes: int
    input_bytes: int  # of one MMA
    places: tuple[int, ...]
    conflict: int
    a_passes: int  # for one tile
    b_passes: int
    warp_passes: int
    load_cycles: int
    mmas: int
    mma_cycles: float
    work_cycles: float
    cycles: float
    busy: float
    peak: float
    ceiling: float


class State(Frozen):
    """The cycles spent so far by shared memory, and by each tensor core."""

    phase: Literal["start", "load", "multiply"] = "start"
    loading: int = 0
    working: float = 0


Run = Trace[Params, Result, State]


def run(gpu: Gpu, params: Params) -> Run:
    places = tuple(row if params.swizzled else 0 for row in range(MATRIX_ROWS))
    conflict = matrix_passes(row * ROW_BYTES + place * PIECE_BYTES for row, place in enumerate(places))
    a_passes, b_passes = (side * K * VALUE_BYTES // pass_bytes(gpu) * conflict for side in (M, N))
    warp_passes = params.a_tiles * a_passes + params.b_tiles * b_passes
    mmas, mma_cycles = params.a_tiles * params.b_tiles, M * N * K / mma.rate(gpu)
    load, work = gpu.partitions * warp_passes, mmas * mma_cycles
    cycles, peak = max(load, work), gpu.peak(gpu.half_engine)
    result = Result(
        tensor_cores=gpu.partitions,
        pass_bytes=pass_bytes(gpu),
        input_bytes=(M + N) * K * VALUE_BYTES,
        places=places,
        conflict=conflict,
        a_passes=a_passes,
        b_passes=b_passes,
        warp_passes=warp_passes,
        load_cycles=load,
        mmas=mmas,
        mma_cycles=mma_cycles,
        work_cycles=work,
        cycles=cycles,
        busy=work / cycles,
        peak=peak,
        ceiling=peak * work / cycles,
    )
    loaded, done = State(phase="load", loading=load), State(phase="multiply", loading=load, working=work)
    return Trace(params, result, (State(), loaded, done))
