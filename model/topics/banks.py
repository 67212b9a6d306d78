"""Shared-memory bank conflicts: how many passes one warp-wide access takes.

The array is a tile, 32 elements wide unless given another width. A pattern or an index picks a logical
element for each lane; padding and the swizzle decide where that element is stored.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, Self

from pydantic import Field, model_validator

from model.errors import InputError
from model.gpu import Gpu
from model.mechanics import bank_passes
from model.mechanics.bank_passes import (
    BANK_BYTES,
    BANKS,
    MATRIX_ROW_BYTES,
    MATRIX_ROWS,
    PASS_BYTES,
    Access,
    Queues,
)
from model.mechanics.warps import LANES, Place, Warp, WarpParams
from model.quantity import Count
from model.reading.validation import shown
from model.topic import Frozen, Trace

TILE = 32
LARGEST_INDEX = 2**31 - 1


class Params(WarpParams):
    pattern: Literal["row", "column", "stride", "broadcast"] | None = Field(
        None, description="What the warp accesses in the tile; column unless index or stride is given"
    )
    index: str | None = Field(None, description="The element for each lane, in C, such as tile[tx][ty]")
    elem_bytes: Literal[1, 2, 4, 8, 16] = Field(4, description="Bytes in an element; 2 for ldmatrix")
    access: Access = Field("load", description="Whether the warp reads, writes or loads matrices")
    matrices: Literal[1, 2, 4] = Field(4, description="How many ldmatrix loads: its .x1, .x2 or .x4")
    row_width: Count = Field(TILE, ge=1, le=2**16, description="Elements in a row of the tile")
    active: str = Field("1", description="Which lanes take part, as a C expression")
    pad: Count = Field(0, ge=0, le=32, description="Unused elements after each row")
    stride: Count = Field(1, ge=0, le=2**20, description="Elements between lanes in the stride pattern")
    swizzle: bool = Field(False, description="Store each element at column ^ row")
    line: Count = Field(0, ge=0, le=TILE - 1, description="Which row or column of the tile")

    @model_validator(mode="before")
    @classmethod
    def _complete(cls, given: Mapping[str, object]) -> Mapping[str, object]:
        # A TOML file gives a constant expression as a number or a boolean.
        values = dict(given)
        for name in ("index", "active"):
            if isinstance(value := values.get(name), int):
                values[name] = str(int(value))
        if values.get("access") == "ldmatrix":
            values.setdefault("elem_bytes", 2)
        if values.get("pattern") is None and values.get("index") is None:
            values["pattern"] = "stride" if "stride" in values else "column"
        return values

    @model_validator(mode="after")
    def _nothing_is_ignored(self) -> Self:
        if self.pattern and self.index is not None:
            raise ValueError("give index or pattern, not both")
        if self.stride != 1 and self.pattern != "stride":
            raise ValueError("stride applies only to pattern=stride")
        if self.line and self.pattern in (None, "stride"):
            raise ValueError("line applies only to the row, column and broadcast patterns")
        if self.pattern == "column" and self.line >= self.row_width:
            raise ValueError(f"a row of {self.row_width} has no column {self.line}")
        if self.matrices != 4 and self.access != "ldmatrix":
            raise ValueError("matrices applies only to access=ldmatrix")
        if self.swizzle and self.row_width & (self.row_width - 1):
            raise ValueError("the swizzle needs a row_width that is a power of two")
        return self


class Request(Frozen):
    """One lane's access. `row` and `column` are logical; `element` is where it is stored."""

    lane: int
    row: int
    column: int
    element: int
    address: int
    words: tuple[int, ...]
    banks: tuple[int, ...]
    phase: int
    # Each word's place, from 0, in its bank's queue during this phase.
    levels: tuple[int, ...]
    # The pass, from 1 and counted across phases, that completes it.
    served_in: int


class Result(Frozen):
    passes: int
    ideal_passes: int
    degree: int
    # Only phases with an active lane count; they are numbered from 0 without gaps.
    phases: int
    banks_used: int
    lanes: int
    banks: int
    bank_bytes: int
    rows: int
    columns: int
    row_length: int
    # Where each element of the tile is stored, row by row, up to its first 32 columns.
    tile: tuple[tuple[int, ...], ...]
    requests: tuple[Request, ...]
    # Padding or the swizzle is applied on top of the user's own index or stride.
    moves_index: bool
    lane_bytes: int
    place: Place


class State(Frozen):
    kind: Literal["start", "request", "pass"] = "start"
    phase: int = 0
    lane: int | None = None
    requested: tuple[int, ...] = ()
    queues: Queues = ((),) * BANKS
    passes: int = 0
    served: tuple[int, ...] = ()
    busy: tuple[int, ...] = ()
    needed: int = 0


Run = Trace[Params, Result, State]


def run(gpu: Gpu, params: Params) -> Run:
    warp = Warp(params)
    phases = list(_schedule(params, _logical_elements(params, warp)))
    states = [State()]
    for phase in phases:
        states += _arrivals(states[-1], phase)
        states += _passes(states[-1], phase)
    requests = tuple(request for phase in phases for request in phase)
    result = Result(
        passes=max((request.served_in for request in requests), default=0),
        ideal_passes=len(phases),
        degree=max((max(request.levels) + 1 for request in requests), default=0),
        phases=len(phases),
        banks_used=len({bank for request in requests for bank in request.banks}),
        lanes=gpu.warp_size,
        banks=gpu.banks,
        bank_bytes=gpu.bank_bytes,
        rows=TILE,
        columns=params.row_width,
        row_length=params.row_width + params.pad,
        tile=tuple(
            tuple(stored_element(row, column, params) for column in range(min(params.row_width, TILE)))
            for row in range(TILE)
        ),
        requests=requests,
        lane_bytes=_lane_bytes(params),
        place=warp.place(),
        moves_index=bool(params.pad or params.swizzle)
        and params.pattern in (None, "stride")
        and not _by_row(params),
    )
    idle = (
        ["active", "row_width"]
        + ["matrices"] * (params.access != "ldmatrix")
        + ["stride"] * (params.pattern != "stride")
        + ["access"] * (params.elem_bytes <= BANK_BYTES)
    )
    return Trace(params, result, tuple(states), [*warp.notes(), *_notes(params, result)], idle)


