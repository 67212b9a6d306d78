"""One block sums its values with three kinds of tree in shared memory, or with warp shuffles."""

import math
import random
import statistics
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from typing import Literal, NamedTuple

from pydantic import Field

from model.gpu import Gpu
from model.mechanics.bank_passes import depth, queues
from model.mechanics.uneven import ceil_div
from model.mechanics.warps import LANES
from model.quantity import Count
from model.topic import Frozen, Trace

LARGEST_VALUE = 9

Kind = Literal["divergent", "strided", "sequential", "shuffle"]
Operation = Literal["shared", "shuffle", "publish", "collect"]
Instruction = Literal["read", "write", "shuffle"]

SHARED_ADD: tuple[Instruction, ...] = ("read", "read", "write")
ACCESSES_PER_ADD = len(SHARED_ADD)


class Params(Frozen):
    kind: Kind = Field("divergent", description="how threads are paired with values")
    n: Count = Field(64, ge=2, le=1024, description="values, one for each thread of the block")
    seed: Count = Field(0, ge=0, le=2**32, description="seed of the values")


class Add(Frozen):
    """values[target] += values[source]"""

    thread: int
    source: int
    target: int
    sum: int


class Move(Frozen):
    """A warp's sum goes from thread `source`, through word `target` of shared memory, to thread `target`."""

    source: int
    target: int
    value: int


class Result(Frozen):
    """The counts leave out the first store of the values to shared memory and its barrier."""

    values: tuple[int, ...]
    total: int
    running_totals: tuple[int, ...]  # of one thread that adds the values in order
    warps: int
    warp_size: int
    steps: int  # that add
    adds: int
    accesses_per_add: int  # in a tree
    shared_accesses: int
    barriers: int
    shuffles: int  # steps that use one
    conflict_degree: int  # the worst of any step
    divergent_warps: int  # summed over the steps
    active_warps: int  # summed over the steps
    warp_instructions: int  # that move values: reads and writes of shared memory, and shuffles
    shares: tuple[float, ...]  # the softmax of the values
    mean: float
    normalised: tuple[float, ...]  # their LayerNorm, before its learned scale and shift


class State(Frozen):
    """After one step. Warps `publish` their sums to shared memory, and the first warp `collect`s them."""

    operation: Literal["start"] | Operation = "start"
    step: int = 0
    stride: int = 0
    values: tuple[int, ...]
    live: tuple[int, ...]  # the values that are still parts of the total
    adds: tuple[Add, ...] = ()
    moves: tuple[Move, ...] = ()
    active_warps: tuple[int, ...] = ()
    divergent_warps: tuple[int, ...] = ()  # some of their threads add and others do not
    conflict_degree: int = 0  # 0 when the step does not touch shared memory
    queues: tuple[tuple[int, ...], ...] = ()  # for each bank, the words that the first warp adds to
    words_apart: int = 0  # the words that neighbouring lanes add to, if the step has two such lanes
    instructions: tuple[Instruction, ...] = ()  # that move values, once for each warp that issues them
    barrier: bool = False  # one follows this step
    total_adds: int = 0
    total_divergent: int = 0
    worst_conflict: int = 0
    shared_accesses: int = 0
    barriers: int = 0


class _Round(NamedTuple):
    operation: Operation
    stride: int
    targets: dict[int, int]  # of each thread that adds


Run = Trace[Params, Result, State]


def run(gpu: Gpu, params: Params) -> Run:
    generator = random.Random(params.seed)
    values = tuple(1 + int(LARGEST_VALUE * generator.random()) for _ in range(params.n))
    states = [State(values=values, live=tuple(range(params.n)))]
    for step in _steps(params.kind, params.n):
        states.append(_add(states[-1], step) if step.targets else _exchange(states[-1], step.operation))
    last, mean, spread = states[-1], statistics.fmean(values), statistics.pstdev(values)
    exponentials = sum(map(math.exp, values))
    result = Result(
        values=values,
        total=last.values[0],
        running_totals=tuple(accumulate(values)),
        warps=ceil_div(params.n, LANES),
        warp_size=LANES,
        steps=last.step,
        adds=last.total_adds,
        accesses_per_add=ACCESSES_PER_ADD,
        shared_accesses=last.shared_accesses,
        barriers=last.barriers,
        shuffles=sum(state.operation == "shuffle" for state in states),
        conflict_degree=last.worst_conflict,
        divergent_warps=last.total_divergent,
        active_warps=sum(len(state.active_warps) for state in states),
        warp_instructions=sum(len(state.instructions) for state in states),
        shares=tuple(math.exp(value) / exponentials for value in values),
        mean=mean,
        normalised=tuple((value - mean) / (spread or 1) for value in values),
    )
    return Trace(params, result, tuple(states))


