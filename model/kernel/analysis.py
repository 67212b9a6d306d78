"""Runs a launch of one kernel, and holds all that was seen."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import prod

import numpy as np

from model.errors import InputError
from model.gpu import Gpu
from model.kernel.building import Build
from model.kernel.launch import Argument, prepare
from model.kernel.machine import Machine
from model.kernel.ptx import type_bytes
from model.kernel.requests import Request
from model.kernel.sample import blocks_in_order, fewest_blocks
from model.kernel.tally import Tally, WarpId
from model.kernel.threads import Setting, Threads
from model.mechanics.uneven import ceil_div
from model.mechanics.warps import LANES, Triple
from model.topic import Frozen
from model.topics import occupancy

SAMPLE_STEPS = 60_000  # a large grid's sample grows no further once this many instructions have been run
MOST_STEPS = 6_000_000


class Array(Frozen):
    """Element 0 is at `start`. `row` is declared in shared memory; elsewhere it is a way to draw it."""

    name: str
    start: int
    elem_bytes: int
    row: int | None = None
    rows: int | None = None
    row_name: str = ""  # the argument that `row` is the value of


@dataclass
class Analysis:
    build: Build
    setting: Setting
    tally: Tally
    fit: occupancy.Result | None  # unknown without ptxas
    smem: int

    @property
    def name(self) -> str:
        return self.build.declarations.name

    @property
    def blocks(self) -> int:
        return prod(self.setting.grid)

    @cached_property
    def warps(self) -> list[WarpId]:
        """Of the blocks that were run."""
        each_block = range(ceil_div(prod(self.setting.block), LANES))
        return [
            (block, warp)
            for block in sorted(self.tally.blocks, key=lambda at: at[::-1])
            for warp in each_block
        ]

    @cached_property
    def divergent_warps(self) -> set[WarpId]:
        return {warp for count in self.tally.branches.values() for warp in count.splits}

    def array_of(self, request: Request) -> Array:
        """The one that its first active lane is in."""
        region = self.setting.array_at(request.space, next(iter(request.lanes().values())))
        elem_bytes = min(type_bytes(region.kind), request.size) if region.kind else min(request.size, 4)
        shape = region.shape if request.space == "global" else self.build.declarations.shape(region.name)
        if shape and region.data is not None and prod(shape) > 0 and not len(region.data) % prod(shape):
            row = shape[-1] if shape[1:] else None
            elem_bytes = len(region.data) // prod(shape)
            return Array(
                name=region.name,
                start=region.start,
                elem_bytes=elem_bytes,
                row=row,
                rows=prod(shape[:-1]) if row else None,
            )
        return Array(name=region.name, start=region.start, elem_bytes=elem_bytes)

    def whole_arguments(self) -> dict[str, int]:
        pairs = zip(self.build.declarations.parameters(), self.setting.parameters.values(), strict=True)
        return {
            each.name: int.from_bytes(data.tobytes(), "little")
            for each, data in pairs
            if not each.is_pointer and each.kind[:1] in ("s", "u") and len(data) == type_bytes(each.kind)
        }

    def read(self, name: str, dtype: type[np.generic], count: int) -> np.ndarray:
        """The start of a global array, as the kernel left it."""
        memory = self.setting.memory
        region = next(each for each in memory.regions if each.name == name)
        return memory.read(region, count * np.dtype(dtype).itemsize).view(dtype)


def analyse(
    build: Build, gpu: Gpu, grid: Triple, block: Triple, smem: int, arguments: Mapping[str, Argument]
) -> Analysis:
    if smem > gpu.smem_per_block:
        raise _too_large(
            gpu, f"a block may have at most {gpu.smem_per_block:,} bytes of shared memory, not {smem:,}"
        )
    setting, tally = prepare(build, grid, block, smem, arguments), Tally(build.code)
    used, fit = setting.sizes["shared"], None
    if resources := build.resources:
        used = resources.smem + smem
        needs = occupancy.Params(
            threads=prod(block), regs=max(resources.regs, 1), smem=used, barriers=resources.barriers or 0
        )
        fit = occupancy.fit(gpu, needs)
        if fit.reason:
            raise _too_large(gpu, fit.reason)
    steps = 0
    for count, index in enumerate(blocks_in_order(grid)):
        if steps > SAMPLE_STEPS and count >= fewest_blocks(grid):
            break
        threads = Threads(setting, index)
        tally.begin(threads)
        machine = Machine(build.program, threads, tally)
        machine.run()
        steps += machine.steps
        if steps * fewest_blocks(grid) > MOST_STEPS * (count + 1):
            raise InputError(
                f"a block runs {machine.steps:,} instructions, too many to follow; try a smaller problem"
            )
    return Analysis(build, setting, tally, fit, used)


def _too_large(gpu: Gpu, reason: str) -> InputError:
    return InputError(f"this launch cannot fit on the {gpu.short_name}: {reason}")
