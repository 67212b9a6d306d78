"""Exercises on coalescing."""

from itertools import pairwise
from random import Random

from exercises.exercise import (
    Amount,
    Block,
    Code,
    Exercise,
    Part,
    Subject,
    estimate,
    figure,
    percentage,
    tables,
)
from model.gpu import Gpu
from model.topics.coalescing import LINE_BYTES, SECTOR_BYTES, Params, Result, run
from narration.figures import percent

TYPES = {"half": 2, "float": 4, "double": 8, "float4": 16}
SCALARS = ("half", "float", "double")
FIELDS = ("x", "y", "z", "vx", "vy", "vz", "mass", "charge", "radius", "age")


def subject(gpu: Gpu) -> Subject:
    return Subject(
        "memory coalescing",
        (stride, late_start, structs, matrix, useful_bandwidth),
        (
            f"Global memory is fetched in sectors of {SECTOR_BYTES} bytes, and a cache line is {LINE_BYTES} "
            "bytes. Every array starts at the start of a line. Nothing is in a cache.",
            "A load's efficiency is the bytes that the warp wants, over the bytes fetched.",
            f"A warp has {gpu.warp_size} lanes. Warps are cut from a block with `threadIdx.x` changing "
            "fastest. Lanes, warps and blocks are numbered from 0.",
            "Sizes in bytes: " + ", ".join(f"`{name}` {size}" for name, size in TYPES.items()) + ".",
        ),
        {"Bandwidth of main memory": f"{figure(gpu.memory_bandwidth / 1e9)} GB/s", "1 GB": "10⁹ bytes"},
    )


def stride(gpu: Gpu, random: Random) -> Exercise | None:
    kind, step = random.choice(SCALARS), random.randint(2, 15)
    if step * TYPES[kind] > 1.5 * SECTOR_BYTES:  # beyond a sector, every answer is the same
        return None
    index = f"{step} * threadIdx.x + {random.randrange(1, step)}"
    result = run(gpu, Params(index=index, elem_bytes=TYPES[kind])).result
    return Exercise(
        "A strided load",
        [f"A block of one warp reads `a`, an array of `{kind}`.", Code(f"{kind} x = a[{index}];")],
        [_sectors("How many sectors does the warp fetch?", result), _efficiency(result)],
    )


