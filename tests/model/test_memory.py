from itertools import pairwise

import pytest

from model.errors import MissingFigureError
from model.mechanics.levels import estimate
from model.topic import Topic
from tests.model.runs import GPUS, assert_sound, lacking, run


@pytest.mark.parametrize(
    ("kernel", "milliseconds", "bound"),
    [
        ("vecadd", 2.07, "hbm"),
        ("gemm1", 353.6, "hbm"),
        ("gemm16", 24.7, "smem"),
        ("gemm128", 7.05, "compute"),
        ("tuned", 7.05, "compute"),
    ],
)
def test_the_bottleneck_moves(kernel, milliseconds, bound):
    result = run("memory", kernel=kernel).result
    assert result.time * 1e3 == pytest.approx(milliseconds, rel=2e-3)
    assert result.bound == bound


@pytest.mark.parametrize(("kernel", "floats_per_fma"), [("gemm1", 2), ("gemm16", 2), ("tuned", 0.25)])
def test_counted_by_reads_shared_memory_carries_a_float_for_each(kernel, floats_per_fma):
    by_reads, by_cycles = (run("memory", kernel=kernel, count=count).result for count in ("reads", "cycles"))
    assert by_reads.at("smem").bytes == 4 * floats_per_fma * 4096**3
    assert [use.bytes for use in by_reads.levels[2:]] == [use.bytes for use in by_cycles.levels[2:]]


def test_with_no_reuse_every_level_carries_two_floats_for_each_fma():
    levels = run("memory", kernel="gemm1", count="reads").result.levels[1:]
    assert [use.bytes for use in levels] == pytest.approx([8 * 4096**3] * 3, rel=1e-3)


def test_vector_add_moves_12_bytes_an_element_through_every_level():
    assert [use.bytes for use in run("memory").result.levels] == [12 * 2**28] * 4


@pytest.mark.parametrize("gpu", GPUS)
@pytest.mark.parametrize(
    ("kernel", "same"),
    [
        ("gemm16", {"variant": "shared", "bm": 16, "bn": 16}),
        ("gemm128", {"variant": "registers"}),
        ("tuned", {"variant": "registers", "vectorised": True, "conflict_free": True}),
    ],
)
def test_a_multiply_takes_as_long_as_the_gemm_topic_says(gpu, kernel, same):
    ours, theirs = run("memory", gpu, kernel=kernel).result, run("gemm", gpu, **same).result
    assert (ours.time, ours.bound) == (pytest.approx(theirs.time), theirs.bound)


@pytest.mark.parametrize(
    ("kernel", "double_hbm", "double_compute"),
    [("vecadd", 1.036, 2.07), ("gemm16", 24.7, 24.7), ("gemm128", 7.05, 4.85)],
)
def test_only_doubling_the_bottleneck_helps(kernel, double_hbm, double_compute):
    result = run("memory", kernel=kernel).result
    times = result.time_with_double_hbm * 1e3, result.time_with_double_compute * 1e3
    assert times == pytest.approx((double_hbm, double_compute), rel=2e-3)


def test_a_patch_reads_its_edges_and_multiplies_its_area():
    patches = run("memory", kernel="gemm128").result.patches
    assert [(patch.reads, patch.multiply_adds) for patch in (patches[0], patches[-1])] == [(2, 1), (16, 64)]
    assert run("memory").result.patches == ()


def test_the_a100s_hierarchy():
    stores = run("memory").result.hierarchy
    assert [store.bandwidth / 1e12 for store in stores] == pytest.approx([117, 19.5, 7.22, 1.555], rel=1e-3)
    assert [store.speedup for store in stores[:3]] == pytest.approx([6, 2.7, 4.64], rel=1e-3)
    assert [store.size for store in stores[:3]] == [108 * 256 * 1024, 108 * 164 * 1024, 40 * 2**20]
    assert stores[-1].latency == pytest.approx(466.3 / 1410e6)


def test_a_level_with_no_published_bandwidth_is_left_out():
    result = run("memory", "l4").result
    assert result.left_out == ("l2",)
    assert result.at("l2").busy is None


def test_a_gpu_with_no_published_fp32_peak_is_refused():
    with pytest.raises(MissingFigureError, match="peak_fp32"):
        Topic("memory").run(lacking("b200", "peak_fp32"))


def test_saturated_registers_count_as_compute():
    timing = estimate(GPUS["a100"], 1, GPUS["a100"].peak_fp32, {"registers": 12, "hbm": 0})
    assert (timing.bound, timing.at("registers").busy) == ("compute", 1)


@pytest.mark.parametrize("kernel", ["vecadd", "gemm16", "gemm128", "tuned"])
@pytest.mark.parametrize("gpu", GPUS)
def test_only_the_bound_is_sure_to_be_fully_busy(gpu, kernel):
    trace = run("memory", gpu, kernel=kernel)
    result, last = trace.result, trace.states[-1]
    assert_sound(trace, "progress", "time", "flops")
    assert (last.time, last.flops) == (result.time, result.flops)
    assert last.bytes == tuple(use.bytes for use in result.levels)
    assert all(
        a <= b for old, new in pairwise(trace.states) for a, b in zip(old.bytes, new.bytes, strict=True)
    )
    busy = {"compute": result.compute_busy} | {use.level: use.busy or 0 for use in result.levels}
    assert 0 <= min(busy.values()) <= max(busy.values()) == busy[result.bound] == 1
    assert result.at("hbm").bytes >= 12 * result.elements
