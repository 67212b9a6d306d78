"""A matrix multiply, tiled four ways: its bytes at each level and an estimate of its ceiling."""

import math
from typing import Literal

from pydantic import Field

from model.errors import InputError
from model.gpu import Gpu
from model.hardware.capabilities import has_warpgroup_mma
from model.mechanics.levels import FP32_BYTES, Timing, estimate, pass_bytes
from model.mechanics.load_pipe import Habits, naive_cycles, tensor_cycles, tiled_cycles
from model.mechanics.march import March, MarchState, plan, step_count, steps
from model.mechanics.tiling import Cache, Tiling, fits_in_l2, l1_passes, paired_bytes, traffic
from model.mechanics.uneven import ceil_div
from model.mechanics.warps import LANES, WARPGROUP_WARPS
from model.quantity import Count
from model.topic import Frozen, Trace

Variant = Literal["naive", "shared", "registers", "tensor"]

BF16_BYTES = 2
LARGEST_TILE = 4096
# The sides of each variant's block tile and thread (or warp) tile.
SIDES: dict[Variant, tuple[int, int]] = {
    "naive": (32, 1),
    "shared": (32, 1),
    "registers": (128, 8),
    "tensor": (128, 64),
}
WARPGROUP_THREADS, WARPGROUP_COLUMNS = WARPGROUP_WARPS * LANES, 256
DRAWN_SIZE = 16
SLICE = 4
MOST_STEPS = 128


class Params(Frozen):
    variant: Variant = Field("registers", description="How the kernel reuses what it loads")
    size: Count = Field(4096, ge=1, le=2**20, description="Rows and columns of each matrix")
    m: Count | None = Field(None, ge=1, le=2**20, description="Rows of A and of C, if not size")
    n: Count | None = Field(None, ge=1, le=2**20, description="Columns of B and of C, if not size")
    k: Count | None = Field(None, ge=1, le=2**20, description="Columns of A and rows of B, if not size")
    cache: Cache = Field("wave", description="How many repeated loads the caches catch")
    bm: Count | None = Field(None, ge=1, le=LARGEST_TILE, description="Rows of a block's tile")
    bn: Count | None = Field(None, ge=1, le=LARGEST_TILE, description="Columns of a block's tile")
    tm: Count | None = Field(None, ge=1, le=LARGEST_TILE, description="Rows of a thread's or warp's tile")
    tn: Count | None = Field(None, ge=1, le=LARGEST_TILE, description="Columns of a thread's or warp's tile")
    coalesced: bool = Field(True, description="Whether the naive kernel's lanes read neighbouring elements")
    vectorised: bool = Field(False, description="Whether an FP32 kernel copies its slices 16 bytes at a time")
    conflict_free: bool | None = Field(
        None,
        description="Whether warp tiles, padding or a swizzle avoid bank conflicts; by default, for tensor",
    )
    async_copy: bool = Field(
        True, description="Whether the tensor kernel's slices bypass the registers, where they can"
    )
    k_slice: Count = Field(SLICE, ge=1, le=DRAWN_SIZE, description="Steps along k that one state takes")
    seed: Count = Field(0, ge=0, le=2**32 - 1, description="Seed of the values that the states multiply")


class Result(Timing):
    """`intensity` counts the bytes requested; `hbm_intensity` only those that the caches miss.

    For each k, a whole block tile needs `tile_inputs` numbers and does `tile_multiply_adds` with them; the
    `patch_` figures are the same for one tm×tn tile.
    In `levels`, shared memory's bytes are those that its pipe could carry in the cycles for which it is held.
    """

    engine: Literal["fp32", "bf16", "fp16"]
    tiling: Tiling
    tiles: int
    tile_inputs: int
    tile_multiply_adds: int
    patch_inputs: int
    patch_multiply_adds: int
    reads_per_multiply_add: float
    worker: Literal["thread", "warp", "warpgroup"]  # what owns a tm×tn tile
    threads_per_block: int
    loaded_bytes: int
    stored_bytes: int
    compulsory_bytes: int
    smem_bytes: int
    l2_bytes: int
    hbm_bytes: int
    loads_per_element: float
    intensity: float
    hbm_intensity: float
    fits_in_l2: bool
    pass_bytes: int
    l1_passes: int | None
    shrunk: bool
    march: March


State = MarchState


Run = Trace[Params, Result, State]


