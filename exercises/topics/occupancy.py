"""Exercises on occupancy."""

from random import Random

from exercises.exercise import Amount, Choice, Exercise, Part, Subject, percentage
from model.gpu import Gpu
from model.hardware.figures import KB
from model.mechanics.uneven import ceil_div
from model.topics import launch
from model.topics.occupancy import Limit, Params, Resource, Result, fit
from narration.figures import percent, plural

THREADS = (64, 96, 128, 160, 192, 256, 320, 384, 512)
REGISTERS = range(24, 129)


def subject(gpu: Gpu) -> Subject:
    rules = fit(gpu, Params())
    reserve = f"CUDA adds {rules.smem_reserve // KB} KB" if rules.smem_reserve else "CUDA adds nothing"
    return Subject(
        "occupancy",
        (limiter, register_budget, shared_budget, block_size, waves),
        (
            f"A warp has {rules.lanes} threads. Occupancy is the share of an SM's warp slots that are in "
            "use.",
            f"A thread's registers are rounded up to a multiple of {_register_step(rules)}. An SM's "
            f"registers lie in {rules.partitions} partitions of {rules.registers_per_partition:,}, and all "
            "those of a warp must be in one of them.",
            f"{reserve} to the shared memory of each block. Kernels have opted in to large amounts. A KB is "
            f"{KB:,} bytes.",
        ),
        {
            "SMs": f"{gpu.sms:,}",
            "Warp slots in an SM": f"{gpu.warps_per_sm}",
            "Block slots in an SM": f"{gpu.blocks_per_sm}",
            "Registers in an SM": f"{gpu.registers_per_sm:,}",
            "Shared memory in an SM": f"{gpu.smem_per_sm / KB:g} KB",
        },
    )


def limiter(gpu: Gpu, random: Random) -> Exercise | None:
    # Each resource is as often cheap as dear, so that any of them may be the limiter.
    registers = random.choice((random.randint(16, 32), random.randint(33, 128)))
    kilobytes = random.choice((random.randint(1, 8), random.randint(9, 48)))
    block = _block(random.choice(THREADS), registers, kilobytes)
    result = fit(gpu, block)
    if not result.blocks or len(result.limiters) > 1:
        return None
    return Exercise(
        "Finding the limiter",
        [_described(block)],
        [
            *(
                Part(
                    f"How many blocks would an SM hold if only its {limit.label} counted?",
                    Amount(limit.blocks or 0, "blocks"),
                    [_allowed(block, result, limit)],
                )
                for limit in result.limits
                if limit.resource != "blocks"
            ),
            Part(
                "Which resource is the limiter?",
                Choice(tuple(limit.label for limit in result.limits), result.limiter_labels[0]),
                [f"{_least(result)} The limit comes from the {result.limiter_labels[0]}."],
            ),
            Part("What is the occupancy?", percentage(result.occupancy), [_occupancy(result)]),
        ],
    )


def register_budget(gpu: Gpu, random: Random) -> Exercise | None:
    block = _block(random.choice(THREADS[2:]), random.choice(REGISTERS), 0)
    now = fit(gpu, block)
    if not now.blocks or not (fewer := [stair for stair in now.staircase if stair.blocks > now.blocks]):
        return None
    stair = random.choice(fewer[-2:])
    then = fit(gpu, block.model_copy(update={"regs": stair.last_regs}))
    warps = stair.blocks * now.warps_per_block
    crowded, step = ceil_div(warps, now.partitions), _register_step(now)
    room = now.registers_per_partition // (crowded * now.lanes)
    return Exercise(
        "A budget of registers",
        [_described(block)],
        [
            _blocks(block, now),
            Part(
                f"Launch bounds ask for {stair.blocks} blocks on each SM. At most how many registers may a "
                "thread use?",
                Amount(stair.last_regs, "registers"),
                [
                    f"That is {stair.blocks} × {now.warps_per_block} = {warps} warps, so the fullest "
                    f"partition holds ⌈{warps} / {now.partitions}⌉ = {crowded}. A thread there has room for "
                    f"⌊{now.registers_per_partition:,} / ({crowded} × {now.lanes})⌋ = {room} registers. In "
                    f"multiples of {step}, that is ⌊{room} / {step}⌋ × {step} = {stair.last_regs}."
                ],
            ),
            Part(
                f"What is the occupancy with {stair.blocks} blocks?",
                percentage(then.occupancy),
                [_occupancy(then)],
            ),
        ],
    )


