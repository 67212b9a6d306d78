"""Online softmax keeps a running maximum and rescales its running sum when the maximum rises.

Each score also has a made-up vector in the plane, which stands for attention's value.
"""

import math
import random
from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import Field

from model.gpu import Gpu
from model.mechanics.float_formats import FP32
from model.mechanics.uneven import ceil_div, cut
from model.quantity import Count, Reals
from model.topic import Frozen, Trace

SEEDED_SCORES = 16
OVERFLOW_SCORE = math.log(FP32.largest)
ORDINARY_PASSES = ("maximum", "sum", "divide")
ONLINE_PASSES = ("maximum and sum", "divide")
VECTOR_ANGLES = (130, 55, 100, 25, 70, -10, 35, -45)  # in degrees; tip to tail, these never cross

Vector = tuple[float, float]


class Params(Frozen):
    values: Reals | None = Field(
        None, min_length=1, max_length=128, description="the scores; without them, seeded ones"
    )
    seed: Count = Field(0, ge=0, le=2**32, description="seed of the scores when no values are given")
    block: Count = Field(4, ge=1, le=128, description="scores read at a time")


class Result(Frozen):
    values: tuple[float, ...]
    count: int
    blocks: int
    maximum: float
    sum: float
    rescales: int
    probabilities: tuple[float, ...]
    ordinary: tuple[float, ...]
    ordinary_sum: float
    error: float  # the largest difference between `probabilities` and `ordinary`
    ordinary_passes: int
    online_passes: int
    overflow_score: float  # above this, exp overflows FP32 unless the maximum is subtracted
    would_overflow: bool
    vectors: tuple[Vector, ...]  # one for each score
    output: Vector  # the running output over the running sum
    ordinary_output: Vector  # the vectors, blended by `ordinary`


class State(Frozen):
    """A block is read; the sum is rescaled if the maximum rose; the block's terms are added."""

    phase: Literal["start", "read", "rescale", "add", "divide"] = "start"
    block: int | None = None
    first: int = 0  # the block is values[first:seen]
    seen: int = 0
    block_maximum: float | None = None
    previous_maximum: float | None = None
    maximum: float | None = None
    factor: float = 1  # exp(previous_maximum − maximum) once this block has rescaled
    previous_sum: float = 0  # before this block
    added: float = 0
    sum: float = 0
    terms: tuple[float, ...] = ()  # the parts of `sum`: exp(value − maximum) of each value added
    probabilities: tuple[float, ...] = ()
    output: Vector = (0, 0)  # each term times its vector, summed; the last state divides it by `sum`


Run = Trace[Params, Result, State]


def run(gpu: Gpu, params: Params) -> Run:
    values = params.values or _seeded(params.seed)
    states = tuple(_online(values, params.block))
    last = states[-1]
    maximum = max(values)
    terms = [math.exp(value - maximum) for value in values]
    ordinary_sum = math.fsum(terms)
    ordinary = tuple(term / ordinary_sum for term in terms)
    vectors = tuple(map(_vector, range(len(values))))
    result = Result(
        values=values,
        count=len(values),
        blocks=ceil_div(len(values), params.block),
        maximum=maximum,
        sum=last.sum,
        rescales=sum(state.phase == "rescale" for state in states),
        probabilities=last.probabilities,
        ordinary=ordinary,
        ordinary_sum=ordinary_sum,
        error=max(abs(a - b) for a, b in zip(last.probabilities, ordinary, strict=True)),
        ordinary_passes=len(ORDINARY_PASSES),
        online_passes=len(ONLINE_PASSES),
        overflow_score=OVERFLOW_SCORE,
        would_overflow=maximum > OVERFLOW_SCORE,
        vectors=vectors,
        output=last.output,
        ordinary_output=_blended((0, 0), ordinary, 0),
    )
    return Trace(params, result, states)


def _seeded(seed: int) -> tuple[float, ...]:
    """Scores that drift upwards, so that the maximum rises more than once."""
    generator = random.Random(seed)
    return tuple(round(3 * generator.random() + index / 8, 1) for index in range(SEEDED_SCORES))


def _online(values: Sequence[float], block_size: int) -> Iterator[State]:
    state = State()
    yield state
    for block, indices in enumerate(cut(len(values), block_size)):
        scores = [values[index] for index in indices]
        old = state.maximum
        maximum = max(scores) if old is None else max(old, *scores)
        state = State(
            phase="read",
            block=block,
            first=indices.start,
            seen=indices.stop,
            block_maximum=max(scores),
            previous_maximum=old,
            maximum=old,
            previous_sum=state.sum,
            sum=state.sum,
            terms=state.terms,
            output=state.output,
        )
        yield state
        if old is not None and maximum > old:
            state = _rescale(state, maximum, math.exp(old - maximum))
            yield state
        state = _add(state, maximum, scores)
        yield state
    probabilities = tuple(math.exp(value - maximum) / state.sum for value in values)
    output = _scaled(state.output, 1 / state.sum)
    yield state.model_copy(update={"phase": "divide", "probabilities": probabilities, "output": output})


def _rescale(state: State, maximum: float, factor: float) -> State:
    terms = tuple(term * factor for term in state.terms)
    changes = {"maximum": maximum, "factor": factor, "sum": state.sum * factor, "terms": terms}
    return state.model_copy(update={"phase": "rescale", "output": _scaled(state.output, factor), **changes})


def _add(state: State, maximum: float, scores: Sequence[float]) -> State:
    terms = tuple(math.exp(score - maximum) for score in scores)
    added = math.fsum(terms)
    changes = {"maximum": maximum, "added": added, "sum": state.sum + added, "terms": state.terms + terms}
    output = _blended(state.output, terms, state.first)
    return state.model_copy(update={"phase": "add", "output": output, **changes})


def _vector(index: int) -> Vector:
    angle = math.radians(VECTOR_ANGLES[index % len(VECTOR_ANGLES)])
    return math.cos(angle), math.sin(angle)


def _scaled(vector: Vector, factor: float) -> Vector:
    return vector[0] * factor, vector[1] * factor


def _blended(start: Vector, weights: Sequence[float], first: int) -> Vector:
    """`start`, plus the vectors from `first` on, each times its weight."""
    parts = [start, *(_scaled(_vector(index), weight) for index, weight in enumerate(weights, first))]
    return math.fsum(x for x, _ in parts), math.fsum(y for _, y in parts)
