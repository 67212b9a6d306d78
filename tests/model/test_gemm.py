import statistics
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.errors import InputError
from model.hardware.measurements import measurements
from model.topic import Topic
from tests.model.runs import any_gpu, assert_sound, lacking, run, seeded, within

VARIANTS = ["naive", "shared", "registers", "tensor"]
caches = st.sampled_from(["none", "wave", "perfect"])


@pytest.mark.parametrize(
    ("cache", "milliseconds", "bounds"),
    [
        ("none", [353.6, 22.92, 7.05, 1.42], ["hbm", "smem", "compute", "hbm"]),
        ("wave", [28.2, 22.92, 7.05, 0.441], ["smem", "smem", "compute", "compute"]),
    ],
)
def test_times_on_an_a100(cache, milliseconds, bounds):
    results = [run("gemm", variant=variant, cache=cache).result for variant in VARIANTS]
    assert [result.time * 1e3 for result in results] == pytest.approx(milliseconds, rel=3e-3)
    assert [result.bound for result in results] == bounds


@pytest.mark.parametrize(
    ("params", "inputs", "multiply_adds"),
    [({"variant": "shared"}, 64, 1024), ({}, 256, 16_384), ({"bm": 64, "bn": 16}, 80, 1024)],
)
def test_a_block_tiles_inputs_and_multiply_adds_account_for_the_whole_kernel(params, inputs, multiply_adds):
    result = run("gemm", size=512, **params).result
    assert (result.tile_inputs, result.tile_multiply_adds) == (inputs, multiply_adds)
    steps = result.tiles * 512
    assert steps * result.tile_inputs * 4 == result.loaded_bytes
    assert steps * result.tile_multiply_adds == 512**3


LADDERS = {
    "gemm": "a6000", "gemm_a100": "a100", "gemm_rtx4090": "rtx4090", "tensor_gemm_a100": "a100",
    "tensor_gemm_rtx5090": "rtx5090", "tensor_gemm_h100": "h100", "blackwell_gemm": "b200",
}  # fmt: skip


def rungs(ladder, **more):
    """Each modelled kernel's measured speed and its result, slowest first."""
    measured = measurements()[ladder]
    rows = sorted(
        (speed, name) for name, speed in measured.base_values.items() if measured.rows[name].settings
    )
    return [
        (speed, run("gemm", LADDERS[ladder], **measured.rows[name].settings, **more).result)
        for speed, name in rows
    ]


@pytest.mark.parametrize("ladder", LADDERS)
def test_the_estimate_ranks_a_ladder_as_measured_until_it_reaches_the_peak(ladder):
    results = [result for _, result in rungs(ladder)]
    assert results
    for slower, faster in pairwise(results):
        assert slower.achieved < faster.achieved or slower.bound == faster.bound == "compute"


def test_no_published_kernel_beats_the_estimate_and_half_come_within_a_third_of_it():
    ratios = [result.achieved / speed for ladder in LADDERS for speed, result in rungs(ladder)]
    assert min(ratios) >= 1
    assert statistics.median(ratios) <= 1.5


def test_ignoring_the_caches_is_ten_times_too_slow():
    speed, naive = rungs("gemm", cache="none")[1]
    assert round(naive.achieved / speed, 1) == 0.1


def test_a_shape_that_is_not_square():
    result = run("gemm", variant="tensor", m=16, n=14336, k=4096).result
    assert (result.flops, result.tiles, result.bound) == (2 * 16 * 14336 * 4096, 112, "hbm")
    assert result.loaded_bytes == 2 * 4096 * (14336 + 16 * 112)
    assert result.hbm_bytes == 2 * 4096 * (14336 + 16) + 4 * 16 * 14336
    assert run("gemm", m=512, n=512, k=512).result == run("gemm", size=512).result


@pytest.mark.parametrize(("size", "cache"), [(4096, "perfect"), (2048, "none"), (2048, "wave")])
def test_each_matrix_crosses_hbm_once_when_cached(size, cache):
    assert run("gemm", variant="naive", size=size, cache=cache).result.hbm_bytes == 12 * size**2


def test_one_more_row_costs_another_row_and_column_of_tiles():
    result = run("gemm", size=4097).result
    assert (result.tiles, result.loaded_bytes) == (33 * 33, 4 * 4097**2 * (33 + 33))


