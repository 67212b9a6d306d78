import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from model.errors import MissingFigureError
from tests.model.runs import GPUS, any_gpu, assert_never_fall, counts, play, run, seeded

FORMATS = ("bf16", "w8a16", "w4a16", "w8a8")


@pytest.mark.parametrize(
    ("batch", "microseconds", "bound"),
    [(1, [86.3, 43.2, 22.3, 43.2], "hbm"), (1024, [440.5, 440.5, 440.5, 220.3], "compute")],
)
def test_times_of_the_default_layer(batch, microseconds, bound):
    results = [play("quant", format=name, batch=batch).result for name in FORMATS]
    assert [result.time * 1e6 for result in results] == pytest.approx(microseconds, abs=0.06)
    assert {result.bound for result in results} == {bound}


def test_w8a8_overtakes_w4a16_and_the_others_merge():
    crossings = play("quant").result.crossings
    assert [(each.leader, each.chaser) for each in crossings if each.overtakes] == [("w4a16", "w8a8")]
    assert len(crossings) == 4
    batch = crossings[0].batch
    assert [play("quant", batch=at).result.fastest for at in (batch - 1, batch)] == [("w4a16",), ("w8a8",)]


def test_a_short_last_group_has_its_own_scale():
    curve = play("quant", size=129).result.curves[FORMATS.index("w4a16")]
    assert (curve.weight_bytes, curve.scale_bytes) == (129 * 65, 129 * 2 * 2)


def test_a_gpu_without_int8_loses_only_w8a8():
    assert tuple(curve.format for curve in run("quant", "v100").result.curves) == FORMATS[:3]
    with pytest.raises(MissingFigureError, match="peak_int8"):
        run("quant", "v100", format="w8a8")


def test_a_layer_that_is_not_square():
    result = run("quant", inputs=4096, outputs=14336, batch=8).result
    assert result.flops == 2 * 8 * 4096 * 14336
    assert result.bytes == 14336 * (4096 // 2 + 2 * 32) + 8 * 2 * (4096 + 14336)


@seeded
@given(any_gpu, st.sampled_from(FORMATS), counts(1, 300, 2**20), counts(1, 10_000, 2**20))
@example("a100", "bf16", 1, 33)
@example("v100", "bf16", 1, 33)
def test_knees_and_crossings_lie_on_the_curves(gpu_id, name, batch, size):
    assume(name != "w8a8" or GPUS[gpu_id].has("peak_int8"))
    trace = play("quant", gpu_id, format=name, batch=batch, size=size)
    result = trace.result
    assert trace.states[-1].points[FORMATS.index(name)].time == result.time
    assert result.time == max(result.memory_time, result.compute_time)
    for index, curve in enumerate(result.curves):
        points = [state.points[index] for state in trace.states if state.phase == "sweep"]
        assert_never_fall(points, "batch", "bytes", "flops", "time")
        for point in points:
            assert point.bytes > curve.weight_bytes >= size * size * curve.weight_bits / 8
            assert (point.bound == "compute") == (curve.knee is not None and point.batch >= curve.knee)
    times = {curve.format: curve.times for curve in result.curves}
    reported = {(each.leader, each.chaser): each.batch for each in result.crossings}
    for leader, chaser in ((a, b) for a in times for b in times if times[a][0] < times[b][0]):
        pairs = zip(result.batches, times[leader], times[chaser], strict=True)
        caught = next((at for at, ahead, behind in pairs if behind <= ahead), None)
        expected = reported.get((leader, chaser))
        assert caught == (expected if expected and expected <= result.batches[-1] else None)