def run(gpu: Gpu, params: Params) -> Run:
    on_tensor_cores = params.variant == "tensor"
    by_warpgroups = on_tensor_cores and has_warpgroup_mma(gpu.compute_capability)
    tiling = _tiling(params, by_warpgroups)
    engine: Literal["fp32", "bf16", "fp16"] = gpu.half_engine if on_tensor_cores else "fp32"
    moved = traffic(gpu, tiling, params.cache, params.coalesced)
    if by_warpgroups and params.cache != "none":
        moved["l2"] = paired_bytes(tiling) + tiling.stored_bytes
        moved["hbm"] = min(moved["hbm"], moved["l2"])
    held = moved.copy()
    held["smem"] = math.ceil(_pipe_cycles(gpu, tiling, params) * pass_bytes(gpu))
    issuers = WARPGROUP_THREADS if by_warpgroups else gpu.warp_size if on_tensor_cores else 1
    workers = ceil_div(tiling.bm, tiling.tm) * ceil_div(tiling.bn, tiling.tn)
    shrunk = bool(tiling.shape) or tiling.size > DRAWN_SIZE or step_count(tiling, params.k_slice) > MOST_STEPS
    drawn, k_slice = (_shrink(tiling, on_tensor_cores), SLICE) if shrunk else (tiling, params.k_slice)
    march = plan(drawn, params.seed, k_slice)
    result = Result(
        **dict(estimate(gpu, tiling.flops, gpu.peak(engine), held)),
        engine=engine,
        tiling=tiling,
        tiles=tiling.tiles,
        tile_inputs=tiling.bm + tiling.bn,
        tile_multiply_adds=tiling.bm * tiling.bn,
        patch_inputs=tiling.tm + tiling.tn,
        patch_multiply_adds=tiling.tm * tiling.tn,
        reads_per_multiply_add=(tiling.tm + tiling.tn) / (tiling.tm * tiling.tn),
        worker="warpgroup" if by_warpgroups else "warp" if on_tensor_cores else "thread",
        threads_per_block=workers * issuers,
        loaded_bytes=tiling.loaded_bytes,
        stored_bytes=tiling.stored_bytes,
        compulsory_bytes=tiling.compulsory_bytes,
        smem_bytes=moved["smem"],
        l2_bytes=moved["l2"],
        hbm_bytes=moved["hbm"],
        loads_per_element=tiling.loaded_bytes / tiling.input_bytes,
        intensity=tiling.intensity,
        hbm_intensity=tiling.flops / moved["hbm"],
        fits_in_l2=fits_in_l2(gpu, tiling),
        pass_bytes=pass_bytes(gpu),
        l1_passes=None if tiling.staged else l1_passes(gpu, params.coalesced),
        shrunk=shrunk,
        march=march,
    )
    idle = (
        ["k_slice"] + ["async_copy"] * (not on_tensor_cores) + ["size"] * all((params.m, params.n, params.k))
    )
    return Trace(params, result, tuple(steps(march)), idle=idle)


def _pipe_cycles(gpu: Gpu, tiling: Tiling, params: Params) -> float:
    on_tensor_cores = params.variant == "tensor"
    conflict_free = on_tensor_cores if params.conflict_free is None else params.conflict_free
    copies = params.async_copy and gpu.compute_capability >= 8
    habits = Habits(params.coalesced, params.vectorised, conflict_free, copies)
    if on_tensor_cores:
        return tensor_cycles(gpu, tiling, habits)
    return tiled_cycles(gpu, tiling, habits) if tiling.staged else naive_cycles(gpu, tiling, habits)


def _tiling(params: Params, by_warpgroups: bool) -> Tiling:
    block, thread = SIDES[params.variant]
    bm, bn = params.bm or block, params.bn or (WARPGROUP_COLUMNS if by_warpgroups else block)
    tm, tn = (
        params.tm or min(thread, bm),
        params.tn or min(WARPGROUP_COLUMNS if by_warpgroups else thread, bn),
    )
    staged = params.variant != "naive"
    if tm > bm or tn > bn:
        raise InputError(f"the tile tm×tn = {tm}×{tn} does not fit in the block tile bm×bn = {bm}×{bn}")
    if not staged and tm * tn > 1:
        raise InputError("a naive thread computes one element: tm and tn need another variant")
    if staged and not params.coalesced:
        raise InputError(f"coalesced=false needs variant=naive; the {params.variant} kernel always coalesces")
    elem_bytes = BF16_BYTES if params.variant == "tensor" else FP32_BYTES
    sides = params.m or params.size, params.n or params.size, params.k or params.size
    shape = sides if len(set(sides)) > 1 else None
    return Tiling(
        size=max(sides), bm=bm, bn=bn, tm=tm, tn=tn, elem_bytes=elem_bytes, staged=staged, shape=shape
    )


def _shrink(tiling: Tiling, on_tensor_cores: bool) -> Tiling:
    """A square case small enough to draw, in which a large tile is still larger than a small one."""
    small_block, _ = SIDES["shared"]
    bm, bn = (DRAWN_SIZE // (4 if side <= small_block else 2) for side in (tiling.bm, tiling.bn))
    tm, tn = (bm, bn) if on_tensor_cores else (min(tiling.tm, 2), min(tiling.tn, 2))
    return tiling.model_copy(
        update={"size": DRAWN_SIZE, "shape": None, "bm": bm, "bn": bn, "tm": tm, "tn": tn}
    )
