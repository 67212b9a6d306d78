"""One warp's access to global memory: the sectors that it moves, and how much of them it asked for."""

from collections.abc import Iterator, Mapping
from typing import Literal

from pydantic import Field

from model.errors import InputError
from model.gpu import Gpu
from model.mechanics.uneven import ceil_div
from model.mechanics.warps import Place, Warp, WarpParams
from model.quantity import Count, Size
from model.reading.validation import shown
from model.topic import Frozen, Trace

SECTOR_BYTES = 32
LINE_BYTES = 128
LAST_ADDRESS = 2**52


class Params(WarpParams):
    elem_bytes: Size = Field(4, ge=1, le=16, description="Bytes in an element")
    stride: Count = Field(1, ge=0, le=2**32, description="Elements from one lane's address to the next")
    offset: Size = Field(0, ge=0, le=2**40, description="Bytes from the start of a line to element 0")
    index: str | None = Field(
        None,
        coerce_numbers_to_str=True,
        description="The element for each lane, as a C expression, instead of a stride",
    )
    access: Literal["load", "store"] = Field("load", description="Whether the warp reads or writes")
    active: str = Field(
        "1", coerce_numbers_to_str=True, description="Which lanes take part, as a C expression"
    )


class Request(Frozen):
    """One active lane's element. `sectors` are places in the result's `fetches`."""

    lane: int
    element: int
    address: int
    sectors: tuple[int, ...]


class Fetch(Frozen):
    """One sector. `used` marks each of its bytes that any of the `lanes` asked for."""

    sector: int
    line: int
    address: int
    lanes: tuple[int, ...]
    used: tuple[bool, ...]
    useful_bytes: int


class Result(Frozen):
    """`useful_bytes` counts a byte once, however many lanes ask for it. `fetches` are in address order.

    A load's size is a power of two, so an element may take several `loads`. This is the first.
    """

    sectors: int
    lines: int
    efficiency: float
    useful_bytes: int
    fetched_bytes: int
    wasted_bytes: int
    overfetch: float
    fewest_sectors: int
    elements_aligned: bool
    lanes: int
    sector_bytes: int
    line_bytes: int
    sectors_per_line: int
    requests: tuple[Request, ...]
    fetches: tuple[Fetch, ...]
    loads: int
    load_bytes: int
    place: Place


class State(Frozen):
    """Each `lane` asks; then each sector arrives. `fetch` and `touched` index the result's `fetches`."""

    phase: Literal["start", "request", "fetch"] = "start"
    lane: int | None = None
    fetch: int | None = None
    requests: int = 0
    touched: tuple[int, ...] = ()
    sectors: int = 0
    lines: int = 0
    asked_bytes: int = 0
    fetches: int = 0
    fetched_bytes: int = 0
    useful_bytes: int = 0
    wasted_bytes: int = 0
    efficiency: float = 0


Run = Trace[Params, Result, State]


