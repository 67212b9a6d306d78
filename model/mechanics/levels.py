"""The bandwidth of each memory level, and the rule that a kernel takes as long as its slowest part."""

from collections.abc import Mapping
from typing import Literal

from model.gpu import Gpu
from model.topic import Frozen

Level = Literal["registers", "smem", "l2", "hbm"]
Bound = Literal["compute", "smem", "l2", "hbm"]

LEVELS: tuple[Level, ...] = ("registers", "smem", "l2", "hbm")
FLOPS_PER_MULTIPLY_ADD = 2
FP32_BYTES = 4
# A multiply-add reads three FP32 operands.
REGISTER_BYTES_PER_FLOP = 3 * FP32_BYTES // FLOPS_PER_MULTIPLY_ADD


class LevelUse(Frozen):
    """A kernel's traffic at one level. With no published bandwidth, time and share are unknown too."""

    level: Level
    bytes: int
    rate: float
    bandwidth: float | None
    time: float | None
    busy: float | None


class Timing(Frozen):
    """An estimate of a kernel's shortest time, and how busy that keeps each part of the GPU."""

    time: float
    bound: Bound
    flops: int
    achieved: float
    peak: float
    compute_time: float
    compute_busy: float
    levels: tuple[LevelUse, ...]
    left_out: tuple[Level, ...]

    def at(self, level: Level) -> LevelUse:
        return {use.level: use for use in self.levels}[level]


def pass_bytes(gpu: Gpu) -> int:
    """What one SM's shared memory, or the L1 cache behind the same pipe, serves in a cycle."""
    return gpu.banks * gpu.bank_bytes


def bandwidth(gpu: Gpu, level: Level) -> float | None:
    """Bytes a second for the whole GPU, or None for an on-chip level whose figures are unpublished."""
    match level:
        case "registers" if gpu.has("peak_fp32"):
            return REGISTER_BYTES_PER_FLOP * gpu.peak("fp32")
        case "smem" if gpu.has("clock"):
            return gpu.sms * pass_bytes(gpu) * gpu.clock
        case "l2" if gpu.has("clock") and gpu.has("l2_bytes_per_clock"):
            return gpu.l2_bytes_per_clock * gpu.clock
        case "hbm":
            return gpu.memory_bandwidth
    return None


def estimate(gpu: Gpu, flops: int, peak: float, traffic: Mapping[Level, int]) -> Timing:
    """Time a kernel whose arithmetic and transfers overlap perfectly.

    One that only waits on shared memory draws little power, so the GPU runs that at its top clock.
    """
    bandwidths = {level: bandwidth(gpu, level) for level in traffic}
    if gpu.has("top_clock") and (rated := bandwidths.get("smem")):
        bandwidths["smem"] = rated * max(gpu.top_clock / gpu.clock, 1)
    times = {level: traffic[level] / limit for level, limit in bandwidths.items() if limit is not None}
    compute_time = flops / peak
    time = max([compute_time, *times.values()])
    return Timing(
        time=time,
        bound=_bound(time, compute_time, times),
        flops=flops,
        achieved=flops / time,
        peak=peak,
        compute_time=compute_time,
        compute_busy=compute_time / time,
        levels=tuple(
            LevelUse(
                level=level,
                bytes=moved,
                rate=moved / time,
                bandwidth=bandwidths[level],
                time=times.get(level),
                busy=times[level] / time if level in times else None,
            )
            for level, moved in traffic.items()
        ),
        left_out=tuple(level for level in traffic if level not in times),
    )


def _bound(time: float, compute_time: float, times: Mapping[Level, float]) -> Bound:
    # Register bandwidth is defined by the arithmetic it feeds, so reaching it is being bound by compute.
    for level, spent in times.items():
        if level != "registers" and spent == time > compute_time:
            return level
    return "compute"
