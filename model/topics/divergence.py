"""A warp at a branch: it issues every path that any lane takes, with the other lanes masked off."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Literal

from pydantic import Field

from model.errors import InputError
from model.gpu import Gpu
from model.mechanics.uneven import ceil_div, cut
from model.mechanics.warps import Place, Warp, WarpParams
from model.quantity import Count
from model.reading.expression import Expression
from model.topic import Frozen, Trace

Part = Literal["before", "then", "otherwise", "after"]

DATA_LIMIT = 100
LONGEST_PATH = 1_000_000
MOST_STATES = 100
MOST_WARPS_NAMED = 4


class Params(WarpParams):
    condition: str = Field(
        "lane < 8",
        coerce_numbers_to_str=True,
        description=f"The test, in C, over the thread, block and data (seeded, 0 to {DATA_LIMIT - 1})",
    )
    then: Count = Field(3, ge=0, le=LONGEST_PATH, description="Instructions where the condition holds")
    otherwise: Count = Field(2, ge=0, le=LONGEST_PATH, description="Instructions where it does not")
    common: Count = Field(4, ge=0, le=LONGEST_PATH, description="Instructions outside both paths")
    block: Count = Field(0, ge=0, le=2**31 - 1, description="The index of the warp's block")
    seed: Count = Field(0, ge=0, le=2**32 - 1, description="Seed of the lanes' data")


class Section(Frozen):
    """A run of instructions under one mask. With no active lane it is skipped, and none is issued."""

    part: Part
    instructions: int
    issued: int
    mask: tuple[bool, ...]
    active: int


class SplitWarp(Frozen):
    warp: int
    then_lanes: int


class Result(Frozen):
    """A slot is one lane in one issued instruction. `slowdown` is against the warp's longest single path.

    If the condition names the thread, this is of one warp (`place.matters`), and `split_warps` lists the
    others, of this block or else the largest, whose lanes disagree.
    """

    issued: int
    efficiency: float
    diverged: bool
    slowdown: float
    lanes: int
    then_lanes: int
    otherwise_lanes: int
    slots: int
    active_slots: int
    wasted_slots: int
    data: tuple[int, ...]
    sections: tuple[Section, ...]
    instructions_per_state: int
    split_warps: tuple[SplitWarp, ...]
    place: Place


class State(Frozen):
    """The warp after instruction `step`, from 0, of a `part`. The counters are running totals."""

    part: Part | None = None
    step: int | None = None
    mask: tuple[bool, ...]
    active: int
    issued: int = 0
    active_slots: int = 0
    wasted_slots: int = 0
    efficiency: float = 1


Run = Trace[Params, Result, State]


def run(gpu: Gpu, params: Params) -> Run:
    lanes, random = gpu.warp_size, Random(params.seed)
    data = tuple(random.randrange(DATA_LIMIT) for _ in range(lanes))
    if params.block and params.block_idx:
        raise InputError("give block or block_idx, not both")
    warp = Warp(params, params.block)
    condition, block = warp.expression(params.condition, "block", "data"), warp.place().block_idx[0]
    taken = [
        condition.evaluate(each | {"block": block, "data": data[each["lane"]]}) != 0 for each in warp.lanes()
    ]
    unused = [False] * (lanes - len(taken))
    then = _section("then", params.then, taken + unused)
    otherwise = _section("otherwise", params.otherwise, [not lane for lane in taken] + unused)
    before = _section("before", ceil_div(params.common, 2), [True] * len(taken) + unused)
    after = _section("after", params.common // 2, [True] * len(taken) + unused)
    sections = (before, then, otherwise, after)
    issued = sum(section.issued for section in sections)
    active_slots = sum(section.issued * section.active for section in sections)
    result = Result(
        issued=issued,
        efficiency=active_slots / (lanes * issued) if issued else 1,
        diverged=then.active > 0 and otherwise.active > 0,
        slowdown=issued / (params.common + max(then.issued, otherwise.issued)) if issued else 1,
        lanes=lanes,
        then_lanes=then.active,
        otherwise_lanes=otherwise.active,
        slots=lanes * issued,
        active_slots=active_slots,
        wasted_slots=lanes * issued - active_slots,
        data=data,
        sections=sections,
        instructions_per_state=max(1, ceil_div(issued, MOST_STATES)),
        split_warps=tuple(_split_warps(condition, warp, block, random)),
        place=warp.place(),
    )
    return Trace(params, result, tuple(_states(result)), _notes(warp, result))


def _split_warps(condition: Expression, warp: Warp, block: int, random: Random) -> Iterator[SplitWarp]:
    place = warp.place()
    with suppress(InputError):  # such as a shift that is valid only in a smaller block
        for other in (other for other in range(warp.warps * place.matters) if other != place.warp):
            lanes = [
                each | {"block": block, "data": random.randrange(DATA_LIMIT)} for each in warp.lanes(other)
            ]
            taken = sum(condition.evaluate(each) != 0 for each in lanes)
            if 0 < taken < len(lanes):
                yield SplitWarp(warp=other, then_lanes=taken)


def _notes(warp: Warp, result: Result) -> list[str]:
    split = [f"{each.then_lanes} lanes of warp {each.warp}" for each in result.split_warps[:MOST_WARPS_NAMED]]
    more = ", …" * (len(result.split_warps) > MOST_WARPS_NAMED)
    notes = list(warp.notes())
    if split:
        where = "in this block" if result.place.block_dim else "in a larger block"
        notes[0] += f"; {where}, it holds for only {', '.join(split)}{more}"
    return notes


def _section(part: Part, instructions: int, mask: list[bool]) -> Section:
    issued = instructions if any(mask) else 0
    return Section(part=part, instructions=instructions, issued=issued, mask=tuple(mask), active=sum(mask))


def _states(result: Result) -> Iterator[State]:
    yield State(mask=result.sections[0].mask, active=result.sections[0].active)
    issued = active_slots = 0
    for section in result.sections:
        for steps in cut(section.issued, result.instructions_per_state):
            issued += len(steps)
            active_slots += len(steps) * section.active
            yield State(
                part=section.part,
                step=steps[-1],
                mask=section.mask,
                active=section.active,
                issued=issued,
                active_slots=active_slots,
                wasted_slots=result.lanes * issued - active_slots,
                efficiency=active_slots / (result.lanes * issued),
            )
