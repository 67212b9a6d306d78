"""Speculative decoding: how many tokens one step yields, when it checks a small model's guesses."""

from itertools import accumulate

from pydantic import Field

from model.gpu import Gpu
from model.quantity import Count, Real
from model.topic import Frozen, Trace


class Params(Frozen):
    guesses: Count = Field(4, ge=1, le=64, description="Tokens that the small model guesses for each step")
    acceptance: Real = Field(
        0.7, ge=0, le=1, description="Chance that a guess is kept, if all those before it were"
    )


class Result(Frozen):
    chances: tuple[float, ...]  # of the large model's own token, which is certain, and then of each guess
    tokens_per_step: float  # on average


class State(Frozen):
    """The chances are added one by one."""

    counted: int
    tokens: float


Run = Trace[Params, Result, State]


def run(gpu: Gpu, params: Params) -> Run:
    chances = tuple(params.acceptance**place for place in range(params.guesses + 1))
    totals = accumulate(chances, initial=0.0)
    states = tuple(State(counted=counted, tokens=tokens) for counted, tokens in enumerate(totals))
    return Trace(params, Result(chances=chances, tokens_per_step=states[-1].tokens), states)
