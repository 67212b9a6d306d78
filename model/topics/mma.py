"""One tensor-core instruction: which lane holds each element, and the product that the warp makes."""

import math
from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Literal

from pydantic import Field

from model.gpu import Gpu
from model.hardware.gpu_derived import PEAK_TOLERANCE
from model.mechanics.float_formats import BF16, FP16, FP32, TF32
from model.mechanics.levels import FLOPS_PER_MULTIPLY_ADD
from model.mechanics.matrices import Matrix, freeze, sample, zeros
from model.mechanics.warps import LANES, WARPGROUP_WARPS
from model.quantity import Count
from model.topic import Frozen, Trace

Cell = tuple[int, int]

SHAPES = {"m16n8k16": (16, 8, 16), "m16n8k8": (16, 8, 8)}
# The generation that brought each shape, and its compute capability.
FIRST_ON = {"m16n8k16": ("Ampere", 8.0), "m16n8k8": ("Turing", 7.5)}
# The PTX ISA lays fragments out over 8 groups of 4 lanes, in 32-bit registers.
GROUPS, GROUP_LANES = 8, 4
REGISTER_BITS = 32
# The bits that a value takes in memory.
FORMAT_BITS = {"fp32": 32, "tf32": 32, "bf16": 16, "fp16": 16, "fp8": 8, "fp4": 4, "int8": 8}


class Params(Frozen):
    shape: Literal["m16n8k16", "m16n8k8"] = Field(
        "m16n8k16", description="The shape of the 16-bit instruction"
    )
    seed: Count = Field(0, ge=0, le=2**32 - 1, description="Seed of the values multiplied")


class Operand(Frozen):
    """A matrix spread over a warp. `fragments[lane]` lists that lane's (row, column) in register order."""

    values: Matrix
    owners: Matrix
    fragments: tuple[tuple[Cell, ...], ...]
    bits: int
    values_per_lane: int
    registers_per_lane: int


class Peak(Frozen):
    """`speedup` is over FP32 on the ordinary lanes, where that peak is published."""

    format: str
    bits: int
    used_bits: int
    peak: float
    speedup: float | None


class Float(Frozen):
    """A sum of ones in this format `sticks_at` a value, because one more is rounded away."""

    name: str
    exponent_bits: int
    mantissa_bits: int
    digits: int
    largest: float
    sticks_at: int


class Pace(Frozen):
    """One partition at its peaks: the FMAs of a cycle, and the cycles for which an instruction holds it."""

    fma_rate: float
    mma_rate: float
    fma_cycles: float
    mma_cycles: float
    gain: float


class Generation(Frozen):
    """A tensor-core instruction at its largest BF16 shape on one SM, and the `threads` that issue it.

    `inputs` and `sums` say where those usually lie. The later two can also take A from beside the sums.
    """

    name: str
    architecture: str
    threads: int
    m: int
    n: int
    k: int
    multiply_adds: int
    inputs: str
    sums: str
    on_this_gpu: bool


class Result(Frozen):
    """D = A × B + C, with D in C's layout. `scalar_instructions` would do the same without tensor cores.

    `architecture` brought this shape, so it is not `on_this_gpu` if the GPU is older.
    `inputs` counts the numbers of A and B, and `scalar_inputs` those that FMAs would read.
    There is no `pace` without the GPU's peaks.
    """

    architecture: str
    on_this_gpu: bool
    m: int
    n: int
    k: int
    multiply_adds: int
    flops: int
    lanes: int
    group_lanes: int
    scalar_multiply_adds: int
    scalar_instructions: int
    inputs: int
    scalar_inputs: int
    groups: int
    a: Operand
    b: Operand
    c: Operand
    d: Matrix
    pace: Pace | None
    peaks: tuple[Peak, ...]
    floats: tuple[Float, ...]
    generations: tuple[Generation, ...]


class State(Frozen):
    """Each `lane` hands over its fragments; then column `k` of A times row `k` of B joins the sums.

    That order is for the eye: the hardware's is not published.
    """

    phase: Literal["start", "gather", "multiply"]
    lane: int | None = None
    lanes_gathered: int
    k: int | None = None
    multiply_adds: int = 0
    sums: Matrix


Run = Trace[Params, Result, State]


def run(gpu: Gpu, params: Params) -> Run:
    m, n, k = SHAPES[params.shape]
    random = Random(params.seed)
    a = _operand(sample(random, m, k), "bf16")
    b = _operand(sample(random, k, n), "bf16", by_columns=True)
    c = _operand(sample(random, m, n), "fp32")
    states = tuple(_states(a.values, b.values, c.values))
    architecture, capability = FIRST_ON[params.shape]
    result = Result(
        architecture=architecture,
        on_this_gpu=gpu.compute_capability >= capability,
        m=m,
        n=n,
        k=k,
        multiply_adds=m * n * k,
        flops=FLOPS_PER_MULTIPLY_ADD * m * n * k,
        lanes=LANES,
        groups=GROUPS,
        group_lanes=GROUP_LANES,
        scalar_multiply_adds=LANES,
        scalar_instructions=m * n * k // LANES,
        inputs=m * k + k * n,
        scalar_inputs=2 * m * n * k,
        a=a,
        b=b,
        c=c,
        d=states[-1].sums,
        pace=_pace(gpu, m * n * k),
        peaks=tuple(_peak(gpu, name) for name in FORMAT_BITS if _is_listed(gpu, name)),
        floats=tuple(
            Float(
                name=each.name,
                exponent_bits=each.exponent_bits,
                mantissa_bits=each.mantissa_bits,
                digits=each.digits,
                largest=each.largest,
                sticks_at=each.sticks_at,
            )
            for each in (FP32, FP16, BF16, TF32)
        ),
        generations=_generations(gpu),
    )
    return Trace(params, result, states)