def shared_budget(gpu: Gpu, random: Random) -> Exercise | None:
    block = _block(random.choice(THREADS), random.randint(24, 64), 0)
    most = fit(gpu, block).blocks
    if most < 3:
        return None
    wanted = random.randint(2, min(most, 8))
    sizes = range(gpu.smem_per_sm // wanted // KB + 1, 0, -1)
    fitting = (
        each for each in sizes if fit(gpu, block.model_copy(update={"smem": each * KB})).blocks >= wanted
    )
    largest = next(fitting, 0)
    greedy = _block(block.threads, block.regs, largest + random.randint(1, 12))
    after = fit(gpu, greedy)
    # A GPU file's own cap on one block's share is not on the sheet.
    if not largest or not after.blocks:
        return None
    reserve = after.smem_reserve // KB
    return Exercise(
        "A budget of shared memory",
        [
            f"A kernel has blocks of {block.threads} threads, and each thread uses {block.regs} registers. "
            "You are choosing the size of a tile, which each block will keep in shared memory."
        ],
        [
            Part(
                f"What is the largest tile, in whole KB, with which {wanted} blocks fit on an SM?",
                Amount(largest, "KB"),
                [
                    f"Each block can have ⌊{gpu.smem_per_sm / KB:g} / {wanted}⌋ = {largest + reserve} KB."
                    + f" Without CUDA's part, that is {largest + reserve} − {reserve} = {largest} KB."
                    * bool(reserve)
                    + f" The other resources allow {most} blocks, which is enough."
                ],
            ),
            Part(
                f"What is the occupancy with a tile of {greedy.smem // KB} KB?",
                percentage(after.occupancy),
                [*_limits(greedy, after), _occupancy(after)],
            ),
        ],
    )


def block_size(gpu: Gpu, random: Random) -> Exercise | None:
    registers, each_thread = random.randint(24, 96), random.choice((32, 64, 96, 128))
    sizes = sorted(random.sample((*THREADS, 640, 768, 1024), 2))
    blocks = [_block(threads, registers, threads * each_thread // KB) for threads in sizes]
    results = [fit(gpu, block) for block in blocks]
    if not all(each.blocks for each in results) or results[0].occupancy == results[1].occupancy:
        return None
    return Exercise(
        "Choosing a block size",
        [
            f"Each thread of a kernel uses {registers} registers, and a block needs {each_thread} bytes of "
            "shared memory for each of its threads."
        ],
        [
            Part(
                f"What is the occupancy with blocks of {block.threads:,} threads?",
                percentage(result.occupancy),
                [
                    f"A block asks for {block.threads:,} × {each_thread} / {KB:,} = {block.smem // KB} KB.",
                    *_limits(block, result),
                    _occupancy(result),
                ],
            )
            for block, result in zip(blocks, results, strict=True)
        ],
    )


def waves(gpu: Gpu, random: Random) -> Exercise | None:
    block = _block(random.choice(THREADS), random.choice(REGISTERS), random.choice((0, 4, 8, 12, 16, 24)))
    on_sm = fit(gpu, block)
    grid = int(round(on_sm.blocks * gpu.sms * random.uniform(1.1, 5.9), -1))
    if not grid:
        return None
    result = launch.run(gpu, launch.Params(blocks=grid, **block.model_dump(exclude_unset=True))).result
    wave = result.blocks_per_wave
    return Exercise(
        "Waves",
        [f"{_described(block)} It is launched with {grid:,} blocks, which all take equally long."],
        [
            _blocks(block, on_sm),
            Part(
                "How many waves does the launch take?",
                Amount(result.waves, "waves"),
                [
                    f"A wave is {on_sm.blocks} × {gpu.sms:,} = {wave:,} blocks, so it takes "
                    f"⌈{grid:,} / {wave:,}⌉ = {result.waves}."
                ],
            ),
            Part(
                "What share of a full wave is the last one?",
                percentage(result.tail_use),
                [
                    f"It has {grid:,} − {result.waves - 1} × {wave:,} = {result.tail_blocks:,} blocks, and "
                    f"{result.tail_blocks:,} / {wave:,} = {percent(result.tail_use)}."
                ],
            ),
        ],
    )


def _block(threads: int, registers: int, kilobytes: int) -> Params:
    """Whole warps and whole KB, so that the sheet needs no rule for rounding either."""
    return Params(threads=threads, regs=registers, smem=kilobytes * KB, barriers=0)


def _described(block: Params) -> str:
    shared = f"{block.smem // KB} KB of" if block.smem else "no"
    return (
        f"A kernel has blocks of {block.threads} threads. Each thread uses {block.regs} registers, and each "
        f"block asks for {shared} shared memory."
    )


def _register_step(result: Result) -> int:
    return result.register_granule // result.lanes


def _blocks(block: Params, result: Result) -> Part:
    return Part("How many blocks fit on an SM?", Amount(result.blocks, "blocks"), _limits(block, result))


def _limits(block: Params, result: Result) -> list[str]:
    sentences = [_allowed(block, result, limit) for limit in _counted(result) if limit.resource != "blocks"]
    return [*sentences, _least(result)]


def _counted(result: Result) -> list[Limit]:
    return [limit for limit in result.limits if limit.blocks is not None]


def _allowed(block: Params, result: Result, limit: Limit) -> str:
    warps, per_warp = result.warps_per_block, result.registers_per_warp
    in_partition = result.registers_per_partition // per_warp
    taken = f"({block.smem // KB} + {result.smem_reserve // KB})" if result.smem_reserve else block.smem // KB
    steps: dict[Resource, str] = {
        "warps": f"A block is {block.threads:,} / {result.lanes} = {warps} warps, so the warp slots allow "
        f"⌊{limit.capacity} / {warps}⌋",
        "registers": f"A thread is given {per_warp // result.lanes} registers, so a warp takes "
        f"{per_warp // result.lanes} × {result.lanes} = {per_warp:,}. A partition holds "
        f"⌊{result.registers_per_partition:,} / {per_warp:,}⌋ = {plural(in_partition, 'warp')}, so the "
        f"registers allow ⌊{result.partitions} × {in_partition} / {warps}⌋",
        "smem": f"Counted in KB, the shared memory allows ⌊{limit.capacity / KB:g} / {taken}⌋",
    }
    return f"{steps[limit.resource]} = {plural(limit.blocks or 0, 'block')}."


def _least(result: Result) -> str:
    allowed = ", ".join(str(limit.blocks) for limit in _counted(result))
    return f"With the block slots too, an SM holds min({allowed}) = {plural(result.blocks, 'block')}."


def _occupancy(result: Result) -> str:
    return (
        f"The share of the warp slots in use is {result.blocks} × {result.warps_per_block} / "
        f"{result.warp_slots} = {percent(result.occupancy)}."
    )
