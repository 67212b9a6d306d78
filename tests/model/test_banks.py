from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.errors import InputError
from model.hardware.measurements import measurements
from tests.model.runs import run

MEASURED = measurements()["banks"].rows
PASSES = {
    "tx": (1, 2, 4),
    "tx/2": (1, 1, 2),
    "tx/32": (1, 1, 2),
    "(tx%2)*32 + tx/2": (2, 4, 8),
    "(tx%4)*32 + tx/4": (4, 8, 16),
    "(tx%8)*32 + tx/8": (8, 16, 32),
    "(tx%16)*32 + tx/16": (16, 32, 32),
}


@pytest.mark.parametrize("index", PASSES)
def test_the_measured_cases(index):
    assert (
        tuple(run("banks", index=index, elem_bytes=size).result.passes for size in (4, 8, 16))
        == PASSES[index]
    )


def test_measured_time_follows_the_passes():
    results = [(run("banks", **row.settings).result, row.value) for row in MEASURED.values()]
    conflicted = [time / result.passes for result, time in results if result.degree > 1]
    assert (len(results), len(conflicted)) == (21, 12)
    assert max(conflicted) / min(conflicted) < 1.004
    assert all(1 <= time / result.passes / min(conflicted) < 1.37 for result, time in results)


@pytest.mark.parametrize(
    ("typed", "passes"),
    [
        ({}, 32),
        ({"line": 31}, 32),
        ({"pad": 1}, 1),
        ({"pad": 2}, 2),
        ({"swizzle": True, "line": 5}, 1),
        ({"pattern": "row", "line": 3, "swizzle": True}, 1),
        ({"pattern": "broadcast"}, 1),
        ({"pattern": "stride", "stride": 2}, 2),
        ({"stride": 0}, 1),
        ({"stride": 33}, 1),
        ({"index": "lane * 32", "pad": 1}, 1),
        ({"index": 7}, 1),
        ({"elem_bytes": 1}, 8),
        ({"elem_bytes": 2}, 16),
        ({"active": "lane < 5"}, 5),
        ({"active": "0"}, 0),
        ({"index": "lane - 1", "active": "lane > 0"}, 1),
        ({"index": "tx / 2", "elem_bytes": 8, "access": "store"}, 2),
        ({"index": "tx / 4 * 2 + tx % 2", "elem_bytes": 8}, 1),
        ({"index": "tx < 16 ? tx / 2 : tx / 4 * 2 + tx % 2", "elem_bytes": 8}, 2),
        ({"index": "tx / 2", "elem_bytes": 16, "active": "tx % 2 == 0"}, 2),
        ({"index": "tx", "elem_bytes": 16, "active": "tx >= 24"}, 1),
    ],
)
def test_worked_examples(typed, passes):
    assert run("banks", **typed).result.passes == passes


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"index": "lane - 1"}, "-1 at lane 0"),
        ({"index": "lane", "pattern": "row"}, "not both"),
        ({"pattern": "row", "stride": 2}, "stride applies"),
        ({"index": "lane", "line": 2}, "line applies"),
        ({"elem_bytes": 12}, "elem_bytes"),
    ],
)
def test_refusals(typed, reason):
    with pytest.raises(InputError, match=reason):
        run("banks", **typed)


accesses = st.fixed_dictionaries(
    {
        "index": st.builds(
            "lane % {} * {} + lane / {}".format, st.integers(1, 32), st.integers(0, 70), st.integers(1, 32)
        ),
        "active": st.just("1") | st.integers(0, 2**32 - 1).map("{} >> lane & 1".format),
        "elem_bytes": st.sampled_from([1, 2, 4, 8, 16]),
        "access": st.sampled_from(["load", "store"]),
        "pad": st.integers(0, 4),
        "swizzle": st.booleans(),
    }
)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(accesses)
def test_states_replay_to_the_result(typed):
    trace = run("banks", **typed)
    result, last = trace.result, trace.states[-1]
    requests = {request.lane: request for request in result.requests}
    assert len(trace.states) == 1 + len(requests) + result.passes
    assert last.passes == last.needed == result.passes
    assert last.served == last.requested == tuple(requests) and not any(last.queues)
    assert result.ideal_passes <= result.passes <= result.degree * result.phases <= 32
    for before, state in pairwise(trace.states):
        assert before.passes <= state.passes <= state.needed and before.needed <= state.needed
        if state.kind == "request":
            asked = requests[state.lane]
            places = zip(asked.banks, asked.levels, strict=True)
            assert tuple(state.queues[bank][level] for bank, level in places) == asked.words
            continue
        assert state.busy == tuple(bank for bank, queue in enumerate(before.queues) if queue)
        assert state.queues == tuple(queue[1:] for queue in before.queues)
        waiting = {word for queue in state.queues for word in queue}
        for lane in set(state.requested) - set(before.served):
            done = not waiting & set(requests[lane].words)
            assert done == (lane in state.served) == (requests[lane].served_in == state.passes)
