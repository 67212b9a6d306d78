"""How many blocks of a kernel fit on one SM at once, and which resource runs out first."""

from itertools import groupby
from typing import Literal

from pydantic import Field

from model.gpu import Gpu
from model.hardware.capabilities import barriers_per_sm
from model.mechanics.uneven import ceil_div, cut, round_up
from model.quantity import Count, Extent, Real, Size
from model.topic import Frozen, Trace

Resource = Literal["warps", "registers", "smem", "blocks", "barriers"]

# Why fewer blocks fit than plain division gives.
Rounding = Literal[
    "whole warps", "register granule", "partitions", "reserve", "smem granule", "barriers", "block limit"
]

REGISTER_GRANULE = 256
LABELS = {
    "warps": "warp slots",
    "registers": "registers",
    "smem": "shared memory",
    "blocks": "block slots",
    "barriers": "barriers",
}


class Params(Frozen):
    threads: Extent = Field(256, ge=1, le=65536, description="Threads in a block")
    regs: Count = Field(64, ge=1, le=1024, description="Registers for each thread")
    smem: Size = Field(48 * 1024, ge=0, le=2**24, description="Bytes of shared memory for each block")
    barriers: Count = Field(
        1, ge=0, le=16, description="Named barriers for each block; __syncthreads() is one"
    )
    spills: Size = Field(0, ge=0, le=2**24, description="Bytes of spill stores; mentioned, but not modelled")
    carveout: Size | None = Field(
        None, ge=1024, le=2**24, description="Bytes of an SM set aside as shared memory, if not the most"
    )
    profiled: Real | None = Field(
        None, ge=0, le=1, description="The profiler's theoretical occupancy, to show beside"
    )
    achieved: Real | None = Field(None, ge=0, le=1, description="The occupancy that the profiler measured")


class Limit(Frozen):
    """One resource of an SM, and the blocks that it alone would allow. None: a block needs none of it."""

    resource: Resource
    capacity: int
    per_block: int
    blocks: int | None

    @property
    def label(self) -> str:
        return LABELS[self.resource]


class Stair(Frozen):
    """A run of register counts, ends included, that all give the same occupancy."""

    first_regs: int
    last_regs: int
    blocks: int
    occupancy: float


class Result(Frozen):
    """`reason` says why no block fits, when none does. Sizes and `limits` include rounding and reserve.

    `textbook_blocks` divides each capacity by just what a block asks for. If that is more, `rounding` is why.
    """

    blocks: int
    occupancy: float
    limiters: tuple[Resource, ...]
    reason: str | None
    limits: tuple[Limit, ...]
    warps: int
    threads: int
    warp_slots: int
    empty_share: float
    lanes: int
    partitions: int
    warps_per_block: int
    registers_per_warp: int
    registers_per_partition: int
    register_granule: int
    smem_reserve: int
    smem_granule: int
    staircase: tuple[Stair, ...]
    textbook_blocks: int
    rounding: Rounding | None

    @property
    def limiter_labels(self) -> tuple[str, ...]:
        return tuple(LABELS[resource] for resource in self.limiters)


class State(Frozen):
    """An SM after another block has landed. `used` and `shares` are in the order of the result's `limits`.

    `partitions` lists, for each partition, the block that owns each of its resident warps.
    """

    blocks: int
    warps: int
    occupancy: float
    used: tuple[int, ...]
    shares: tuple[float, ...]
    partitions: tuple[tuple[int, ...], ...]


Run = Trace[Params, Result, State]


def run(gpu: Gpu, params: Params) -> Run:
    result = fit(gpu, params)
    states = tuple(_state(result, blocks) for blocks in range(result.blocks + 1))
    return Trace(params, result, states, idle=idle_parameters(result))


def idle_parameters(result: Result) -> list[str]:
    """Those of the resources that do not run out."""
    resources = {"regs": "registers", "smem": "smem", "barriers": "barriers"}
    return [name for name, resource in resources.items() if resource not in result.limiters]


