"""A producer fills a ring of stages while MMAs consume them and epilogues drain the accumulators."""

import math
from decimal import Decimal
from typing import Literal, NamedTuple

from pydantic import Field

from model.gpu import Gpu
from model.mechanics.schedule import (
    LONGEST_DURATION,
    SHORTEST_DURATION,
    ZERO,
    Instant,
    Span,
    Stall,
    Times,
    elapsed,
    exact,
    finished,
    instants,
)
from model.mechanics.warps import WARPGROUP_WARPS
from model.quantity import Count, Real
from model.topic import Frozen, Trace

TILE_M, TILE_N, TILE_K = 128, 256, 64
STAGE_BYTES = (TILE_M + TILE_N) * TILE_K * 2  # BF16 slices of A and B
ACCUMULATOR_BYTES = TILE_M * TILE_N * 4  # FP32
COPY_BYTES = 16  # the most that one thread's `cp.async` moves
TMA_COPIES = 2  # a stage's slice of A, and its slice of B
MOST_STEPS_SHOWN = 48
MOST_KSTEPS_WHEN_SHRUNK = 12


class Params(Frozen):
    tiles: Count = Field(3, ge=1, le=128, description="output tiles that one SM computes")
    ksteps: Count = Field(6, ge=1, le=256, description="loads and MMAs for each tile")
    stages: Count = Field(4, ge=1, le=16, description="stages in the shared-memory ring")
    accumulators: Count = Field(2, ge=1, le=8, description="tiles of results that can be held at once")
    load: Real = Field(12, ge=SHORTEST_DURATION, le=LONGEST_DURATION, description="time for a load to land")
    issue: Real = Field(2, ge=0, le=LONGEST_DURATION, description="least time between the starts of loads")
    mma: Real = Field(4, ge=SHORTEST_DURATION, le=LONGEST_DURATION, description="time of one k-step's MMA")
    epilogue: Real = Field(8, ge=0, le=LONGEST_DURATION, description="time to drain an accumulator")


class Result(Frozen):
    """Times have no unit. `spans`, `stalls` and the states cover `shown_tiles` × `shown_ksteps`."""

    total: float
    busy: float  # share of `total` in which an MMA runs
    mma_time: float
    steps: int
    stages_needed: int  # the fewest with which more stages would not help
    tile_m: int
    tile_n: int
    tile_k: int
    stage_bytes: int
    step_flops: int  # of multiplying one stage
    copy_bytes: int
    thread_copies: int  # to fill a stage without the TMA
    tma_copies: int
    warpgroup_warps: int
    ring_bytes: int
    stages_that_fit: int  # in one block's shared memory
    fits: bool
    accumulator_bytes: int
    accumulator_home: Literal["registers", "Tensor Memory"]
    accumulators_in_tensor_memory: int
    shrunk: bool
    shown_tiles: int
    shown_ksteps: int
    shown_total: float
    spans: tuple[Span, ...]  # lanes `load` and `mma` use a stage's slot, `epilogue` an accumulator's
    stalls: tuple[Stall, ...]


class Stage(Frozen):
    status: Literal["empty", "loading", "full", "reading"] = "empty"
    tile: int | None = None
    step: int | None = None


class Accumulator(Frozen):
    status: Literal["empty", "filling", "full", "draining"] = "empty"
    tile: int | None = None
    steps: int = 0  # k-steps added so far


class State(Frozen):
    time: float = 0
    running: tuple[int, ...] = ()  # indices into the result's spans
    stalled: tuple[int, ...] = ()  # indices into the result's stalls
    stages: tuple[Stage, ...]
    accumulators: tuple[Accumulator, ...]
    producer_stage: int = 0  # where the next load goes
    consumer_stage: int = 0  # what the MMA reads, or waits for
    issued: int = 0
    in_flight: int = 0
    multiplied: int = 0
    tiles_done: int = 0
    busy_time: float = 0
    stalled_time: float = 0


class _Schedule(NamedTuple):
    loads: list[Times]
    mmas: list[Times]
    epilogues: list[Times]

    @property
    def total(self) -> Decimal:
        return self.epilogues[-1][1]


Run = Trace[Params, Result, State]


def run(gpu: Gpu, params: Params) -> Run:
    shown = _shown_case(params)
    schedule = _schedule(shown)
    total = _schedule(params).total
    mma_time = exact(params.mma) * params.tiles * params.ksteps
    stage_lifetime = exact(params.load) + exact(params.mma)
    tensor_memory = gpu.tensor_memory if gpu.has("tensor_memory") else 0
    result = Result(
        total=float(total),
        busy=float(mma_time / total),
        mma_time=float(mma_time),
        steps=params.tiles * params.ksteps,
        stages_needed=math.ceil(stage_lifetime / exact(max(params.mma, params.issue))),
        tile_m=TILE_M,
        tile_n=TILE_N,
        tile_k=TILE_K,
        stage_bytes=STAGE_BYTES,
        step_flops=2 * TILE_M * TILE_N * TILE_K,
        copy_bytes=COPY_BYTES,
        thread_copies=STAGE_BYTES // COPY_BYTES,
        tma_copies=TMA_COPIES,
        warpgroup_warps=WARPGROUP_WARPS,
        ring_bytes=params.stages * STAGE_BYTES,
        stages_that_fit=gpu.smem_per_block // STAGE_BYTES,
        fits=params.stages * STAGE_BYTES <= gpu.smem_per_block,
        accumulator_bytes=ACCUMULATOR_BYTES,
        accumulator_home="Tensor Memory" if tensor_memory else "registers",
        accumulators_in_tensor_memory=tensor_memory // ACCUMULATOR_BYTES,
        shrunk=shown != params,
        shown_tiles=shown.tiles,
        shown_ksteps=shown.ksteps,
        shown_total=float(schedule.total),
        spans=_spans(shown, schedule),
        stalls=_stalls(shown, schedule),
    )
    before = State(stages=(Stage(),) * params.stages, accumulators=(Accumulator(),) * params.accumulators)
    states = (_state(shown, result, now) for now in instants(result.spans, result.stalls))
    return Trace(params, result, (before, *states))


