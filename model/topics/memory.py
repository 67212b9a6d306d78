"""The bytes that a kernel moves at each memory level, and which level holds it back."""

from typing import Literal

from pydantic import Field

from model.gpu import Gpu
from model.mechanics.in_flight import InFlight, in_flight
from model.mechanics.levels import (
    FP32_BYTES,
    LEVELS,
    REGISTER_BYTES_PER_FLOP,
    Level,
    Timing,
    estimate,
)
from model.mechanics.tiling import Tiling
from model.topic import Frozen, Trace
from model.topics import gemm

Kernel = Literal["vecadd", "gemm1", "gemm16", "gemm128", "tuned"]

VECTOR_ELEMENTS = 2**28
# Two loads and a store.
VECTOR_BYTES_PER_ELEMENT = 3 * FP32_BYTES
MULTIPLIES: dict[Kernel, gemm.Params] = {
    "gemm1": gemm.Params(variant="naive", cache="none"),
    "gemm16": gemm.Params(variant="shared", bm=16, bn=16),
    "gemm128": gemm.Params(variant="registers"),
    "tuned": gemm.Params(variant="registers", vectorised=True, conflict_free=True),
}
STEPS = 16


class Params(Frozen):
    kernel: Kernel = Field(
        "vecadd",
        description="A vector add, a multiply with that side of tile (1 reuses nothing), or a tuned one",
    )
    count: Literal["cycles", "reads"] = Field(
        "cycles",
        description="A multiply's bytes in shared memory: from its pipe's busy cycles, or one float a read",
    )


class Store(Frozen):
    """One level of the GPU, whatever runs on it. `speedup` is its bandwidth over the next level's."""

    level: Level
    size: int | None
    size_per_sm: int | None
    bandwidth: float | None
    speedup: float | None
    latency_cycles: float | None
    latency: float | None


class Patch(Frozen):
    """One step of a thread that keeps `side` by `side` results: reads of shared memory, and their use."""

    side: int
    reads: int
    multiply_adds: int


class Result(Timing):
    """`levels` and `hierarchy` both run from the registers out to HBM. `elements` is the output's count.

    `patches` grow from one result up to the kernel's own patch.
    """

    memory_name: str
    hierarchy: tuple[Store, ...]
    in_flight: InFlight
    elements: int
    elem_bytes: int
    hbm_bytes_per_element: float
    intensity: float
    tiling: Tiling | None
    patches: tuple[Patch, ...]
    time_with_double_hbm: float
    time_with_double_compute: float


class State(Frozen):
    """Running totals. `bytes` is in the order of the result's `levels`."""

    progress: float
    time: float
    flops: int
    bytes: tuple[int, ...]


Run = Trace[Params, Result, State]


def run(gpu: Gpu, params: Params) -> Run:
    multiply = gemm.run(gpu, MULTIPLIES[params.kernel]).result if params.kernel in MULTIPLIES else None
    tiling = multiply.tiling if multiply else None
    elements = tiling.size**2 if tiling else VECTOR_ELEMENTS
    flops = tiling.flops if tiling else VECTOR_ELEMENTS
    moved = _traffic(multiply)
    if multiply and params.count == "reads":
        moved["smem"] = multiply.tiling.thread_bytes
    timing = estimate(gpu, flops, gpu.peak("fp32"), moved)
    result = Result(
        **dict(timing),
        memory_name=gpu.memory_name,
        hierarchy=tuple(_store(gpu, timing, *pair) for pair in zip(LEVELS, (*LEVELS[1:], None), strict=True)),
        in_flight=in_flight(gpu),
        elements=elements,
        elem_bytes=FP32_BYTES,
        hbm_bytes_per_element=moved["hbm"] / elements,
        intensity=flops / moved["hbm"],
        tiling=tiling,
        patches=tuple(_patch(side + 1) for side in range(tiling.tm if tiling else 0)),
        time_with_double_hbm=_time_with_double(timing, "hbm"),
        # The registers' bandwidth is whatever the arithmetic draws.
        time_with_double_compute=_time_with_double(timing, "compute", "registers"),
    )
    return Trace(params, result, tuple(_state(result, step) for step in range(STEPS + 1)), idle=["count"])


def _patch(side: int) -> Patch:
    return Patch(side=side, reads=2 * side, multiply_adds=side * side)


def _time_with_double(timing: Timing, *faster: str) -> float:
    times = [("compute", timing.compute_time), *((use.level, use.time or 0) for use in timing.levels)]
    return max(time / 2 if part in faster else time for part, time in times)


def _traffic(multiply: gemm.Result | None) -> dict[Level, int]:
    if not multiply:
        # L1 and shared memory are one pipe, so even a kernel that shares nothing goes through it.
        return dict.fromkeys(LEVELS, VECTOR_BYTES_PER_ELEMENT * VECTOR_ELEMENTS)
    outer = {level: multiply.at(level).bytes for level in LEVELS[1:]}
    return {"registers": REGISTER_BYTES_PER_FLOP * multiply.flops, **outer}


def _store(gpu: Gpu, timing: Timing, level: Level, below: Level | None) -> Store:
    speed, speed_below = timing.at(level).bandwidth, timing.at(below).bandwidth if below else None
    size, size_per_sm = _sizes(gpu, level)
    figure = "memory_latency" if level == "hbm" else f"{level}_latency"
    cycles = getattr(gpu, figure) if level != "registers" and gpu.has(figure) else None
    return Store(
        level=level,
        size=size,
        size_per_sm=size_per_sm,
        bandwidth=speed,
        speedup=speed / speed_below if speed and speed_below else None,
        latency_cycles=cycles,
        latency=cycles / gpu.clock if cycles and gpu.has("clock") else None,
    )


def _sizes(gpu: Gpu, level: Level) -> tuple[int | None, int | None]:
    if level == "hbm":
        return gpu.memory_size if gpu.has("memory_size") else None, None
    if level == "l2":
        return gpu.l2_size, None
    per_sm = gpu.smem_per_sm if level == "smem" else gpu.registers_per_sm * FP32_BYTES
    return gpu.sms * per_sm, per_sm


def _state(result: Result, step: int) -> State:
    return State(
        progress=step / STEPS,
        time=result.time * step / STEPS,
        flops=result.flops * step // STEPS,
        bytes=tuple(use.bytes * step // STEPS for use in result.levels),
    )
