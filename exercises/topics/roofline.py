"""Exercises on the roofline."""

from random import Random

from exercises.exercise import Amount, Choice, Code, Exercise, Part, Subject, estimate, figure, rounded
from model.gpu import Engine, Gpu
from model.mechanics.levels import FP32_BYTES
from model.topics.roofline import Params, Result, run
from narration.figures import number, plural

BOUNDS = {"hbm": "memory bound", "compute": "compute bound"}
CLEAR_OF_RIDGE = 1.15  # so that rounding cannot change which limit is the lower
TILE_SIDES = (2, 4, 8, 16, 32, 64, 128, 256)


def subject(gpu: Gpu) -> Subject:
    tensor = gpu.has(f"peak_{gpu.half_engine}")
    figures = {
        "Bandwidth of main memory": _bandwidth(gpu.memory_bandwidth),
        "FP32 peak": _speed(gpu.peak_fp32),
    }
    if tensor:
        figures[f"{gpu.half_engine.upper()} peak of the tensor cores"] = _speed(gpu.peak(gpu.half_engine))
    return Subject(
        "the roofline",
        (placing, fusion, measured, tile, *[tensor_cores] * tensor),
        (
            "Use the roofline of main memory: transfers and arithmetic overlap perfectly, and nothing "
            "stays in a cache. It gives a ceiling on speed, which a real kernel does not quite reach.",
            f"Arithmetic is FP32 unless you are told otherwise, and a float is {FP32_BYTES} bytes. An add "
            "or a multiply is 1 FLOP, and an FMA is 2.",
            "G is 10⁹, and T is 10¹².",
        ),
        figures,
    )


def placing(gpu: Gpu, random: Random) -> Exercise | None:
    loads, millions = random.randint(1, 4), random.choice((20, 40, 50, 80, 100, 120, 150, 200))
    moved = FP32_BYTES * (loads + 1)
    fmas = max(2, round(_place(gpu, 1).ridge * _ridges(random) * moved / 2))
    point = _place(gpu, 2 * fmas / moved)
    if _near_ridge(point) or millions * 1e6 * moved > gpu.memory_size:
        return None
    work = 2 * fmas * millions * 1e6
    return Exercise(
        "Placing a kernel",
        [
            f"For each of {millions} million elements, a kernel loads {plural(loads, 'float')}, does "
            f"{fmas:,} FMAs, and stores 1 float."
        ],
        [
            _intensity(
                point, f"Divide one element's FLOPs by its bytes: 2 × {fmas:,} / ({loads + 1} × {FP32_BYTES})"
            ),
            _bound(point),
            _ceiling(point),
            Part(
                "Estimate the least time that it can take.",
                estimate(1e3 * work / point.attainable, "ms"),
                [
                    f"It does {millions} million × 2 × {fmas:,} = {_work(work)}, which takes {_work(work)} / "
                    f"{_speed(point.attainable)} = {figure(1e3 * work / point.attainable)} ms."
                ],
            ),
        ],
    )


def fusion(gpu: Gpu, random: Random) -> Exercise | None:
    steps, arrays = random.randint(3, 5), iter("bcdef")
    operands = [next(arrays) if random.random() < 0.5 else str(random.randint(2, 9)) for _ in range(steps)]
    names = ["a", *(f"t{step}" for step in range(1, steps)), "y"]
    lines = [
        f"{names[at + 1]} = {names[at]} {random.choice('+*-')} {each}" for at, each in enumerate(operands)
    ]
    floats = [2 + each.isalpha() for each in operands]
    inputs = 1 + sum(each.isalpha() for each in operands)
    apart, together = FP32_BYTES * sum(floats), FP32_BYTES * (inputs + 1)
    separate, fused = _place(gpu, steps / apart), _place(gpu, steps / together)
    if fused.bound != "hbm":
        return None
    gain = fused.attainable / separate.attainable
    return Exercise(
        "Fusion",
        [
            "Each of these lines of PyTorch runs as a kernel of its own. Every name is a long array of "
            "floats, and only `y` is needed afterwards.",
            Code("\n".join(lines)),
        ],
        [
            Part(
                "For each element of `y`, how many bytes do the kernels move in all?",
                Amount(apart, "bytes"),
                [
                    "Each line loads the arrays on its right, and stores the one on its left. Line by "
                    f"line, that is ({' + '.join(map(str, floats))}) × {FP32_BYTES} = {apart} bytes."
                ],
            ),
            Part(
                "How many bytes would one fused kernel move for each element?",
                Amount(together, "bytes"),
                [
                    "It loads each input once and stores `y`. The rest stays in registers: "
                    f"({inputs} + 1) × {FP32_BYTES} = {together} bytes."
                ],
            ),
            Part(
                "Estimate how many times as fast the fused kernel can be.",
                estimate(gain, "×"),
                [
                    f"Even fused, the intensity is only {steps} / {together} = {figure(fused.intensity)}, "
                    f"below the ridge at {_ridge(fused)}. So time follows the bytes: {apart} / {together} = "
                    f"{figure(gain)}."
                ],
            ),
        ],
    )


