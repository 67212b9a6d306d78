"""Which blocks of a grid are run, and how many each stands for."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, product
from math import prod

import numpy as np

from model.mechanics.warps import Triple

MOST_BLOCKS = 64


def blocks_in_order(grid: Triple) -> list[Triple]:
    """All of a small grid. Of a large one: its corners, its and each edge's middle, and seeded others."""
    if prod(grid) <= MOST_BLOCKS:
        return [(x, y, z) for z, y, x in product(*map(range, grid[::-1]))]
    landmarks = product(*((0, side // 2, side - 1) for side in grid))
    others = np.random.default_rng(0).integers(0, grid, (20 * MOST_BLOCKS, 3)).tolist()
    return list(dict.fromkeys((x, y, z) for x, y, z in chain(landmarks, others)))[:MOST_BLOCKS]


def fewest_blocks(grid: Triple) -> int:
    """Those that are run however long they take."""
    return prod(grid) if prod(grid) <= MOST_BLOCKS else prod(min(side, 3) for side in grid)


def weights(grid: Triple, run: Sequence[Triple]) -> list[float]:
    """Edges differ from the rest, so a block stands only for those that touch the same ones."""
    edges = [tuple((at == 0, at == side - 1) for at, side in zip(block, grid, strict=True)) for block in run]
    alike = Counter(edges)
    sizes = (
        prod(1 if any(ends) else side - 2 for ends, side in zip(each, grid, strict=True)) for each in edges
    )
    return [size / alike[each] for size, each in zip(sizes, edges, strict=True)]