def _shown_case(params: Params) -> Params:
    if params.tiles * params.ksteps <= MOST_STEPS_SHOWN:
        return params
    ksteps = min(params.ksteps, MOST_KSTEPS_WHEN_SHRUNK)
    return params.model_copy(
        update={"ksteps": ksteps, "tiles": min(params.tiles, MOST_STEPS_SHOWN // ksteps)}
    )


def _schedule(params: Params) -> _Schedule:
    load, issue, mma, epilogue = map(exact, (params.load, params.issue, params.mma, params.epilogue))
    loads, mmas, epilogues = schedule = _Schedule([], [], [])
    stages = params.stages
    next_issue = mma_free = drained = ZERO
    for tile in range(params.tiles):
        if tile >= params.accumulators:
            mma_free = max(mma_free, epilogues[-params.accumulators][1])
        for _ in range(params.ksteps):
            issued = max(next_issue, mmas[-stages][1]) if len(mmas) >= stages else next_issue
            next_issue, landed = issued + issue, issued + load
            start = max(landed, mma_free)
            mma_free = start + mma
            loads.append((issued, landed))
            mmas.append((start, mma_free))
        start = max(mma_free, drained)
        drained = start + epilogue
        epilogues.append((start, drained))
    return schedule


def _spans(params: Params, schedule: _Schedule) -> tuple[Span, ...]:
    """In the order in which each stage and each accumulator sees them."""
    spans = []
    for index, (load, mma) in enumerate(zip(schedule.loads, schedule.mmas, strict=True)):
        tile, step = divmod(index, params.ksteps)
        work = [("load", index % params.stages, load), ("mma", index % params.stages, mma)]
        if step == params.ksteps - 1:
            work.append(("epilogue", tile % params.accumulators, schedule.epilogues[tile]))
        spans += [
            Span(lane=lane, tile=tile, step=step, slot=slot, start=float(start), end=float(end))
            for lane, slot, (start, end) in work
        ]
    return tuple(spans)


def _stalls(params: Params, schedule: _Schedule) -> tuple[Stall, ...]:
    gaps = []
    next_issue = mma_free = 0.0
    for index, (load, mma) in enumerate(zip(schedule.loads, schedule.mmas, strict=True)):
        tile = index // params.ksteps
        issued, landed, start, end = map(float, (*load, *mma))
        gaps += [
            Stall(lane="load", tile=tile, start=next_issue, end=issued, cause="stage"),
            Stall(lane="mma", tile=tile, start=mma_free, end=landed, cause="load"),
            Stall(lane="mma", tile=tile, start=max(mma_free, landed), end=start, cause="accumulator"),
        ]
        next_issue, mma_free = float(load[0] + exact(params.issue)), end
    return tuple(gap for gap in gaps if gap.start < gap.end)


def _state(params: Params, result: Result, now: Instant) -> State:
    started = [span for span in result.spans if span.start <= now.time]
    on_stage = {span.slot: span for span in started if span.lane != "epilogue"}
    on_accumulator = {span.tile % params.accumulators: span for span in started if span.lane != "load"}
    issued = sum(span.lane == "load" for span in started)
    multiplied = finished(started, "mma", now.time)
    return State(
        time=now.time,
        running=now.running,
        stalled=now.stalled,
        stages=tuple(_stage(on_stage.get(slot), now.time) for slot in range(params.stages)),
        accumulators=tuple(
            _accumulator(on_accumulator.get(slot), now.time, params.ksteps)
            for slot in range(params.accumulators)
        ),
        producer_stage=issued % params.stages,
        consumer_stage=multiplied % params.stages,
        issued=issued,
        in_flight=issued - finished(started, "load", now.time),
        multiplied=multiplied,
        tiles_done=finished(started, "epilogue", now.time),
        busy_time=elapsed(started, "mma", now.time),
        stalled_time=elapsed(result.stalls, "mma", now.time),
    )


def _stage(latest: Span | None, time: float) -> Stage:
    if latest is None:
        return Stage()
    if latest.lane == "load":
        return Stage(status="loading" if time < latest.end else "full", tile=latest.tile, step=latest.step)
    return Stage(status="reading", tile=latest.tile, step=latest.step) if time < latest.end else Stage()


def _accumulator(latest: Span | None, time: float, ksteps: int) -> Accumulator:
    if latest is None:
        return Accumulator()
    if latest.lane == "mma":
        steps = latest.step + (latest.end <= time)
        return Accumulator(status="full" if steps == ksteps else "filling", tile=latest.tile, steps=steps)
    return (
        Accumulator(status="draining", tile=latest.tile, steps=ksteps) if time < latest.end else Accumulator()
    )
