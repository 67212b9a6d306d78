"""How long a matrix multiply's loads and stores hold the one pipe of shared memory and the L1 cache.

An instruction holds it for its passes, or for as long as the load/store units take over a warp, whichever is
more. Counts are of cycles, added up over all SMs, for the instructions that a compiler makes.
"""

import math
from typing import NamedTuple

from model.gpu import Gpu
from model.hardware.capabilities import has_paired_mma, load_store_cycles
from model.mechanics.bank_passes import MATRIX_ROW_BYTES, MATRIX_ROWS, PASS_BYTES, matrix_passes, passes
from model.mechanics.levels import FP32_BYTES
from model.mechanics.tiling import Tiling, l1_passes, paired_bytes
from model.mechanics.uneven import ceil_div

VECTOR = 4  # floats in the widest load


class Habits(NamedTuple):
    """What tells one kernel from another of the same tiles."""

    coalesced: bool
    vectorised: bool
    conflict_free: bool
    async_copy: bool


def naive_cycles(gpu: Gpu, tiling: Tiling, habits: Habits) -> float:
    """Each multiply-add takes two loads: a broadcast, and the rest of the passes."""
    least = load_store_cycles(gpu.compute_capability)
    each = least + max(l1_passes(gpu, habits.coalesced) - 1, least)
    return each * ceil_div(tiling.n, gpu.warp_size) * tiling.m * tiling.k


def tiled_cycles(gpu: Gpu, tiling: Tiling, habits: Habits) -> float:
    least, lanes = load_store_cycles(gpu.compute_capability), gpu.warp_size
    across = ceil_div(tiling.bn, tiling.tn)
    warps = tiling.threads / lanes

    def cycles(floats: int, starts: list[int]) -> float:
        """For each float that a lane reads, in vectors of `floats`."""
        addresses = {lane: start * FP32_BYTES for lane, start in enumerate(starts)}
        return max(passes(addresses, floats * FP32_BYTES), least) / floats

    # Lanes in one row of threads read the same values of A, which the compiler joins along k.
    from_a = cycles(VECTOR, [lane // across * VECTOR for lane in range(lanes)])
    vector = math.gcd(tiling.tn, VECTOR)
    # A warp tile puts lanes in pairs on neighbouring vectors of B; otherwise each has a run of its own.
    columns = [
        lane // 2 * vector if habits.conflict_free else lane % across * tiling.tn for lane in range(lanes)
    ]
    reading = warps * tiling.k * (tiling.tm * from_a + tiling.tn * cycles(vector, columns))
    # A slice is loaded through L1, and then stored.
    return reading + 2 * tiling.block_bytes / PASS_BYTES * (1 if habits.vectorised else least)


def tensor_cycles(gpu: Gpu, tiling: Tiling, habits: Habits) -> float:
    """Unpadded rows are taken to be 128 bytes, so that all eight of a matrix lie in the same banks."""
    pitch = MATRIX_ROW_BYTES if habits.conflict_free else PASS_BYTES
    each_matrix = matrix_passes(row * pitch for row in range(MATRIX_ROWS))
    copies = 1 if habits.async_copy else 2
    paired = has_paired_mma(gpu.compute_capability)
    read, copied = (paired_bytes(tiling),) * 2 if paired else (tiling.thread_bytes, tiling.block_bytes)
    return (read * each_matrix + copied * copies) / PASS_BYTES
