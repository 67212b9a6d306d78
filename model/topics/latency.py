"""One scheduler hiding the wait for memory by issuing from other warps, cycle by cycle."""

from collections import deque
from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from model.gpu import Gpu
from model.mechanics.in_flight import InFlight, in_flight
from model.mechanics.levels import FP32_BYTES
from model.mechanics.uneven import ceil_div
from model.quantity import Count
from model.topic import Frozen, Trace

Status = Literal["load", "compute", "ready", "waiting"]

USUAL_CYCLES_SHOWN = 96
MOST_CYCLES_SHOWN = 300


class Params(Frozen):
    warps: Count = Field(4, ge=1, le=64, description="Warps resident on the one scheduler")
    latency: Count = Field(24, ge=0, le=100_000, description="Cycles that a warp waits after its last load")
    compute: Count = Field(3, ge=0, le=100_000, description="Arithmetic instructions for each load")
    ilp: Count = Field(1, ge=1, le=64, description="Independent loads that a warp issues before it waits")


class Stream(Frozen):
    """The same warps on every scheduler, each always with `ilp` loads, of a float a lane, in flight.

    `loads_needed` on each of the GPU's `schedulers` fill main memory's pipe. `share` is of its
    bandwidth, at best.
    """

    in_flight: InFlight
    schedulers: int
    load_bytes: int
    loads_needed: float
    share: float


class Result(Frozen):
    """The steady state. `idle_share` is of cycles and `empty_share` of warp slots: they are not the same.

    `work` is the instructions of one warp's loop and `period` the cycles between its turns. `idle_by_warps`
    starts at one warp. `fits` is false for more warps than the scheduler has slots. The states follow the
    loop `shown`, which is a shorter one when `shrunk`. `warps_needed` keep the scheduler busy if memory
    delivers all that they ask for; `stream` is what it can deliver, where the GPU has a known bandwidth.
    """

    idle_share: float
    busy_share: float
    empty_share: float
    occupancy: float
    work: int
    period: int
    warps_needed: int
    warps_waiting: float
    loads_per_cycle: float
    idle_by_warps: tuple[float, ...]
    slots: int
    fits: bool
    schedulers: int
    warps_per_sm: int
    gpu_slots: int
    gpu_warps: int
    shrunk: bool
    shown: Params
    stream: Stream | None


class State(Frozen):
    """What each warp did in the last of `cycles` cycles. `issuer` is None when no warp was ready.

    `wait_left` is the cycles that each warp must still wait after this one.
    """

    cycles: int
    issuer: int | None
    statuses: tuple[Status, ...]
    wait_left: tuple[int, ...]
    issued: int
    idle: int
    idle_share: float


Run = Trace[Params, Result, State]


def run(gpu: Gpu, params: Params) -> Run:
    slots = gpu.warps_per_sm // gpu.partitions
    gpu_warps, gpu_slots = params.warps * gpu.partitions * gpu.sms, gpu.sms * gpu.warps_per_sm
    empty = max(0, 1 - gpu_warps / gpu_slots)
    work, period, shown = _work(params), _period(params), _shrink(params)
    result = Result(
        idle_share=_idle_share(params, params.warps),
        busy_share=params.warps * work / period,
        empty_share=empty,
        occupancy=1 - empty,
        work=work,
        period=period,
        warps_needed=ceil_div(work + params.latency, work),
        # Little's law: the rate at which warps begin to wait, times the wait.
        warps_waiting=params.warps / period * params.latency,
        loads_per_cycle=params.warps * params.ilp / period,
        idle_by_warps=tuple(_idle_share(params, warps + 1) for warps in range(max(slots, params.warps))),
        slots=slots,
        fits=params.warps <= slots,
        schedulers=gpu.partitions,
        warps_per_sm=params.warps * gpu.partitions,
        gpu_slots=gpu_slots,
        gpu_warps=gpu_warps,
        shrunk=shown != params,
        shown=shown,
        stream=_stream(gpu, params) if gpu.has("memory_bandwidth") else None,
    )
    return Trace(params, result, tuple(_states(shown)))


def _stream(gpu: Gpu, loop: Params) -> Stream:
    flight, schedulers, load_bytes = in_flight(gpu), gpu.sms * gpu.partitions, gpu.warp_size * FP32_BYTES
    return Stream(
        in_flight=flight,
        schedulers=schedulers,
        load_bytes=load_bytes,
        loads_needed=flight.warps_per_scheduler,
        share=flight.share(schedulers * loop.warps * loop.ilp * load_bytes),
    )


def _work(loop: Params) -> int:
    return loop.ilp * (1 + loop.compute)


def _period(loop: Params) -> int:
    return max(loop.warps * _work(loop), _work(loop) + loop.latency)


def _idle_share(loop: Params, warps: int) -> float:
    cycles = _work(loop) + loop.latency
    return max(0, cycles - warps * _work(loop)) / cycles


def _shrink(loop: Params) -> Params:
    """The same warps in a loop short enough to draw, with about the same ratio of waiting to work."""
    if _period(loop) <= MOST_CYCLES_SHOWN:
        return loop
    room = _work(loop) * MOST_CYCLES_SHOWN // _period(loop)
    fewest_per_load = 2 if loop.compute else 1
    ilp = max(1, min(loop.ilp, room // fewest_per_load))
    per_load = max(fewest_per_load, room // ilp) if loop.compute else 1
    work = ilp * per_load
    latency = min(ceil_div(loop.latency * work, _work(loop)), MOST_CYCLES_SHOWN - work)
    return Params(warps=loop.warps, latency=latency, compute=per_load - 1, ilp=ilp)


def _states(loop: Params) -> Iterator[State]:
    """Whole periods of the steady state. A warp issues until it must wait; then the longest ready does."""
    work, period = _work(loop), _period(loop)
    # Opening on the first warp's loads, with the others about to compute, leaves no start-up to wait out.
    left = [loop.ilp] + [work] * (loop.warps - 1)
    waits = [0] * loop.warps
    queue = deque(range(loop.warps))
    issued = 0
    statuses: list[Status] = ["ready"] * loop.warps
    yield _state(0, None, statuses, waits, issued)
    for cycle in range(period * max(1, USUAL_CYCLES_SHOWN // period)):
        issuer = queue[0] if waits[queue[0]] == 0 else None
        statuses = ["waiting" if wait else "ready" for wait in waits]
        waits = [max(0, wait - 1) for wait in waits]
        if issuer is not None:
            statuses[issuer] = "load" if left[issuer] <= loop.ilp else "compute"
            issued += 1
            left[issuer] -= 1
            if left[issuer] == 0:
                left[issuer], waits[issuer] = work, loop.latency
                queue.rotate(-1)
        yield _state(cycle + 1, issuer, statuses, waits, issued)


def _state(cycles: int, issuer: int | None, statuses: list[Status], waits: list[int], issued: int) -> State:
    return State(
        cycles=cycles,
        issuer=issuer,
        statuses=tuple(statuses),
        wait_left=tuple(waits),
        issued=issued,
        idle=cycles - issued,
        idle_share=(cycles - issued) / cycles if cycles else 0,
    )