def _operand(values: Matrix, number_format: str, by_columns: bool = False) -> Operand:
    rows, columns = len(values), len(values[0])
    fragments = tuple(
        tuple((row, column) for column, row in _fragment(lane, columns, rows))
        if by_columns
        else _fragment(lane, rows, columns)
        for lane in range(LANES)
    )
    owners = zeros(rows, columns)
    for lane, cells in enumerate(fragments):
        for row, column in cells:
            owners[row][column] = lane
    bits, per_lane = FORMAT_BITS[number_format], len(fragments[0])
    return Operand(
        values=values,
        owners=freeze(owners),
        fragments=fragments,
        bits=bits,
        values_per_lane=per_lane,
        registers_per_lane=per_lane * bits // REGISTER_BITS,
    )


def _fragment(lane: int, rows: int, columns: int) -> tuple[Cell, ...]:
    """In every 8×8 square, a lane holds two neighbours in the row of its group."""
    group, place = divmod(lane, GROUP_LANES)
    return tuple(
        (row, first + neighbour)
        for first in range(2 * place, columns, 2 * GROUP_LANES)
        for row in range(group, rows, GROUPS)
        for neighbour in (0, 1)
    )


def rate(gpu: Gpu) -> float:
    """The FMAs that one partition's tensor core does in a cycle, at its 16-bit peak."""
    clock = gpu.tensor_clock if gpu.has("tensor_clock") else gpu.clock
    exact = gpu.peak(gpu.half_engine) / FLOPS_PER_MULTIPLY_ADD / (gpu.sms * gpu.partitions * clock)
    built = 2.0 ** round(math.log2(exact))  # data sheets round their peaks
    return built if math.isclose(exact, built, rel_tol=PEAK_TOLERANCE) else exact


def _pace(gpu: Gpu, multiply_adds: int) -> Pace | None:
    if not all(map(gpu.has, ("sms", "partitions", "fp32_lanes", "clock", f"peak_{gpu.half_engine}"))):
        return None
    mma_rate, fma_rate = rate(gpu), gpu.fp32_lanes / gpu.partitions
    return Pace(
        fma_rate=fma_rate,
        mma_rate=mma_rate,
        fma_cycles=LANES / fma_rate,
        mma_cycles=multiply_adds / mma_rate,
        gain=mma_rate / fma_rate,
    )


def _is_listed(gpu: Gpu, name: str) -> bool:
    """FP16 runs as fast as BF16, so it only stands in for it."""
    return gpu.has(f"peak_{name}") and (name != "fp16" or gpu.half_engine == name)


def _peak(gpu: Gpu, name: str) -> Peak:
    speedup = gpu.peak(name) / gpu.peak("fp32") if gpu.has("peak_fp32") else None
    bits = FORMAT_BITS[name]
    used_bits = TF32.bits if name == "tf32" else bits
    return Peak(format=name, bits=bits, used_bits=used_bits, peak=gpu.peak(name), speedup=speedup)


def _generations(gpu: Gpu) -> tuple[Generation, ...]:
    major = int(gpu.compute_capability)
    return tuple(
        Generation(
            name=name,
            architecture=architecture,
            threads=threads,
            m=m,
            n=n,
            k=k,
            multiply_adds=m * n * k,
            inputs="registers" if name == "mma" else "shared memory",
            sums="Tensor Memory" if name == "tcgen05" else "registers",
            on_this_gpu=on_this_gpu,
        )
        for name, architecture, threads, (m, n, k), on_this_gpu in (
            ("mma", "Ampere", LANES, SHAPES["m16n8k16"], major >= 8),
            ("wgmma", "Hopper", WARPGROUP_WARPS * LANES, (64, 256, 16), major == 9),
            ("tcgen05", "Blackwell", 1, (128, 256, 16), major in (10, 11)),
        )
    )


def _states(a: Matrix, b: Matrix, c: Matrix) -> Iterator[State]:
    yield State(phase="start", lanes_gathered=0, sums=c)
    for lane in range(LANES):
        yield State(phase="gather", lane=lane, lanes_gathered=lane + 1, sums=c)
    sums = [list(row) for row in c]
    cells = list(product(range(len(c)), range(len(c[0]))))
    for k in range(len(b)):
        for row, column in cells:
            sums[row][column] += a[row][k] * b[k][column]
        done = (k + 1) * len(cells)
        yield State(phase="multiply", lanes_gathered=LANES, k=k, multiply_adds=done, sums=freeze(sums))