def late_start(gpu: Gpu, random: Random) -> Exercise | None:
    kind, shift = random.choice(list(TYPES)), random.randint(1, 40)
    threads, block = random.choice((64, 128, 256)), random.randint(1, 5)
    if threads > gpu.threads_per_block:
        return None
    warp, index = random.randrange(threads // gpu.warp_size), "blockIdx.x * blockDim.x + threadIdx.x"
    place = {"block_dim": threads, "block_idx": block, "warp": warp}
    result = run(gpu, Params(index=f"{index} + {shift}", elem_bytes=TYPES[kind], **place)).result
    first, lines = result.requests[0], [fetch.line for fetch in result.fetches]
    return Exercise(
        "A shifted load",
        [
            f"Blocks of {threads} threads read `a`, an array of `{kind}`. Consider warp {warp} of block "
            f"{block}.",
            Code(f"int i = {index};\n{kind} x = a[i + {shift}];"),
        ],
        [
            Part(
                "How many bytes into the array does the element of its lane 0 start?",
                Amount(first.address, "bytes"),
                [
                    f"That is element {block} × {threads} + {warp} × {result.lanes} + {shift} = "
                    f"{first.element:,}, at byte {first.element:,} × {TYPES[kind]} = {first.address:,}."
                ],
            ),
            _sectors("How many sectors does the warp fetch?", result),
            Part(
                "How many cache lines does it touch?",
                Amount(result.lines, "lines"),
                [
                    f"The first sector is in line ⌊{result.fetches[0].sector:,} / "
                    f"{result.sectors_per_line}⌋ = {lines[0]}, and the last in line "
                    f"⌊{result.fetches[-1].sector:,} / {result.sectors_per_line}⌋ = {lines[-1]}: "
                    f"{lines[-1]} − {lines[0]} + 1 = {result.lines}."
                ],
            ),
            _efficiency(result),
        ],
    )


def structs(gpu: Gpu, random: Random) -> Exercise:
    kind = random.choice(SCALARS)
    fields = FIELDS[: random.randint(2, len(FIELDS) if kind != "double" else 5)]
    wanted, size = random.randrange(len(fields)), TYPES[kind]
    mixed = run(gpu, Params(stride=len(fields), offset=wanted * size, elem_bytes=size)).result
    apart = run(gpu, Params(elem_bytes=size)).result
    return Exercise(
        "An array of structs",
        [
            "A block of one warp reads one field from `p`, an array of `Particle`. The struct has no "
            "padding.",
            Code(
                f"struct Particle {{ {kind} {', '.join(fields)}; }};\n"
                f"{kind} value = p[threadIdx.x].{fields[wanted]};"
            ),
        ],
        [
            _sectors(
                "How many sectors does the warp fetch?",
                mixed,
                f"A particle takes {len(fields)} × {size} = {len(fields) * size} bytes.",
            ),
            _efficiency(mixed),
            _sectors(
                "Each field is given an array of its own. How many sectors does the warp fetch now?", apart
            ),
        ],
    )


def matrix(gpu: Gpu, random: Random) -> Exercise | None:
    across, down = random.choice(((4, 16), (8, 8), (8, 16), (16, 8), (16, 16), (32, 8)))
    width, kind = random.choice((50, 64, 100, 128, 250, 256, 300)), random.choice(("float", "double"))
    if across * down > gpu.threads_per_block:
        return None
    warp = random.randrange(across * down // gpu.warp_size)
    indices = [f"threadIdx.{row} * {width} + threadIdx.{column}" for row, column in ("xy", "yx")]
    place = {"block_dim": f"{across}x{down}", "warp": warp}
    down_columns, along_rows = (
        run(gpu, Params(index=index, elem_bytes=TYPES[kind], **place)).result for index in indices
    )
    first, last = along_rows.place.threads[0][1], along_rows.place.threads[-1][1]
    ys = f"y = {first}" if first == last else f"y from {first} to {last}"
    return Exercise(
        "Which way a warp lies",
        [
            f"A block of {across} × {down} threads (x by y) reads a corner of `m`, a matrix with {width} "
            f"elements of `{kind}` in each row. Consider warp {warp}.",
            Code(f"{kind} x = m[{indices[0]}];"),
        ],
        [
            _sectors(
                "How many sectors does the warp fetch?",
                down_columns,
                f"The warp has x from 0 to {across - 1}, and {ys}.",
            ),
            _efficiency(down_columns),
            _sectors(f"The load is changed to `m[{indices[1]}]`. How many sectors now?", along_rows),
        ],
    )


def useful_bandwidth(gpu: Gpu, random: Random) -> Exercise | None:
    kind, step = random.choice(SCALARS), random.randint(2, 8)
    millions = random.choice((20, 25, 40, 50, 60, 75, 80, 100))
    # Any wider, and a GPU that fetches sectors in pairs would not follow the sheet's rule.
    if step * TYPES[kind] > SECTOR_BYTES or millions * 1e6 * step * TYPES[kind] > gpu.memory_size:
        return None
    result = run(gpu, Params(stride=step, elem_bytes=TYPES[kind])).result
    useful, wanted = result.efficiency * gpu.memory_bandwidth / 1e9, millions * TYPES[kind] / 1e3
    return Exercise(
        "What a stride costs",
        [
            f"{millions} million threads each read one element of `a`, an array of `{kind}`. Nothing else is "
            "read or written, and the kernel keeps main memory's pipe full.",
            Code(f"int i = blockIdx.x * blockDim.x + threadIdx.x;\n{kind} x = a[{step} * i];"),
        ],
        [
            _sectors("How many sectors does the first warp fetch?", result),
            Part(
                "Estimate the rate at which wanted bytes arrive.",
                estimate(useful, "GB/s"),
                [
                    f"Every warp has the efficiency {result.useful_bytes} / ({result.sectors} × "
                    f"{SECTOR_BYTES}) = {percent(result.efficiency, 4)}. That is the wanted share of the "
                    f"pipe: {percent(result.efficiency, 4)} × {figure(gpu.memory_bandwidth / 1e9)} GB/s = "
                    f"{figure(useful)} GB/s."
                ],
            ),
            Part(
                "Estimate the kernel's time.",
                estimate(1e3 * wanted / useful, "ms"),
                [
                    f"It wants {millions} million × {TYPES[kind]} bytes = {figure(wanted)} GB, which takes "
                    f"{figure(wanted)} GB / {figure(useful)} GB/s = {figure(1e3 * wanted / useful)} ms."
                ],
            ),
        ],
    )


def _sectors(ask: str, result: Result, *opening: str) -> Part:
    return Part(ask, Amount(result.sectors, "sectors"), [*opening, *_count_sectors(result)])


def _count_sectors(result: Result) -> list[Block]:
    addresses = [request.address for request in result.requests]
    steps = {later - earlier for earlier, later in pairwise(addresses)}
    if len(steps) > 1:
        sectors = [result.fetches[request.sectors[0]].sector for request in result.requests]
        return [
            *tables({"Lane": range(result.lanes), "Byte": addresses, "Sector": sectors}),
            f"The table has {result.sectors} different sectors.",
        ]
    apart = f"The lanes' elements start {(step := steps.pop()):,} bytes apart"
    if step >= SECTOR_BYTES:
        return [f"{apart}, so each of the {result.lanes} has a sector to itself."]
    first, last = result.fetches[0].sector, result.fetches[-1].sector
    end = addresses[-1] + result.load_bytes - 1
    return [
        f"{apart}, so no sector is skipped. The first byte is in sector ⌊{addresses[0]:,} / {SECTOR_BYTES}⌋ "
        f"= {first:,}, and the last in sector ⌊{end:,} / {SECTOR_BYTES}⌋ = {last:,}. That makes {last:,} − "
        f"{first:,} + 1 = {result.sectors}."
    ]


def _efficiency(result: Result) -> Part:
    return Part(
        "What is the load's efficiency?",
        percentage(result.efficiency),
        [
            f"It wants {result.lanes} × {result.load_bytes} = {result.useful_bytes} bytes, and fetches "
            f"{result.sectors} × {SECTOR_BYTES} = {result.fetched_bytes:,}. The efficiency is "
            f"{result.useful_bytes} / {result.fetched_bytes:,} = {percent(result.efficiency)}."
        ],
    )
