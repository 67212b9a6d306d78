"""A small tiled multiply carried out on real values, one block and one slice of k at a time."""

from collections.abc import Iterator
from itertools import product
from random import Random

from model.mechanics.levels import FLOPS_PER_MULTIPLY_ADD, FP32_BYTES
from model.mechanics.matrices import Matrix, freeze, sample, zeros
from model.mechanics.tiling import Tiling
from model.mechanics.uneven import ceil_div, cut
from model.topic import Frozen

Span = tuple[int, int]


class March(Frozen):
    """The multiply that the states show."""

    tiling: Tiling
    k_slice: int
    slices: int
    a: Matrix
    b: Matrix


class MarchState(Frozen):
    """The moment after a block has added A[rows, depth] × B[depth, columns] to its tile of C.

    Spans exclude their end. `a_loads` and `b_loads` count how often each element has been requested from
    global memory. A tile's sums stay in registers until its last slice, when it is `stored`.
    """

    tile: int | None = None
    rows: Span | None = None
    columns: Span | None = None
    depth: Span | None = None
    stored: bool = False
    tiles_done: int = 0
    loaded_bytes: int = 0
    stored_bytes: int = 0
    shared_bytes: int = 0
    flops: int = 0
    intensity: float = 0
    c: Matrix
    a_loads: Matrix
    b_loads: Matrix


def step_count(tiling: Tiling, k_slice: int) -> int:
    return tiling.tiles * ceil_div(tiling.size, k_slice)


def plan(tiling: Tiling, seed: int, k_slice: int) -> March:
    random, size = Random(seed), tiling.size
    a, b = sample(random, size, size), sample(random, size, size)
    return March(tiling=tiling, k_slice=k_slice, slices=ceil_div(size, k_slice), a=a, b=b)


def steps(march: March) -> Iterator[MarchState]:
    tiling, size = march.tiling, march.tiling.size
    kernel = _Kernel(march)
    nothing = freeze(zeros(size, size))
    yield MarchState(c=nothing, a_loads=nothing, b_loads=nothing)
    for tile, (rows, columns) in enumerate(product(cut(size, tiling.bm), cut(size, tiling.bn))):
        for depth in cut(size, march.k_slice):
            yield kernel.advance(tile, rows, columns, depth)


class _Kernel:
    """The partial sums and counters of a march in progress."""

    def __init__(self, march: March) -> None:
        self.march = march
        size = march.tiling.size
        self.c, self.a_loads, self.b_loads = zeros(size, size), zeros(size, size), zeros(size, size)
        self.loaded_bytes = self.stored_bytes = self.shared_bytes = self.flops = 0

    def advance(self, tile: int, rows: range, columns: range, depth: range) -> MarchState:
        self._load(rows, columns, depth)
        self._multiply(rows, columns, depth)
        stored = depth.stop == self.march.tiling.size
        if stored:
            self.stored_bytes += FP32_BYTES * len(rows) * len(columns)
        return MarchState(
            tile=tile,
            rows=(rows.start, rows.stop),
            columns=(columns.start, columns.stop),
            depth=(depth.start, depth.stop),
            stored=stored,
            tiles_done=tile + stored,
            loaded_bytes=self.loaded_bytes,
            stored_bytes=self.stored_bytes,
            shared_bytes=self.shared_bytes,
            flops=self.flops,
            intensity=self.flops / (self.loaded_bytes + self.stored_bytes),
            c=freeze(self.c),
            a_loads=freeze(self.a_loads),
            b_loads=freeze(self.b_loads),
        )

    def _load(self, rows: range, columns: range, depth: range) -> None:
        tiling = self.march.tiling
        # Every thread along a row of the tile reads that row of A; likewise for a column and B.
        a_readers, b_readers = ceil_div(len(columns), tiling.tn), ceil_div(len(rows), tiling.tm)
        for loads, cells, readers in (
            (self.a_loads, product(rows, depth), a_readers),
            (self.b_loads, product(depth, columns), b_readers),
        ):
            requests = 1 if tiling.staged else readers
            for row, column in cells:
                loads[row][column] += requests
                self.loaded_bytes += requests * tiling.elem_bytes
                if tiling.staged:
                    self.shared_bytes += (1 + readers) * tiling.elem_bytes

    def _multiply(self, rows: range, columns: range, depth: range) -> None:
        for row, column, k in product(rows, columns, depth):
            self.c[row][column] += self.march.a[row][k] * self.march.b[k][column]
            self.flops += FLOPS_PER_MULTIPLY_ADD
