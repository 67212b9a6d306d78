import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.model.runs import any_gpu, assert_sound, run, seeded, within


def test_one_warp_loads_waits_computes_and_repeats():
    states = run("latency", warps=1, latency=3, compute=1, ilp=2).states
    loop = ["load"] * 2 + ["waiting"] * 3 + ["compute"] * 2
    assert [state.statuses[0] for state in states[1:15]] == loop * 2


def test_warps_go_from_starved_to_saturated():
    result = run("latency", warps=4, latency=24, compute=3).result
    assert result.warps_needed == 7
    assert result.idle_by_warps[:8] == pytest.approx([6 / 7, 5 / 7, 4 / 7, 3 / 7, 2 / 7, 1 / 7, 0, 0])


def test_idle_cycles_are_not_empty_slots():
    result = run("latency", warps=4, ilp=2).result
    assert (result.idle_share, result.empty_share) == (0, 0.75)


def test_about_nine_loads_a_scheduler_fill_an_a100s_memory():
    stream = run("latency", warps=8).result.stream
    assert (stream.schedulers, stream.load_bytes) == (432, 128)
    assert stream.loads_needed == pytest.approx(1555e9 * 466 / 1.41e9 / (432 * 128), rel=0.001)
    assert round(stream.share, 2) == 0.86


def test_independent_loads_stand_in_for_warps_up_to_the_bandwidth():
    def share(warps, ilp):
        return run("latency", warps=warps, ilp=ilp).result.stream.share

    assert share(2, 2) == share(4, 1) == 2 * share(2, 1)
    assert share(16, 1) == share(64, 4) == 1


def test_the_h100s_warp_slots():
    assert run("latency", "h100").result.gpu_slots == 8448


def test_more_warps_than_slots_is_flagged():
    assert [run("latency", "rtx4090", warps=warps).result.fits for warps in (12, 13)] == [True, False]


def test_a_real_latency_is_exact_in_the_result_and_shortened_in_the_states():
    trace = run("latency", warps=16, latency=466, compute=15)
    assert trace.result.shrunk
    assert trace.result.busy_share == 16 * 16 / (16 + 466)
    assert trace.states[-1].idle_share == pytest.approx(trace.result.idle_share, abs=0.02)


@seeded
@given(st.integers(1, 12), st.integers(0, 60), st.integers(0, 5), st.integers(1, 3))
def test_the_simulation_obeys_littles_law(warps, latency, compute, ilp):
    trace = run("latency", warps=warps, latency=latency, compute=compute, ilp=ilp)
    result, last = trace.result, trace.states[-1]
    assert not result.shrunk
    assert last.idle_share == pytest.approx(result.idle_share)
    loads = sum(state.statuses.count("load") for state in trace.states)
    assert loads / last.cycles == pytest.approx(result.loads_per_cycle)
    waiting = sum(state.statuses.count("waiting") for state in trace.states) + sum(last.wait_left)
    assert waiting / last.cycles == pytest.approx(result.warps_waiting)


@seeded
@given(
    any_gpu,
    within("latency", "warps", 16),
    within("latency", "latency", 600),
    within("latency", "compute", 9),
    within("latency", "ilp", 4),
)
@example("b200", 64, 100_000, 100_000, 64)
def test_one_warp_issues_whenever_any_is_ready(gpu, warps, latency, compute, ilp):
    trace = run("latency", gpu, warps=warps, latency=latency, compute=compute, ilp=ilp)
    result = trace.result
    assert_sound(trace, "cycles", "issued", "idle")
    assert 0 <= result.idle_share <= 1 and 0 <= result.empty_share <= 1
    assert result.idle_share + result.busy_share == pytest.approx(1)
    assert (result.idle_share == 0) == (warps >= result.warps_needed)
    for state in trace.states[1:]:
        issuing = [warp for warp, status in enumerate(state.statuses) if status in ("load", "compute")]
        assert issuing == ([] if set(state.statuses) == {"waiting"} else [state.issuer])
