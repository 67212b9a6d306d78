import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from model.errors import MissingFigureError
from model.gpu import ENGINES
from model.hardware.measurements import measurements
from tests.model.runs import GPUS, assert_sound, run, seeded

ROOFS = [(gpu, engine) for gpu in GPUS for engine in ENGINES if GPUS[gpu].has(f"peak_{engine}")]


@pytest.mark.parametrize(
    ("gpu", "engine", "ridge"), [("a100", "fp32", 12.5), ("a100", "bf16", 200.6), ("h100", "fp32", 20.0)]
)
def test_ridges(gpu, engine, ridge):
    assert round(run("roofline", gpu, engine=engine).result.ridge, 1) == ridge


def test_a_growing_tile_climbs_onto_the_roof():
    trace = run("roofline")
    assert [state.tile for state in trace.states] == [1, 2, 4, 8, 16, 32, 64, 128]
    assert all(state.intensity == pytest.approx(state.tile / 4, rel=0.02) for state in trace.states)
    assert [state.bound for state in trace.states] == ["hbm"] * 6 + ["compute"] * 2
    assert (trace.result.ridge_tile, trace.result.intensity) == (64, trace.states[-1].intensity)


def test_the_states_agree_with_an_uncached_gemm():
    gemm = run("gemm", variant="shared", cache="none").result
    assert run("roofline").states[5].bytes == gemm.hbm_bytes


def test_no_tile_reaches_the_tensor_roof():
    assert run("roofline", engine="bf16").result.ridge_tile is None


def test_a_format_that_the_gpu_lacks_is_refused():
    with pytest.raises(MissingFigureError, match="b200"):
        run("roofline", engine="fp4")


@seeded
@given(st.sampled_from(ROOFS), st.floats(0, 1e9) | st.floats(0, 500))
@example(("b200", "fp4"), 0)
@example(("a100", "fp32"), 1e9)
def test_a_kernel_meets_exactly_one_limit(roof, intensity):
    trace = run("roofline", roof[0], engine=roof[1], intensity=intensity)
    result = trace.result
    assert_sound(trace)
    assert result.attainable == min(result.peak, intensity * result.bandwidth)
    for point in (result, *trace.states):
        shares = {"compute": point.peak_share, "hbm": point.bandwidth_share}
        assert 0 <= min(shares.values()) <= max(shares.values()) == shares[point.bound] == 1


def test_one_step_loads_two_edges_and_does_a_multiply_and_an_add_for_each_result():
    steps = [
        (state.step_loads, state.step_bytes, state.step_multiply_adds, state.step_flops)
        for state in run("roofline").states
    ]
    assert steps[:3] == [(2, 8, 1, 2), (4, 16, 4, 8), (8, 32, 16, 32)]
    assert steps[-1] == (256, 1024, 16_384, 32_768)


def test_the_steps_of_every_tile_add_up_to_the_whole_multiply():
    trace = run("roofline")
    size = trace.result.size
    for state in trace.states:
        steps = (size // state.tile) ** 2 * size
        assert steps * state.step_flops == trace.result.flops == 2 * size**3
        assert steps * state.step_bytes + 4 * size**2 == state.bytes  # C is stored once


def test_fusion_leaves_the_bytes_of_the_addition_alone():
    result = run("roofline").result
    separate, fused = result.separate, result.fused
    assert (separate.loads, separate.bytes, fused.loads, fused.bytes) == ((2, 1, 1), 28, (2,), 12)
    assert (separate.intensity, fused.intensity) == (3 / 28, 3 / 12)
    assert fused.attainable / separate.attainable == pytest.approx(28 / 12)


def test_a_measured_kernel_follows_the_roofline_from_just_below():
    sweep = measurements()["roofline_a100"]
    for name, row in sweep.rows.items():
        assert 0.75 < sweep.base_values[name] / run("roofline", **row.settings).result.attainable < 1
