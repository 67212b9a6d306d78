"""What the report counts, on kernels small enough to work out on paper."""

import itertools
import random

import numpy as np
import pytest

from model.kernel.requests import Request, costs_of
from model.kernel.sample import blocks_in_order, fewest_blocks, weights
from model.topic import Topic
from tests.kernel.kernels import A100, explained, launched, needs_nvcc, row, saved

SOURCE = """#include <cuda_fp16.h>
__global__ void brighten(float* image, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) image[y * width + x] *= 2;
}
__global__ void fours(float* out) {
  __shared__ float s[128];
  for (int i = 0; i < 4; i++) s[i * 32 + threadIdx.x] = out[i * 32 + threadIdx.x];
  __syncthreads();
  float sum = 0;
  for (int i = 0; i < 4; i++) sum += s[4 * threadIdx.x + i];
  out[threadIdx.x] = sum;
}
__global__ void gather(const int* index, const float* from, float* to) {
  to[threadIdx.x] = from[index[threadIdx.x]];
}
template <int WIDTH, class T> __global__ void column(T* out) {
  __shared__ T tile[32][WIDTH];
  tile[threadIdx.x][0] = out[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = tile[31 - threadIdx.x][0];
}
__global__ void two_arrays(const float* a, const float* b, float* c) {
  c[threadIdx.x] = a[threadIdx.x] + b[8 * threadIdx.x];
}
__noinline__ __device__ int triple(int x) { return x > 15 ? 3 * x : x; }
__global__ void team(int* out, half2* pairs) {
  int t = threadIdx.x, own[8];
  for (int i = 0; i < 8; i++) own[i] = t * i;
  out[t] = triple(t) + own[out[t] % 8];
  out[32 + t] = __ballot_sync(~0u, t % 3 == 0) + __shfl_xor_sync(~0u, t, 5) + __reduce_max_sync(~0u, t)
    + __syncthreads_count(t < 7);
  pairs[t] = __hfma2(pairs[t], __floats2half2_rn(2, 3), pairs[t]);
}
__global__ void matrices(const half* in, unsigned* out) {
  __shared__ __align__(16) half tile[16][16];
  for (int i = threadIdx.x; i < 256; i += 32) tile[i / 16][i % 16] = in[i];
  __syncwarp();
  unsigned at = __cvta_generic_to_shared(&tile[threadIdx.x % 16][threadIdx.x / 16 * 8]), r[4];
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
    : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3]) : "r"(at) : "memory");
  for (int i = 0; i < 4; i++) out[32 * i + threadIdx.x] = r[i];
}
extern "C" __device__ int printf(const char*, ...);
__global__ void hello() { printf("%d", threadIdx.x); }
"""
pytestmark = [needs_nvcc, pytest.mark.xdist_group("counts")]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return saved(tmp_path_factory.mktemp("counts"), SOURCE)


def test_a_bounds_test_splits_only_the_warps_on_the_right_edge(source):
    result = explained(source, "brighten", "16,16", "5,4", args="width=76 height=62")
    (report,) = result.reports
    assert (report.blocks_run, report.warps, report.divergent_warps) == (20, 160, 31)
    assert [tuple(dict(each).values()) for each in report.branches] == [(4, 160, 31)]
    (split,) = (each.own for each in result.exhibits if each.kind == "split")
    assert (split.block, [spot.parcel for spot in split.spots]) == ((4, 0, 0), ([0] * 12 + [1] * 4) * 2)


def test_printing_is_not_taken_for_an_array_in_local_memory(source):
    (report,) = explained(source, "hello").reports
    assert ([each.space for each in report.accesses], report.findings) == (["local"], ())


def test_a_sample_does_not_let_its_edges_speak_for_the_whole_grid(source):
    (report,) = explained(source, "brighten", "16,16", "100,50", args="width=1596 height=800").reports
    assert (report.blocks_run, report.whole_warps.cost - report.whole_warps.ideal) == (64, 400)
    assert "64 of its 5,000 blocks" in report.notes[0]


@pytest.mark.parametrize("grid", [(64, 1, 1), (65, 1, 1), (2, 40, 1), (9, 9, 9), (2**31 - 1, 65535, 65535)])
def test_the_fewest_blocks_stand_for_all_and_include_the_corners(grid):
    run = blocks_in_order(grid)[: fewest_blocks(grid)]
    assert sum(weights(grid, run)) == pytest.approx(grid[0] * grid[1] * grid[2])
    assert set(itertools.product(*((0, side - 1) for side in grid))) <= set(run)