def fit(gpu: Gpu, block: Params) -> Result:
    limits = _limits(gpu, block)
    blocks = _least(limits)
    warps_per_block = ceil_div(block.threads, gpu.warp_size)
    occupancy = _occupancy(gpu, block, blocks)
    reserve, granule = _smem_rule(gpu)
    textbook = _textbook_blocks(gpu, block)
    limiters = tuple(limit.resource for limit in limits if limit.blocks == blocks)
    return Result(
        blocks=blocks,
        occupancy=occupancy,
        limiters=limiters,
        reason=None if blocks else "; ".join(_reason(gpu, block, resource) for resource in limiters),
        limits=limits,
        warps=blocks * warps_per_block,
        threads=blocks * block.threads,
        warp_slots=gpu.warps_per_sm,
        empty_share=1 - occupancy,
        lanes=gpu.warp_size,
        partitions=gpu.partitions,
        warps_per_block=warps_per_block,
        registers_per_warp=_registers_per_warp(gpu, block),
        registers_per_partition=gpu.registers_per_sm // gpu.partitions,
        register_granule=REGISTER_GRANULE,
        smem_reserve=reserve,
        smem_granule=granule,
        staircase=_staircase(gpu, block),
        textbook_blocks=textbook,
        rounding=_rounding(gpu, block, limits[[each.blocks for each in limits].index(blocks)])
        if textbook > blocks
        else None,
    )


def _textbook_blocks(gpu: Gpu, block: Params) -> int:
    return min(
        gpu.warps_per_sm * gpu.warp_size // block.threads,
        gpu.registers_per_sm // (block.regs * block.threads),
        _smem_capacity(gpu, block) // block.smem if block.smem else gpu.blocks_per_sm,
        gpu.blocks_per_sm,
    )


def _rounding(gpu: Gpu, block: Params, limit: Limit) -> Rounding:
    """The first rule that, by itself, takes the limiting resource down to its blocks."""
    over = block.threads > gpu.threads_per_block or block.regs > gpu.registers_per_thread
    crowded = (
        gpu.registers_per_block < min(limit.per_block, gpu.registers_per_sm) and limit.resource == "registers"
    )
    if over or crowded or block.smem > gpu.smem_per_block:
        return "block limit"
    if limit.resource == "registers":
        if limit.capacity // (block.regs * round_up(block.threads, gpu.warp_size)) == limit.blocks:
            return "whole warps"
        return "register granule" if limit.capacity // limit.per_block == limit.blocks else "partitions"
    if limit.resource == "smem":
        return (
            "reserve"
            if limit.capacity // (block.smem + _smem_rule(gpu)[0]) == limit.blocks
            else "smem granule"
        )
    return "barriers" if limit.resource == "barriers" else "whole warps"


def _smem_capacity(gpu: Gpu, block: Params) -> int:
    return gpu.smem_per_sm if block.carveout is None else min(block.carveout, gpu.smem_per_sm)


def _least(limits: tuple[Limit, ...]) -> int:
    return min(limit.blocks for limit in limits if limit.blocks is not None)


def _occupancy(gpu: Gpu, block: Params, blocks: int) -> float:
    return blocks * ceil_div(block.threads, gpu.warp_size) / gpu.warps_per_sm


def _limits(gpu: Gpu, block: Params) -> tuple[Limit, ...]:
    return (
        _warp_limit(gpu, block),
        _register_limit(gpu, block),
        _smem_limit(gpu, block),
        Limit(resource="blocks", capacity=gpu.blocks_per_sm, per_block=1, blocks=gpu.blocks_per_sm),
        *_barrier_limit(gpu, block),
    )


def _barrier_limit(gpu: Gpu, block: Params) -> list[Limit]:
    """Listed only where barriers run out before the block slots do, which few kernels manage."""
    capacity = barriers_per_sm(gpu.compute_capability, gpu.blocks_per_sm)
    if capacity is None or block.barriers * gpu.blocks_per_sm <= capacity:
        return []
    return [
        Limit(
            resource="barriers",
            capacity=capacity,
            per_block=block.barriers,
            blocks=capacity // block.barriers,
        )
    ]