def test_a_gpu_with_no_published_clock_is_timed_by_its_peak_and_hbm():
    assert Topic("gemm").run(lacking("b200", "clock"), {"variant": "tensor"}).result.left_out == (
        "smem",
        "l2",
    )


def test_each_variant_of_the_march_requests_less_than_the_last():
    ends = [run("gemm", variant=variant).states[-1] for variant in VARIANTS]
    assert [end.a_loads[0][0] for end in ends] == [16, 4, 2, 2]
    assert [end.loaded_bytes for end in ends] == [32768, 8192, 4096, 2048]


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        ({"bm": 4, "tm": 8}, "does not fit"),
        ({"variant": "naive", "tm": 2}, "another variant"),
        ({"variant": "shared", "coalesced": False}, "variant=naive"),
    ],
)
def test_settings_that_contradict_each_other_are_refused(params, cause):
    with pytest.raises(InputError, match=cause):
        run("gemm", **params)


def assert_march_is_a_real_multiply(trace):
    march = trace.result.march
    a, b, tiling, last = np.array(march.a), np.array(march.b), march.tiling, trace.states[-1]
    assert_sound(trace, "loaded_bytes", "stored_bytes", "shared_bytes", "flops", "tiles_done")
    for state in trace.states[1:]:
        rows, columns, depth = slice(*state.rows), slice(*state.columns), slice(state.depth[1])
        assert np.array_equal(np.array(state.c)[rows, columns], a[rows, depth] @ b[depth, columns])
    assert np.array_equal(last.c, a @ b)
    assert (last.flops, last.tiles_done, last.intensity) == (tiling.flops, tiling.tiles, tiling.intensity)
    assert (
        last.loaded_bytes == tiling.loaded_bytes == tiling.elem_bytes * np.sum([last.a_loads, last.b_loads])
    )


@seeded
@given(st.sampled_from(VARIANTS[1:]), st.integers(1, 16), *[st.integers(3, 20)] * 2, *[st.integers(1, 3)] * 2)
def test_the_formulas_agree_with_counting_a_small_uneven_case(variant, size, bm, bn, tm, tn):
    trace = run("gemm", variant=variant, size=size, bm=bm, bn=bn, tm=tm, tn=tn)
    result, last = trace.result, trace.states[-1]
    assert_march_is_a_real_multiply(trace)
    if not result.shrunk:
        assert (last.loaded_bytes, last.shared_bytes) == (result.loaded_bytes, result.smem_bytes)


@seeded
@given(
    any_gpu,
    st.sampled_from(VARIANTS),
    caches,
    within("gemm", "size", 9000),
    within("gemm", "bm", 200),
    within("gemm", "bn", 200),
)
def test_bytes_never_fall_below_the_compulsory_ones(gpu, variant, cache, size, bm, bn):
    trace = run("gemm", gpu, variant=variant, cache=cache, size=size, bm=bm, bn=bn)
    result = trace.result
    assert_march_is_a_real_multiply(trace)
    assert result.l2_bytes >= result.hbm_bytes >= result.compulsory_bytes
    assert all(0 <= (use.busy or 0) <= 1 for use in result.levels)
    assert result.achieved / result.peak == pytest.approx(result.compute_busy)
    assert 0 < result.compute_busy <= 1


def test_who_owns_the_inner_tile():
    cases = (("h100", "registers"), ("a100", "tensor"), ("h100", "tensor"))
    workers = [run("gemm", gpu, variant=variant).result.worker for gpu, variant in cases]
    assert workers == ["thread", "warp", "warpgroup"]


@pytest.mark.parametrize(("tm", "tn", "reads"), [(1, 1, 2), (8, 8, 0.25), (4, 16, 0.3125)])
def test_a_patchs_reads_account_for_what_threads_take_from_shared_memory(tm, tn, reads):
    result = run("gemm", size=512, tm=tm, tn=tn).result
    assert result.patch_inputs / result.patch_multiply_adds == result.reads_per_multiply_add == reads
    assert result.tiling.thread_bytes == 4 * reads * 512**3


def test_slices_of_one_are_outer_products():
    trace = run("gemm", size=4, bm=4, bn=4, tm=4, tn=4, k_slice=1)
    march = trace.result.march
    assert_march_is_a_real_multiply(trace)
    assert np.array_equal(trace.states[1].c, np.outer(np.array(march.a)[:, 0], march.b[0]))