def test_loads_that_ptxas_merges_are_judged_as_merged(source):
    steps = launched(source, "fours", "32").build.program.steps
    assert sum(each.name == "ld.shared.f32" for each in steps) == 4  # each alone would be a 4-way conflict
    (report,) = explained(source, "fours").reports
    load = row(report, "shared", "load")
    assert (load.requests, load.cost, load.ideal, report.findings) == (1, 4, 4, ())
    assert "line 11" in report.notes[0]


def test_made_up_data_is_owned_up_to_and_real_data_replaces_it(source, tmp_path):
    (made_up,) = explained(source, "gather").reports
    assert made_up.made_up
    assert "made-up data" in made_up.findings[0].text
    np.save(tmp_path / "index.npy", np.arange(32) * 2)  # 64-bit, as numpy makes them
    (real,) = explained(source, "gather", args=[f"index=@{tmp_path / 'index.npy'}"]).reports
    assert (real.made_up, real.notes, row(real, "global", "load").cost) == (False, (), 4 + 8)


@pytest.mark.parametrize(
    ("kernel", "passes", "rows"), [("column<32, float>", 32, 33), ("column<16,double>", 32, 17)]
)
def test_a_template_is_made_and_its_padding_tried(source, kernel, passes, rows):
    (exhibit,) = explained(source, [kernel]).exhibits
    assert (exhibit.own.cost, exhibit.own.array.name, exhibit.own.array.rows) == (passes, "tile", 32)
    assert (exhibit.padded.array.row, exhibit.padded.cost) == (rows, exhibit.own.ideal)


def test_arrays_on_one_line_share_a_row_but_not_the_blame(source):
    (report,) = explained(source, "two_arrays").reports
    assert (row(report, "global", "load").requests, row(report, "global", "load").cost) == (2, 36)
    assert [each.text for each in report.findings] == [
        "the load from b takes 32 sectors a request, where 4 would do"
    ]


def test_calls_local_arrays_votes_and_halves(source):
    lane, pairs = np.arange(32), np.arange(64, dtype=np.float16) / 4
    ran = launched(source, "team", "32", out=np.arange(64) * 3, pairs=pairs)
    first, second = ran.read("out", np.int32, 64).reshape(2, 32)
    assert np.array_equal(first, np.where(lane > 15, 3 * lane, lane) + lane * (lane * 3 % 8))
    assert np.array_equal(second, sum(1 << each for each in range(0, 32, 3)) + (lane ^ 5) + 31 + 7)
    assert np.array_equal(ran.read("pairs", np.float16, 64), pairs * np.tile([3, 4], 32))


def test_ldmatrix_loads_four_squares_and_conflicts_as_the_banks_topic_says(source):
    tile = np.arange(256, dtype=np.float16).reshape(16, 16)
    ran = launched(source, "matrices", "32", **{"in": tile})
    squares = [tile[:8, :8], tile[8:, :8], tile[:8, 8:], tile[8:, 8:]]
    assert np.array_equal(ran.read("out", np.float16, 256), np.ravel(squares))
    (count,) = (each for site, each in ran.tally.accesses.items() if site[1:3] == ("shared", "load"))
    assert (count.cost, count.ideal) == (8, 4)


@pytest.mark.parametrize("seed", range(20))
def test_a_request_costs_what_the_courses_own_topics_say(seed):
    chance = random.Random(seed)
    size, kind = chance.choice([1, 2, 4, 8, 16]), chance.choice(["load", "store"])
    index = f"lane / {chance.choice([1, 2, 4])} * {chance.randrange(70)} % {chance.randrange(1, 900)} + 3"
    settings = {
        "index": index,
        "active": f"lane % {chance.randrange(2, 40)}",
        "elem_bytes": size,
        "access": kind,
    }
    for topic, space, keys in (
        ("banks", "shared", ("passes", "ideal_passes")),
        ("coalescing", "global", ("sectors", "fewest_sectors")),
    ):
        result, addresses = Topic(topic).run(A100, settings).result, np.full(32, -1)
        addresses[[each.lane for each in result.requests]] = [each.address for each in result.requests]
        assert np.ravel(costs_of(Request(space, kind, size, addresses.tobytes()))).tolist() == [
            getattr(result, key) for key in keys
        ]
