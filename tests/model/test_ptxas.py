import textwrap
from contextlib import suppress
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.errors import InputError
from model.gpu import load_gpu
from model.reading.ptxas import read_ptxas, remarks
from model.reading.symbols import qualified_name

DATA = Path(__file__).parents[1] / "data" / "ptxas"
ONE = (DATA / "one-kernel.txt").read_text()
THREE = (DATA / "three-kernels-two-targets.txt").read_text()
STACK, SEPARATE, LINKED, SPILLS = (
    (DATA / f"{name}.txt").read_text()
    for name in ("stack-then-smem", "rdc-nvlink", "nvlink-four-targets", "spills-and-barriers")
)
A100 = load_gpu("a100")


def entry(symbol, regs=8, target="sm_80", rest=""):
    return (
        f"ptxas info    : Compiling entry function '{symbol}' for '{target}'\n"
        f"ptxas info    : Used {regs} registers{rest}\n"
    )


@pytest.mark.parametrize(
    "data",
    [
        ONE.encode(),
        ONE.replace("\n", "\r\n").encode("utf-16"),
        ONE.replace(" used 1 barriers,", "").encode(),
        ONE.replace("8192 bytes", "8176+16 bytes").encode(),
        ONE.replace("32 registers", "\x1b[1m32\x1b[0m registers").encode(),
        (ONE * 2).encode(),
        ONE.replace(" ", "\xa0").encode(),
        b"make all\n" + ONE.encode("utf-16-le"),
        "".join(f"2026-01-02T03:04:05Z 1>  {line}\nmake: caf\xe9\n" for line in ONE.split("\n")).encode(
            "cp1252"
        ),
        "\n".join(textwrap.fill(line, 64) for line in ONE.split("\n")).encode(),
        (ONE + "ptxas info : Function properties for _Z1fv\nptxas info : Used 99 registers\n").encode(),
    ],
    ids=[
        "plain",
        "utf-16",
        "older",
        "oldest",
        "colour",
        "repeated",
        "from a web page",
        "appended",
        "noisy",
        "wrapped",
        "device function",
    ],
)
def test_one_kernel(data):
    kernel = read_ptxas(data, A100, None)
    assert (kernel.name, kernel.target, kernel.regs, kernel.smem) == ("tiled<32>", "sm_80", 32, 8192)


@pytest.mark.parametrize(
    ("gpu", "name", "expected"),
    [
        ("a100", "heavy", ("sm_80", 254, 0)),
        ("h100", "add", ("sm_90", 12, 0)),
        ("h100", "_Z5tiledILi32EEvPKfS1_Pfi", ("sm_90", 32, 8192)),
        ("rtx4090", "Tiled", ("sm_80", 32, 8192)),
        ("a6000", "void tiled<32>(float const*, int)", ("sm_80", 32, 8192)),
    ],
)
def test_picks_kernel_and_target(gpu, name, expected):
    kernel = read_ptxas(THREE.encode(), load_gpu(gpu), name)
    assert (kernel.target, kernel.regs, kernel.smem) == expected


def test_the_nearest_target_wins():
    log = (entry("k", 1, "sm_80") + entry("k", 2, "sm_86") + entry("k", 3, "sm_90a")).encode()
    assert [read_ptxas(log, load_gpu(gpu), None).regs for gpu in ("a100", "rtx4090", "h100")] == [1, 2, 3]


def test_a_whole_name_beats_part_of_one():
    log = (entry("_Z8add_biasPf", 1) + entry("_ZN3ops3addEPf", 2)).encode()
    assert [read_ptxas(log, A100, name).regs for name in ("bias", "add", "ops::add")] == [1, 2, 2]


