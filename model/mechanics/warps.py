"""Which threads of a block one warp holds, and what an expression comes to in each of them."""

import math
import re
from collections.abc import Iterator, Mapping

from pydantic import Field

from model.errors import InputError
from model.mechanics.uneven import ceil_div
from model.quantity import Count
from model.reading.expression import LONGEST, Expression, definitions
from model.reading.validation import shown
from model.topic import Frozen

LANES = 32
WARPGROUP_WARPS = 4
MOST_THREADS = 1024
USUAL_BLOCK = 256  # for an expression that needs blockDim.x when none is given
AXES = "xyz"
OF_THE_THREAD = ("tid", "tx", "ty", "tz", "threadIdx.x", "threadIdx.y", "threadIdx.z")
OF_THE_BLOCK = ("bx", "by", "bz", "blockIdx.x", "blockIdx.y", "blockIdx.z")
SIDES = ("blockDim.x", "blockDim.y", "blockDim.z")
BEYOND_X = ("ty", "tz", "threadIdx.y", "threadIdx.z", "blockDim.y", "blockDim.z")

Triple = tuple[int, int, int]


class WarpParams(Frozen):
    """The parameters of every topic that takes an expression."""

    block_dim: str | None = Field(
        None, coerce_numbers_to_str=True, description="The block's shape, such as 256, 32x8 or 8x8x4"
    )
    block_idx: str | None = Field(
        None, coerce_numbers_to_str=True, description="The block's place in the grid, such as 3 or 4,2"
    )
    warp: Count = Field(0, ge=0, le=MOST_THREADS // LANES - 1, description="Which warp of the block")
    define: str | None = Field(
        None, max_length=LONGEST, description="Names for expressions to use, such as TILE=16,i=bx*TILE+tx"
    )


class Place(Frozen):
    """Where a warp lies. `threads` has each lane's threadIdx; a block's last warp may have too few."""

    warp: int
    block_dim: Triple | None
    assumed_width: int | None  # blockDim.x, if an expression needs it and it is not given
    block_idx: Triple
    threads: tuple[Triple, ...]
    matters: bool  # an expression names the thread, so other warps may differ
    defined: tuple[tuple[str, str], ...]


class Warp:
    """Warps are cut from a block with x fastest. Make every expression before asking for the rest."""

    def __init__(self, params: WarpParams, block: int = 0) -> None:
        self._params, self._defined = params, definitions(params.define or "")
        self._dim = triple("block_dim", params.block_dim, 1) if params.block_dim else None
        self._idx = triple("block_idx", params.block_idx, 0) if params.block_idx else (block, 0, 0)
        self._used: set[str] = set()
        self._usual = USUAL_BLOCK if params.warp * LANES < USUAL_BLOCK else MOST_THREADS
        threads = math.prod(self._dim or (MOST_THREADS,))
        if not 0 < threads <= MOST_THREADS:
            raise InputError(f"block_dim gives {threads:,} threads; a block has 1 to {MOST_THREADS:,}")
        if params.warp >= (warps := ceil_div(threads, LANES)):
            raise InputError(
                f"warp cannot be {params.warp}; a block of {threads} threads has warps 0 to {warps - 1}"
            )

    def expression(self, text: str, *own: str, row_width: int | None = None) -> Expression:
        """`own` are a topic's further variables."""
        made = Expression(
            text, ("lane", *own, *OF_THE_THREAD, *OF_THE_BLOCK, *SIDES), self._defined, row_width
        )
        if not self._dim and (needing := [name for name in BEYOND_X if name in made.uses]):
            raise InputError(f"expression {shown(text)} uses {needing[0]}, so give block_dim, such as 32x8")
        self._used |= made.uses
        return made

    @property
    def _shape(self) -> Triple:
        return self._dim or (self._usual if "blockDim.x" in self._used else MOST_THREADS, 1, 1)

    @property
    def warps(self) -> int:
        """In the block; or, if its shape is not given, in the largest."""
        return ceil_div(math.prod(self._shape), LANES)

    def lanes(self, warp: int | None = None) -> list[dict[str, int]]:
        """The variables of each lane that has a thread, in this warp or another of its block."""
        first, (across, down, deep) = LANES * (self._params.warp if warp is None else warp), self._shape
        shared = dict(zip((*OF_THE_BLOCK, *SIDES), (*self._idx, *self._idx, *self._shape), strict=True))
        lanes = []
        for tid in range(first, min(first + LANES, across * down * deep)):
            index = tid % across, tid // across % down, tid // (across * down)
            lanes.append(
                shared | dict(zip(OF_THE_THREAD, (tid, *index, *index), strict=True), lane=tid - first)
            )
        return lanes

    def values(self, index: Expression, active: Expression) -> Mapping[int, int]:
        """Each active lane's. As in a kernel, an inactive lane's index is never worked out."""
        return {each["lane"]: index.evaluate(each) for each in self.lanes() if active.evaluate(each)}

    def place(self) -> Place:
        return Place(
            warp=self._params.warp,
            block_dim=self._dim,
            assumed_width=self._usual if not self._dim and "blockDim.x" in self._used else None,
            block_idx=self._idx,
            threads=tuple((each["tx"], each["ty"], each["tz"]) for each in self.lanes()),
            matters=not self._used.isdisjoint(OF_THE_THREAD),
            defined=tuple(self._defined.items()),
        )

    def notes(self) -> Iterator[str]:
        place = self.place()
        if place.matters:
            spans = [(min(values), max(values)) for values in zip(*place.threads, strict=True)]
            where = " and ".join(
                f"threadIdx.{axis} is {low}" + f" to {high}" * (high > low)
                for axis, side, (low, high) in zip(AXES, self._shape, spans, strict=True)
                if side > 1 or axis == "x"
            )
            yield f"this is warp {place.warp} only, where {where}"
        if place.assumed_width:
            yield f"blockDim.x is taken to be {place.assumed_width}; block_dim changes that"
        if not self._params.block_idx and not self._used.isdisjoint(OF_THE_BLOCK):
            yield f"this is block {self._idx[0]}; block_idx changes that"


def triple(name: str, text: str, rest: int) -> Triple:
    parts = re.split(
        r"\s*[x×*,]\s*|\s+", re.sub(r"^dim3\s*\w*|[(){}\[\];]", "", text.strip().lower()).strip()
    )
    if len(parts) > len(AXES) or not all(re.fullmatch(r"[0-9]{1,18}", part) for part in parts):
        raise InputError(f"{name} cannot be {shown(text)}; give up to three whole numbers, such as 32x8")
    x, y, z, *_ = *map(int, parts), rest, rest
    return x, y, z