def _by_row(params: Params) -> bool:
    """Whether the index names a row and a column."""
    return "][" in (params.index or "").replace(" ", "")


def _notes(params: Params, result: Result) -> Iterator[str]:
    if result.moves_index:
        moves = " and ".join(["pad"] * bool(params.pad) + ["swizzle"] * params.swizzle)
        yield (
            f"element i is taken to be tile[i / {params.row_width}][i % {params.row_width}] of an array "
            f"declared tile[][{result.row_length}], before {moves}; "
            f"if your index already does that, leave {moves} out"
        )
    elif _by_row(params) and "row_width" not in params.model_fields_set:
        yield f"the array is taken to be declared tile[][{result.row_length}]; row_width changes that"


def stored_element(row: int, column: int, params: Params) -> int:
    """Where padding and the swizzle put a logical element."""
    width = params.row_width
    if params.swizzle and params.access == "ldmatrix":
        # Whole 16-byte pieces move, and short rows that share a line of the banks move alike.
        piece, row_bytes = MATRIX_ROW_BYTES // params.elem_bytes, width * params.elem_bytes
        column ^= (
            row * min(row_bytes, PASS_BYTES) // PASS_BYTES % min(max(width // piece, 1), MATRIX_ROWS) * piece
        )
    elif params.swizzle:
        column ^= row % min(width, TILE)
    return row * (width + params.pad) + column


def _logical_elements(params: Params, warp: Warp) -> Mapping[int, int]:
    text = _pattern_index(params) if params.index is None else params.index
    index, active = warp.expression(text, row_width=params.row_width), warp.expression(params.active)
    if params.access == "ldmatrix":
        if sum(bool(active.evaluate(lane)) for lane in warp.lanes()) < LANES:
            raise InputError("ldmatrix needs every lane of the warp to be active")
        active = warp.expression(f"lane < {MATRIX_ROWS * params.matrices}")
    elements = warp.values(index, active)
    for lane, element in elements.items():
        if not 0 <= element <= LARGEST_INDEX:
            raise InputError(
                f"index {shown(index.text)} is {element:,} at lane {lane}; it must be 0 to {LARGEST_INDEX:,}"
            )
    return elements


def _pattern_index(params: Params) -> str:
    match params.pattern:
        case "row":
            return f"{params.line} * {params.row_width} + lane"
        case "column":
            return f"lane * {params.row_width} + {params.line}"
        case "stride":
            return f"lane * {params.stride}"
    return f"{params.line} * {params.row_width}"


def _lane_bytes(params: Params) -> int:
    return MATRIX_ROW_BYTES if params.access == "ldmatrix" else params.elem_bytes


def _schedule(params: Params, logical: Mapping[int, int]) -> Iterator[list[Request]]:
    width, size = params.row_width, _lane_bytes(params)
    stored = {lane: stored_element(*divmod(element, width), params) for lane, element in logical.items()}
    addresses = {lane: element * params.elem_bytes for lane, element in stored.items()}
    if astray := [lane for lane, address in addresses.items() if address % size]:
        where = f"lane {astray[0]} points at byte {addresses[astray[0]]:,}"
        raise InputError(f"ldmatrix needs each row to start at a multiple of {size} bytes, but {where}")
    words = {lane: bank_passes.words(address, size) for lane, address in addresses.items()}
    passes = 0
    for phase, lanes in enumerate(bank_passes.phases(addresses, size, params.access)):
        queues = bank_passes.queues(word for lane in lanes for word in words[lane])
        levels = {word: level for queue in queues for level, word in enumerate(queue)}
        yield [
            Request(
                lane=lane,
                row=logical[lane] // width,
                column=logical[lane] % width,
                element=stored[lane],
                address=addresses[lane],
                words=words[lane],
                banks=tuple(word % BANKS for word in words[lane]),
                phase=phase,
                levels=tuple(levels[word] for word in words[lane]),
                served_in=passes + 1 + max(levels[word] for word in words[lane]),
            )
            for lane in lanes
        ]
        passes += bank_passes.depth(queues)


def _arrivals(before: State, phase: Sequence[Request]) -> Iterator[State]:
    for count, request in enumerate(phase, 1):
        queues = bank_passes.queues(word for earlier in phase[:count] for word in earlier.words)
        yield State(
            kind="request",
            phase=request.phase,
            lane=request.lane,
            requested=before.requested + tuple(earlier.lane for earlier in phase[:count]),
            queues=queues,
            passes=before.passes,
            served=before.served,
            needed=before.passes + bank_passes.depth(queues),
        )


def _passes(full: State, phase: Sequence[Request]) -> Iterator[State]:
    for done in range(1, bank_passes.depth(full.queues) + 1):
        passes = full.passes + done
        yield State(
            kind="pass",
            phase=full.phase,
            requested=full.requested,
            queues=tuple(queue[done:] for queue in full.queues),
            passes=passes,
            served=full.served + tuple(request.lane for request in phase if request.served_in <= passes),
            busy=tuple(bank for bank, queue in enumerate(full.queues) if len(queue) >= done),
            needed=full.needed,
        )