def measured(gpu: Gpu, random: Random) -> Exercise | None:
    moved = random.randint(4, 60) * 1e8
    work = float(f"{moved * _place(gpu, 1).ridge * _ridges(random):.2g}")
    point = _place(gpu, work / moved)
    if _near_ridge(point):
        return None
    seconds = float(f"{work / point.attainable / random.uniform(0.15, 0.9):.3g}")
    speed = work / seconds
    return Exercise(
        "How far below the roof",
        [
            f"A profiler says that a kernel did {_work(work)} and moved {figure(moved / 1e9)} GB to and "
            f"from main memory, in {figure(seconds * 1e3)} ms."
        ],
        [
            _intensity(point, f"Divide the work by the bytes: {_work(work)} / {figure(moved / 1e9)} GB"),
            _ceiling(point),
            Part(
                "Estimate how many times as fast it could be, with the same FLOPs and bytes.",
                estimate(point.attainable / speed, "×"),
                [
                    f"It ran at {_work(work)} / {figure(seconds * 1e3)} ms = {_speed(speed)}. The room "
                    f"above it is {_speed(point.attainable)} / {_speed(speed)} = "
                    f"{figure(point.attainable / speed)}."
                ],
            ),
        ],
    )


def tile(gpu: Gpu, random: Random) -> Exercise | None:
    rows, columns = random.choice(TILE_SIDES), random.choice(TILE_SIDES)
    point = _place(gpu, 2 * rows * columns / (FP32_BYTES * (rows + columns)))
    if _near_ridge(point) or max(rows, columns) > 8 * min(rows, columns):
        return None
    return Exercise(
        "A tile of a matrix multiply",
        [
            f"Each block of a matrix multiply works out a tile of {rows} × {columns} results. At each step "
            "it loads one float of A for each row of the tile and one float of B for each column, from "
            "main memory, and does one FMA for each result. There are so many steps that storing the "
            "results does not count."
        ],
        [
            _intensity(
                point,
                "The work of a step grows with the tile's area, and its loads with the edges: "
                f"2 × {rows} × {columns} / (({rows} + {columns}) × {FP32_BYTES})",
            ),
            _bound(point),
            _ceiling(point),
        ],
    )


def tensor_cores(gpu: Gpu, random: Random) -> Exercise | None:
    low, high = _place(gpu, 1).ridge, _place(gpu, 1, gpu.half_engine).ridge
    intensity = float(f"{low * (2 * high / low) ** random.uniform(-0.1, 1):.2g}")
    before, after = _place(gpu, intensity), _place(gpu, intensity, gpu.half_engine)
    if _near_ridge(before) or _near_ridge(after):
        return None
    gain = after.attainable / before.attainable
    return Exercise(
        "A higher roof",
        [
            f"A kernel does {number(intensity)} FLOPs per byte, on the CUDA cores. You move its arithmetic "
            f"to the tensor cores, in {gpu.half_engine.upper()}, with the same FLOPs and the same bytes."
        ],
        [
            _ceiling(before, "Estimate its top speed before the move."),
            _bound(after, "Which side of the new ridge is it on?"),
            Part(
                "Estimate how many times as high its top speed is now.",
                estimate(gain, "×"),
                [
                    _lower_limit(after),
                    f"The gain is {_speed(after.attainable)} / {_speed(before.attainable)} = {figure(gain)}.",
                ],
            ),
        ],
    )


def _place(gpu: Gpu, intensity: float, engine: Engine = "fp32") -> Result:
    return run(gpu, Params(engine=engine, intensity=intensity)).result


def _ridges(random: Random) -> float:
    """A multiple of the ridge, on the slope a little more often than on the roof."""
    return float(2 ** random.uniform(-3.5, 2.5))


def _near_ridge(point: Result) -> bool:
    return 1 / CLEAR_OF_RIDGE < point.intensity / point.ridge < CLEAR_OF_RIDGE


def _intensity(point: Result, working: str) -> Part:
    return Part(
        "What is its arithmetic intensity?",
        rounded(point.intensity, "FLOPs per byte"),
        [f"{working} = {figure(point.intensity)}."],
    )


def _bound(point: Result, ask: str = "Which side of the ridge is it on?") -> Part:
    side = "below" if point.bound == "hbm" else "above"
    return Part(
        ask,
        Choice(tuple(BOUNDS.values()), BOUNDS[point.bound]),
        [f"The ridge is at {_ridge(point)}. Its intensity is {side} that, so it is {BOUNDS[point.bound]}."],
    )


def _ceiling(point: Result, ask: str = "Estimate its top speed.") -> Part:
    return Part(ask, estimate(point.attainable / 1e12, "TFLOP/s"), [_lower_limit(point)])


def _lower_limit(point: Result) -> str:
    slope = _speed(point.intensity * point.bandwidth)
    return (
        f"Memory allows {figure(point.intensity)} × {_bandwidth(point.bandwidth)} = {slope}, and the "
        f"arithmetic {_speed(point.peak)}. The lower is {_speed(point.attainable)}."
    )


def _ridge(point: Result) -> str:
    return f"{_speed(point.peak)} / {_bandwidth(point.bandwidth)} = {figure(point.ridge)}"


def _speed(value: float) -> str:
    return f"{figure(value / 1e12)} TFLOP/s"


def _bandwidth(value: float) -> str:
    return f"{figure(value / 1e9)} GB/s"


def _work(value: float) -> str:
    return f"{figure(value / 1e9)} GFLOP"