def _steps(kind: Kind, n: int) -> Iterator[_Round]:
    if kind == "shuffle":
        yield from _halving("shuffle", n, LANES)
        if n > LANES:
            yield _Round("publish", 0, {})
            yield _Round("collect", 0, {})
            yield from _halving("shuffle", ceil_div(n, LANES), LANES)
    elif kind == "sequential":
        yield from _halving("shared", n, n)
    else:
        for stride in _strides(n):
            targets = range(0, n - stride, 2 * stride)
            threads = targets if kind == "divergent" else range(len(targets))
            yield _Round("shared", stride, dict(zip(threads, targets, strict=True)))


def _strides(n: int) -> list[int]:
    return [2**power for power in range((n - 1).bit_length())]


def _halving(operation: Operation, n: int, group: int) -> Iterator[_Round]:
    """Fold the upper half of each group of values onto its lower half, until one value is left."""
    for stride in reversed(_strides(min(n, group))):
        yield _Round(
            operation, stride, {index: index for index in range(n - stride) if index % group < stride}
        )


def _add(before: State, step: _Round) -> State:
    values = list(before.values)
    adds = []
    by_warp: dict[int, list[int]] = defaultdict(list)
    for thread, target in step.targets.items():
        values[target] += values[target + step.stride]
        adds.append(Add(thread=thread, source=target + step.stride, target=target, sum=values[target]))
        by_warp[thread // LANES].append(target)
    spent = {add.source for add in adds}
    shared = step.operation == "shared"
    # Every lane takes part in a shuffle, so its warp does not diverge; only the adds that count are listed.
    in_shared = by_warp if shared else {}
    divergent = tuple(
        warp for warp, targets in in_shared.items() if len(targets) < min(LANES, len(values) - warp * LANES)
    )
    degree = max(map(_degree, in_shared.values()), default=0)
    shuffling = {index // LANES for index in before.live}
    return State(
        operation=step.operation,
        step=before.step + 1,
        stride=step.stride,
        values=tuple(values),
        live=tuple(index for index in before.live if index not in spent),
        adds=tuple(adds),
        active_warps=tuple(by_warp),
        divergent_warps=divergent,
        conflict_degree=degree,
        queues=queues(by_warp[0]) if shared else (),
        words_apart=adds[1].target if shared and len(adds) > 1 and adds[1].thread == 1 else 0,
        instructions=SHARED_ADD * len(by_warp) if shared else ("shuffle",) * len(shuffling),
        barrier=shared,
        total_adds=before.total_adds + len(adds),
        total_divergent=before.total_divergent + len(divergent),
        worst_conflict=max(before.worst_conflict, degree),
        shared_accesses=before.shared_accesses + (ACCESSES_PER_ADD * len(adds) if shared else 0),
        barriers=before.barriers + shared,
    )


def _exchange(before: State, operation: Operation) -> State:
    moves = tuple(
        Move(source=source, target=source // LANES, value=before.values[source]) for source in before.live
    )
    publishing = operation == "publish"
    words = [move.target for move in moves]
    collected = (*(move.value for move in moves), *before.values[len(moves) :])
    return State(
        operation=operation,
        step=before.step,
        values=before.values if publishing else collected,
        live=before.live if publishing else tuple(words),
        moves=moves,
        conflict_degree=_degree(words),
        instructions=("write",) * len(moves) if publishing else ("read",),
        barrier=publishing,
        total_adds=before.total_adds,
        total_divergent=before.total_divergent,
        worst_conflict=max(before.worst_conflict, _degree(words)),
        shared_accesses=before.shared_accesses + len(moves),
        barriers=before.barriers + publishing,
    )


def _degree(words: list[int]) -> int:
    return depth(queues(words))