def run(gpu: Gpu, params: Params) -> Run:
    warp = Warp(params)
    elements = _elements(params, warp)
    asked = {lane: _bytes(element, params) for lane, element in elements.items()}
    sectors = sorted({byte // SECTOR_BYTES for span in asked.values() for byte in span})
    fetches = tuple(_fetch(sector, asked) for sector in sectors)
    useful, fetched = sum(fetch.useful_bytes for fetch in fetches), len(sectors) * SECTOR_BYTES
    result = Result(
        sectors=len(sectors),
        lines=len({fetch.line for fetch in fetches}),
        efficiency=useful / fetched,
        useful_bytes=useful,
        fetched_bytes=fetched,
        wasted_bytes=fetched - useful,
        overfetch=fetched / useful,
        fewest_sectors=ceil_div(useful, SECTOR_BYTES),
        elements_aligned=params.offset % _load_bytes(params) == 0,
        lanes=gpu.warp_size,
        sector_bytes=SECTOR_BYTES,
        line_bytes=LINE_BYTES,
        sectors_per_line=LINE_BYTES // SECTOR_BYTES,
        requests=tuple(
            Request(
                lane=lane,
                element=element,
                address=asked[lane].start,
                sectors=tuple(place for place, fetch in enumerate(fetches) if lane in fetch.lanes),
            )
            for lane, element in elements.items()
        ),
        fetches=fetches,
        loads=params.elem_bytes // _load_bytes(params),
        load_bytes=_load_bytes(params),
        place=warp.place(),
    )
    requesting = tuple(_requesting(result, asked))
    states = State(), *requesting, *_fetching(result, requesting[-1])
    idle = ["access", "active"] + ["stride"] * bool(params.index)
    return Trace(params, result, states, [*warp.notes(), *_notes(params, result)], idle)


def _notes(params: Params, result: Result) -> Iterator[str]:
    if result.loads > 1:
        yield (
            f"no {params.access} is {params.elem_bytes} bytes wide, so each element takes {result.loads} "
            f"{result.load_bytes}-byte {params.access}s; this is the first, and "
            + ("L1 may serve the others" if params.access == "load" else "L2 may merge it with the others")
        )


def _load_bytes(params: Params) -> int:
    """The largest power of two that divides an element."""
    return params.elem_bytes & -params.elem_bytes


def _elements(params: Params, warp: Warp) -> Mapping[int, int]:
    """Of the active lanes."""
    if params.index is not None and params.stride != 1:
        raise InputError("give index or stride, not both")
    text = f"lane * {params.stride}" if params.index is None else params.index
    elements = warp.values(warp.expression(text, row_width=0), warp.expression(params.active))
    if not elements:
        raise InputError(
            f"active {shown(params.active)} holds for no lane of warp {params.warp}, so it moves nothing"
        )
    for lane, element in elements.items():
        address = _bytes(element, params).start
        if not 0 <= address <= LAST_ADDRESS:
            raise InputError(
                f"index {shown(text)} puts lane {lane} at byte {address:,}; it must be 0 to {LAST_ADDRESS:,}"
            )
    return elements


def _bytes(element: int, params: Params) -> range:
    address = params.offset + element * params.elem_bytes
    return range(address, address + _load_bytes(params))


def _fetch(sector: int, asked: Mapping[int, range]) -> Fetch:
    start, stop = sector * SECTOR_BYTES, (sector + 1) * SECTOR_BYTES
    lanes = tuple(lane for lane, span in asked.items() if span.start < stop and start < span.stop)
    used = tuple(any(byte in asked[lane] for lane in lanes) for byte in range(start, stop))
    return Fetch(
        sector=sector, line=start // LINE_BYTES, address=start, lanes=lanes, used=used, useful_bytes=sum(used)
    )


def _requesting(result: Result, asked: Mapping[int, range]) -> Iterator[State]:
    touched: set[int] = set()
    distinct: set[int] = set()
    for count, request in enumerate(result.requests, 1):
        touched.update(request.sectors)
        distinct.update(asked[request.lane])
        yield State(
            phase="request",
            lane=request.lane,
            requests=count,
            touched=tuple(sorted(touched)),
            sectors=len(touched),
            lines=len({result.fetches[place].line for place in touched}),
            asked_bytes=len(distinct),
        )


def _fetching(result: Result, requested: State) -> Iterator[State]:
    useful = 0
    for place, fetch in enumerate(result.fetches):
        useful += fetch.useful_bytes
        fetched = (place + 1) * SECTOR_BYTES
        yield State(
            phase="fetch",
            fetch=place,
            requests=requested.requests,
            touched=requested.touched,
            sectors=requested.sectors,
            lines=requested.lines,
            asked_bytes=requested.asked_bytes,
            fetches=place + 1,
            fetched_bytes=fetched,
            useful_bytes=useful,
            wasted_bytes=fetched - useful,
            efficiency=useful / fetched,
        )
