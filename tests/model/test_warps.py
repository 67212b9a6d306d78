"""Expressions over blocks of any shape, as they are written in kernels and textbooks."""

import random
import shutil
import subprocess

import pytest

from model.errors import InputError
from model.reading.expression import Expression, definitions
from tests.model.runs import assert_sound, run

PIXEL = "int col = blockIdx.x * blockDim.x + threadIdx.x; int row = blockIdx.y * blockDim.y + threadIdx.y;"


@pytest.mark.parametrize(
    ("params", "passes"),
    [
        ({"index": "tile[threadIdx.x][threadIdx.y + j]", "block_dim": "32x8", "define": "j=0"}, 32),
        ({"index": "tile[tx][ty]", "block_dim": "32x8", "pad": 1}, 1),
        ({"index": "tx * TILE + ty", "block_dim": "(16, 16)", "define": "#define TILE 16"}, 8),
        ({"index": "t[tx][ty]", "block_dim": "16x16", "row_width": 16, "pad": 1}, 2),
        ({"index": "t[tx][ty]", "block_dim": "16x16", "row_width": 16, "pad": 2}, 1),
        ({"index": "tid + tx + threadIdx.x + lane"}, 4),
        ({"index": "(tz * 4 + ty) * 32 + tx", "block_dim": "4x4x4", "warp": 1}, 8),
        ({"pattern": "column", "row_width": 48}, 16),
        ({"access": "ldmatrix", "index": "(lane%16)*16 + (lane/16)*8"}, 8),
        ({"access": "ldmatrix", "index": "(lane%16)*16", "matrices": 2}, 4),
        ({"access": "ldmatrix", "index": "a[lane%16][lane/16*8]", "row_width": 64}, 32),
        ({"access": "ldmatrix", "index": "a[lane%16][lane/16*8]", "row_width": 64, "pad": 8}, 4),
        *(
            ({"access": "ldmatrix", "index": "a[lane%16][lane/16*8]", "row_width": width, "swizzle": True}, 4)
            for width in (16, 32, 64, 128)
        ),
    ],
)
def test_bank_passes(params, passes):
    trace = run("banks", **params)
    assert trace.result.passes == trace.states[-1].passes == passes


@pytest.mark.parametrize(
    ("params", "sectors"),
    [
        ({"index": "out[row * 1024 + col]", "block_dim": "16x16", "define": PIXEL}, 4),
        ({"index": "col * N + row", "block_dim": "32x8", "define": f"{PIXEL} N=1024", "access": "store"}, 32),
        ({"index": "col * 1024 + row", "block_dim": "8x8", "define": PIXEL, "block_idx": "3,1"}, 8),
        (
            {
                "index": "i",
                "define": "i=blockIdx.x*blockDim.x+threadIdx.x",
                "active": "i < 1000",
                "block_idx": 3,
                "warp": 7,
            },
            1,
        ),
        ({"index": "tid", "block_dim": 40, "warp": 1}, 1),
        ({"active": "lane % 16 == 0"}, 2),
    ],
)
def test_sectors(params, sectors):
    trace = run("coalescing", **params)
    assert_sound(trace, "requests", "fetched_bytes")
    assert trace.result.sectors == sectors
    assert trace.states[-1].requests == len(trace.result.requests)


def test_a_bounds_test_on_an_image_splits_the_warps_that_the_textbook_counts():
    settings = {"condition": "col < 76 && row < 62", "block_dim": "16x16", "define": PIXEL}
    blocks = [run("divergence", block_idx=f"{x},{y}", **settings).result for x in range(5) for y in range(4)]
    assert sum(each.diverged + len(each.split_warps) for each in blocks) == 31


def test_a_blocks_last_warp_has_only_the_threads_that_are_left():
    result = run("divergence", condition="tid < 36", block_dim=40, warp=1).result
    assert (result.then_lanes, result.otherwise_lanes, result.sections[0].active) == (4, 4, 8)


def test_what_was_assumed_is_said():
    notes = run("coalescing", index="blockIdx.x * blockDim.x + threadIdx.x", warp=2).notes
    assert [note.split(";")[0] for note in notes] == [
        "this is warp 2 only, where threadIdx.x is 64 to 95",
        "blockDim.x is taken to be 256",
        "this is block 0",
    ]


@pytest.mark.parametrize(
    ("topic", "params", "cause"),
    [
        ("banks", {"index": "ty"}, "uses ty, so give block_dim"),
        ("banks", {"index": "tx * TILE"}, "define=TILE="),
        ("banks", {"index": "a", "define": "a=b+1,b=a"}, "needs a itself"),
        ("banks", {"index": "a", "define": "a=1 +"}, "uses a, which is not a C integer"),
        ("banks", {"define": "TILE"}, "write names and values"),
        ("banks", {"define": "a=1,a=2"}, "gives a twice"),
        ("banks", {"block_dim": "64x64"}, "4,096 threads"),
        ("banks", {"block_dim": "wide"}, "three whole numbers"),
        ("banks", {"block_dim": "8x8", "warp": 2}, "has warps 0 to 1"),
        ("banks", {"index": "(float)tx"}, "not an integer type"),
        ("banks", {"index": "a[b[tx]]"}, "cannot read an array"),
        ("banks", {"access": "ldmatrix", "index": "lane * 4"}, "lane 1 points at byte 8"),
        ("banks", {"access": "ldmatrix", "active": "lane < 16"}, "every lane"),
        ("banks", {"swizzle": True, "row_width": 48}, "power of two"),
        ("coalescing", {"index": "a[tx][0]"}, "row \\* width"),
        ("coalescing", {"active": "tx > 40"}, "no lane of warp 0"),
    ],
)
def test_refusals_name_the_cause(topic, params, cause):
    with pytest.raises(InputError, match=cause):
        run(topic, **params)


def test_definitions_that_build_on_each_other_are_each_worked_out_once():
    doubling = definitions(",".join(["a0=lane", *(f"a{n + 1}=a{n}+a{n}" for n in range(23))]))
    assert Expression("a23", ["lane"], doubling).evaluate({"lane": 1}) == 2**23


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_casts_and_unsigned_indices_agree_with_a_c_compiler(tmp_path):
    rng = random.Random(1)
    types = ["int", "unsigned", "short", "unsigned char", "long long", "uint16_t", "int8_t"]

    def operand():
        value = f"({rng.choice(['threadIdx.x', 'lane'])} * {rng.choice([1, 37, 5000])} - {rng.randrange(40)})"
        return rng.choice([value, f"({rng.choice(types)}){value}"])

    signs = ["<", ">=", "==", "/", "%", ">>"]
    texts = [f"(int)({operand()} {rng.choice(signs)} {rng.choice(['3', '7u', '9'])})" for _ in range(200)]
    prints = "".join(f'printf("%d\\n", {text});\n' for text in texts)
    loop = (
        f"for (int lane = 0; lane < 32; lane++) {{ struct {{ unsigned x; }} threadIdx = {{lane}}; {prints} }}"
    )
    source = f"#include <stdint.h>\n#include <stdio.h>\nint main(void) {{ {loop} }}"
    subprocess.run(["cc", "-w", "-x", "c", "-", "-o", tmp_path / "check"], input=source.encode(), check=True)
    expressions = [Expression(text, ["lane", "threadIdx.x"], {}) for text in texts]
    ours = [each.evaluate({"lane": lane, "threadIdx.x": lane}) for lane in range(32) for each in expressions]
    assert ours == [int(line) for line in subprocess.check_output([tmp_path / "check"]).split()]
