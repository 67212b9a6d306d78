import random
from itertools import takewhile

import pytest

from tests.model.runs import play


def test_it_agrees_with_guesses_made_at_random():
    chance, steps = random.Random(0), 20_000
    kept = sum(len(list(takewhile(lambda _: chance.random() < 0.7, range(4)))) for _ in range(steps))
    assert play("speculation").result.tokens_per_step == pytest.approx(1 + kept / steps, rel=0.01)


@pytest.mark.parametrize(("acceptance", "tokens"), [(0, 1), (0.5, 1.875), ("2**-1", 1.875), (1, 4)])
def test_a_step_yields_at_least_one_token_and_at_most_one_more_than_its_guesses(acceptance, tokens):
    assert play("speculation", guesses=3, acceptance=acceptance).result.tokens_per_step == tokens