@pytest.mark.parametrize(
    ("log", "name", "reason"),
    [
        (THREE, None, "3 kernels.*heavy, add, tiled<32>"),
        (THREE, "tyled", "choose from heavy, add, tiled<32>"),
        (ONE + entry("_Z5tiledILi16EEvPKfS1_Pfi"), "tiled", "tiled<32>, tiled<16>"),
        (entry("_Z3addPf") + entry("_Z3addPd"), "add", "_Z3addPf, _Z3addPd"),
        (entry("k", target="sm_90"), None, "sm_90, but the A100 is sm_80"),
        (entry("k", 1) + entry("k", 2), None, "2 different builds"),
        (entry("a").split("\n")[0] + entry("b"), None, "parallel jobs"),
        (ONE[: ONE.index("92 bytes")], None, "cut short"),
        (ONE[: ONE.index(" smem")], None, "cut short"),
        (ONE.replace("8192 bytes", "8 KB"), None, "form that is not known"),
        (ONE.replace("8192 bytes smem", "smem=8192"), None, "form that is not known"),
        (STACK[: STACK.index(" stack size")], "hist", "cut short"),
        ("nvcc -dc tile.cu\n" + SEPARATE[: SEPARATE.index("nvlink")], None, "-Xnvlink -v"),
        ("make: nothing to be done", None, "-Xptxas -v"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_refusals_list_the_choices(log, name, reason):
    with pytest.raises(InputError, match=reason):
        read_ptxas(log.encode(), A100, name)


@pytest.mark.parametrize(
    ("symbol", "name"),
    [
        ("_ZL4scanPf", "scan"),
        ("_ZN12_GLOBAL__N_14scanEPf", "scan"),
        ("_ZN3ops4gemmILi128ELin1EEEvPf", "ops::gemm<128, -1>"),
        ("_Z4gemmIfLi8EEvPT_", "gemm"),
    ],
)
def test_qualified_names(symbol, name):
    assert qualified_name(symbol) == name


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.integers(0, len(THREE)),
    st.integers(0, 80),
    st.binary(max_size=6),
    st.sampled_from([None, "tiled", ""]),
)
def test_a_damaged_log_gives_a_kernel_or_an_input_error(start, length, junk, name):
    data = THREE.encode()
    with suppress(InputError):
        assert read_ptxas(data[:start] + junk + data[start + length :], A100, name).target in ("sm_80", "")


def test_fields_are_read_in_any_order():
    fields = "used 3 barriers", "256 bytes cumulative stack size", "40960 bytes smem", "2 new-fangled things"
    for order in permutations(fields):
        kernel = read_ptxas(entry("k", rest=", " + ", ".join(order)).encode(), A100)
        assert (kernel.smem, kernel.barriers) == (40960, 3)


@pytest.mark.parametrize("width", range(62, 125))
def test_a_line_may_be_wrapped_at_any_column(width):
    lines = [line[at : at + width] for line in STACK.splitlines() for at in range(0, len(line), width)]
    try:
        assert read_ptxas("\n".join(lines).encode(), A100, "hist").smem == 40960
    except InputError:
        assert width < 80


@pytest.mark.parametrize(
    ("log", "gpu", "name", "expected"),
    [
        (STACK, "a100", "hist", (22, 40960)),
        (SEPARATE, "a100", None, (142, 36864)),
        (SEPARATE[SEPARATE.index("nvlink") :], "a100", None, (142, 36864)),
        (LINKED, "a100", "tile", (211, 36864)),
        (LINKED, "h100", "tile", (212, 36864)),
        (LINKED, "h100", "none", (10, 0)),
        (LINKED, "h100", "dyn", (12, 0)),
        (LINKED, "b200", "plain", (12, 4096)),
        (SPILLS, "h100", "spilling", (32, 8192)),
    ],
    ids=lambda value: str(value)[-12:],
)
def test_real_logs(log, gpu, name, expected):
    kernel = read_ptxas(log.encode(), load_gpu(gpu), name)
    assert (kernel.regs, kernel.smem) == expected


def test_what_a_log_cannot_show_is_said():
    def said(log, gpu, name=None):
        return " ".join(remarks(read_ptxas(log.encode(), load_gpu(gpu), name)))

    assert "spills 288 bytes" in said(SPILLS, "h100", "spilling")
    assert "no spills, but keeps 256 bytes" in said(STACK, "a100", "hist")
    assert "if it was built with -dc" in said(SEPARATE[: SEPARATE.index("nvlink")], "a100")
    assert "-dc" not in said(SEPARATE, "a100") + said(THREE, "a100", "heavy")
