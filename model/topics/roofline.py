"""The most that a kernel can achieve for its FLOPs per byte, as a matrix multiply's tile grows."""

from typing import Literal, Self

from pydantic import Field, model_validator

from model.gpu import Engine, Gpu
from model.mechanics.levels import FP32_BYTES
from model.mechanics.tiling import Tiling
from model.quantity import Real
from model.topic import Frozen, Trace

GEMM_SIZE = 4096
TILES = tuple(2**power for power in range(8))
# (a + b) * 2 + 1: each step, and the arrays that it reads.
CHAIN = {"add": 2, "scale": 1, "shift": 1}


class Params(Frozen):
    engine: Engine = Field("fp32", description="The number format whose peak is the roof")
    intensity: Real | None = Field(
        None, ge=0, le=1e9, description="FLOPs per byte of a kernel to place, instead of the largest tile"
    )
    measured_speed: Real | None = Field(None, ge=0, le=1e18, description="FLOP/s that the kernel reached")
    measured_bandwidth: Real | None = Field(
        None, ge=0, le=1e15, description="Bytes a second of memory that it moved"
    )

    @model_validator(mode="after")
    def _measured_of_a_kernel(self) -> Self:
        if self.intensity is None and (self.measured_speed, self.measured_bandwidth) != (None, None):
            raise ValueError("a measurement needs its kernel's intensity")
        return self


class Point(Frozen):
    """A kernel under the roof. `peak_share` and `bandwidth_share` are its use of each limit."""

    intensity: float
    attainable: float
    bound: Literal["compute", "hbm"]
    peak_share: float
    bandwidth_share: float


class Chain(Point):
    """Steps of one FLOP, for one element. Each kernel loads the floats that `loads` gives, and stores one."""

    steps: tuple[str, ...]
    loads: tuple[int, ...]
    bytes: int


class Result(Point):
    """`ridge_tile` is the first tile that reaches the roof, if any does.

    `separate` is a chain of steps as a kernel each, and `fused` the same chain as one kernel.
    """

    peak: float
    bandwidth: float
    ridge: float
    ridge_tile: int | None
    memory_name: str
    size: int
    elem_bytes: int
    flops: int
    separate: Chain
    fused: Chain


class State(Point):
    """The multiply with one side of tile. The first, a tile of 1, reuses nothing."""

    tile: int
    step_loads: int  # a slice of A and a slice of B
    step_multiply_adds: int
    step_bytes: int
    step_flops: int
    bytes: int
    time: float


Run = Trace[Params, Result, State]


def run(gpu: Gpu, params: Params) -> Run:
    peak, bandwidth = gpu.peak(params.engine), gpu.memory_bandwidth
    tilings = [Tiling(size=GEMM_SIZE, bm=tile, bn=tile) for tile in TILES]
    states = tuple(_state(tiling, peak, bandwidth) for tiling in tilings)
    intensity = states[-1].intensity if params.intensity is None else params.intensity
    result = Result(
        **dict(_point(intensity, peak, bandwidth)),
        peak=peak,
        bandwidth=bandwidth,
        ridge=peak / bandwidth,
        ridge_tile=next((state.tile for state in states if state.bound == "compute"), None),
        memory_name=gpu.memory_name,
        size=GEMM_SIZE,
        elem_bytes=FP32_BYTES,
        flops=tilings[0].flops,
        separate=_chain(tuple(CHAIN.values()), peak, bandwidth),
        # Each step after the first finds one of its inputs in a register.
        fused=_chain((sum(CHAIN.values()) - (len(CHAIN) - 1),), peak, bandwidth),
    )
    return Trace(params, result, states)


def _point(intensity: float, peak: float, bandwidth: float) -> Point:
    slope = intensity * bandwidth
    return Point(
        intensity=intensity,
        attainable=min(peak, slope),
        bound="hbm" if slope < peak else "compute",
        peak_share=min(peak, slope) / peak,
        bandwidth_share=peak / max(peak, slope),
    )


def _chain(loads: tuple[int, ...], peak: float, bandwidth: float) -> Chain:
    moved = FP32_BYTES * (sum(loads) + len(loads))
    point = _point(len(CHAIN) / moved, peak, bandwidth)
    return Chain(**dict(point), steps=tuple(CHAIN), loads=loads, bytes=moved)


def _state(tiling: Tiling, peak: float, bandwidth: float) -> State:
    point = _point(tiling.intensity, peak, bandwidth)
    return State(
        **dict(point),
        tile=tiling.bm,
        step_loads=tiling.bm + tiling.bn,
        step_multiply_adds=tiling.bm * tiling.bn,
        step_bytes=FP32_BYTES * (tiling.bm + tiling.bn),
        step_flops=2 * tiling.bm * tiling.bn,
        bytes=tiling.loaded_bytes + tiling.stored_bytes,
        time=tiling.flops / point.attainable,
    )