def _warp_limit(gpu: Gpu, block: Params) -> Limit:
    warps = ceil_div(block.threads, gpu.warp_size)
    blocks = gpu.warps_per_sm // warps if block.threads <= gpu.threads_per_block else 0
    return Limit(resource="warps", capacity=gpu.warps_per_sm, per_block=warps, blocks=blocks)


def _register_limit(gpu: Gpu, block: Params) -> Limit:
    warps, per_warp = ceil_div(block.threads, gpu.warp_size), _registers_per_warp(gpu, block)
    # A warp's registers all lie in one partition, so what is left over in each cannot be pooled.
    room = gpu.registers_per_sm // gpu.partitions // per_warp * gpu.partitions
    allowed = (
        block.regs <= gpu.registers_per_thread
        and per_warp * round_up(warps, gpu.partitions) <= gpu.registers_per_block
    )
    return Limit(
        resource="registers",
        capacity=gpu.registers_per_sm,
        per_block=warps * per_warp,
        blocks=room // warps if allowed else 0,
    )


def _smem_limit(gpu: Gpu, block: Params) -> Limit:
    reserve, granule = _smem_rule(gpu)
    allocated = round_up(block.smem + reserve, granule)
    blocks = _smem_capacity(gpu, block) // allocated if allocated else None
    return Limit(
        resource="smem",
        capacity=_smem_capacity(gpu, block),
        per_block=allocated,
        blocks=blocks if block.smem <= gpu.smem_per_block else 0,
    )


def _smem_rule(gpu: Gpu) -> tuple[int, int]:
    """The bytes that the driver reserves in each block, and the granule that allocations round up to."""
    return (1024, 128) if gpu.compute_capability >= 8 else (0, 256)


def _registers_per_warp(gpu: Gpu, block: Params) -> int:
    return round_up(block.regs * gpu.warp_size, REGISTER_GRANULE)


def _reason(gpu: Gpu, block: Params, resource: Resource) -> str:
    if resource == "warps":
        most = min(gpu.threads_per_block, gpu.warps_per_sm * gpu.warp_size)
        return f"a block may have at most {most:,} threads, not {block.threads:,}"
    if resource == "smem":
        reserve, granule = _smem_rule(gpu)
        most = max(0, min(gpu.smem_per_block, _smem_capacity(gpu, block) // granule * granule - reserve))
        return f"a block may have at most {most:,} bytes of shared memory, not {block.smem:,}"
    if resource == "barriers":
        return f"an SM has fewer than the {block.barriers} barriers that a block needs"
    if block.regs > gpu.registers_per_thread:
        return f"a thread may have at most {gpu.registers_per_thread:,} registers, not {block.regs:,}"
    warps = ceil_div(ceil_div(block.threads, gpu.warp_size), gpu.partitions)
    room = min(gpu.registers_per_sm, gpu.registers_per_block) // gpu.partitions
    return f"a block needs {warps * _registers_per_warp(gpu, block):,} registers in a partition of {room:,}"


def _staircase(gpu: Gpu, block: Params) -> tuple[Stair, ...]:
    def blocks_with(granule: range) -> int:
        return _least(_limits(gpu, block.model_copy(update={"regs": granule.stop})))

    stairs = []
    granules = cut(gpu.registers_per_thread, REGISTER_GRANULE // gpu.warp_size)
    for blocks, group in groupby(granules, blocks_with):
        regs = [register + 1 for granule in group for register in granule]
        occupancy = _occupancy(gpu, block, blocks)
        stairs.append(Stair(first_regs=regs[0], last_regs=regs[-1], blocks=blocks, occupancy=occupancy))
    return tuple(stairs)


def _state(result: Result, blocks: int) -> State:
    warps = blocks * result.warps_per_block
    return State(
        blocks=blocks,
        warps=warps,
        occupancy=warps / result.warp_slots,
        used=tuple(blocks * limit.per_block for limit in result.limits),
        shares=tuple(blocks * limit.per_block / limit.capacity for limit in result.limits),
        partitions=tuple(
            tuple(warp // result.warps_per_block for warp in range(partition, warps, result.partitions))
            for partition in range(result.partitions)
        ),
    )
