"""The bytes that a tiled multiply moves at each level."""

import math
from typing import Literal

from model.gpu import Gpu
from model.mechanics.levels import FLOPS_PER_MULTIPLY_ADD, FP32_BYTES, Level, pass_bytes
from model.mechanics.uneven import ceil_div
from model.topic import Frozen

Cache = Literal["none", "wave", "perfect"]


class Tiling(Frozen):
    """A block computes bm×bn elements of C, and each of its threads (or warps) tm×tn of them.

    A staged kernel copies slices of A and B into shared memory. Otherwise each thread loads for itself.
    """

    size: int
    bm: int
    bn: int
    tm: int = 1
    tn: int = 1
    elem_bytes: int = FP32_BYTES
    staged: bool = True
    shape: tuple[int, int, int] | None = None  # m, n and k, where they are not all `size`

    @property
    def m(self) -> int:
        return self.shape[0] if self.shape else self.size

    @property
    def n(self) -> int:
        return self.shape[1] if self.shape else self.size

    @property
    def k(self) -> int:
        return self.shape[2] if self.shape else self.size

    @property
    def flops(self) -> int:
        return FLOPS_PER_MULTIPLY_ADD * self.m * self.n * self.k

    @property
    def tiles(self) -> int:
        return ceil_div(self.m, self.bm) * ceil_div(self.n, self.bn)

    @property
    def threads(self) -> int:
        """Or warps: all that have a part of C."""
        return _across(self.m, self.bm, self.tm) * _across(self.n, self.bn, self.tn)

    @property
    def matrix_bytes(self) -> int:
        """The size of A."""
        return self.elem_bytes * self.m * self.k

    @property
    def input_bytes(self) -> int:
        return _read_bytes(self, 1, 1)

    @property
    def stored_bytes(self) -> int:
        return FP32_BYTES * self.m * self.n

    @property
    def compulsory_bytes(self) -> int:
        return self.input_bytes + self.stored_bytes

    @property
    def block_bytes(self) -> int:
        return _read_bytes(self, ceil_div(self.m, self.bm), ceil_div(self.n, self.bn))

    @property
    def thread_bytes(self) -> int:
        """The same count for the threads' tiles: what is read into registers."""
        return _read_bytes(self, _across(self.m, self.bm, self.tm), _across(self.n, self.bn, self.tn))

    @property
    def loaded_bytes(self) -> int:
        """What the kernel requests from global memory, before any cache helps."""
        return self.block_bytes if self.staged else self.thread_bytes

    @property
    def intensity(self) -> float:
        """FLOPs for each byte requested from, or stored to, global memory."""
        return self.flops / (self.loaded_bytes + self.stored_bytes)


def _read_bytes(tiling: Tiling, rows: int, columns: int) -> int:
    """Each row of tiles needs all of B, and each column of tiles all of A."""
    return tiling.elem_bytes * tiling.k * (tiling.n * rows + tiling.m * columns)


def _across(side: int, block_side: int, thread_side: int) -> int:
    whole_blocks, rest = divmod(side, block_side)
    return whole_blocks * ceil_div(block_side, thread_side) + ceil_div(rest, thread_side)


def fits_in_l2(gpu: Gpu, tiling: Tiling) -> bool:
    return tiling.input_bytes <= gpu.l2_size


def paired_bytes(tiling: Tiling) -> int:
    """What L2 sends when one copy of a slice of B serves two blocks."""
    return _read_bytes(tiling, ceil_div(tiling.m, 2 * tiling.bm), ceil_div(tiling.n, tiling.bn))


def l1_passes(gpu: Gpu, coalesced: bool) -> int:
    """Passes for one warp-wide multiply-add: a broadcast of one operand, and a line or a line a lane."""
    return 1 + (1 if coalesced else gpu.warp_size)


def traffic(gpu: Gpu, tiling: Tiling, cache: Cache, coalesced: bool) -> dict[Level, int]:
    l2_loads = tiling.loaded_bytes if cache == "none" else tiling.block_bytes
    return {
        "smem": _smem_bytes(gpu, tiling, coalesced),
        "l2": l2_loads + tiling.stored_bytes,
        "hbm": _hbm_bytes(gpu, tiling, cache),
    }


def _smem_bytes(gpu: Gpu, tiling: Tiling, coalesced: bool) -> int:
    if tiling.staged:
        return tiling.block_bytes + tiling.thread_bytes
    warp_multiply_adds = ceil_div(tiling.n, gpu.warp_size) * tiling.m * tiling.k
    return warp_multiply_adds * l1_passes(gpu, coalesced) * pass_bytes(gpu)


def _hbm_bytes(gpu: Gpu, tiling: Tiling, cache: Cache) -> int:
    if cache == "perfect" or fits_in_l2(gpu, tiling):
        return tiling.compulsory_bytes
    if cache == "none":
        return tiling.loaded_bytes + tiling.stored_bytes
    # Blocks that run together are taken to form a square, whose rows and columns share panels in L2.
    sharing = math.sqrt(min(tiling.tiles, gpu.sms))
    return max(math.ceil(tiling.block_bytes / sharing) + tiling.stored_bytes, tiling.compulsory_bytes)
