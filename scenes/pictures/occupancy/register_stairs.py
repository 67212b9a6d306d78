"""One thread's registers, the pool that they come from, and the occupancy. All follow a sweep of `regs`."""

from model.topic import Sweep
from model.topics.occupancy import Result, Run, Stair
from narration.figures import number, percent
from scenes.kit.canvas import Canvas
from scenes.kit.equation import Item, Term, equation
from scenes.kit.labels import callout, counter, waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import Point, lerp, part
from scenes.kit.plot import Axis, Plot
from scenes.kit.theme import ACTIVE, BACKGROUND, INK, PANEL, READ, REGISTER, STALL
from scenes.pictures.occupancy.sm_tanks import RIM, block_tone, register_limit
from scenes.pictures.occupancy.thread_registers import ThreadRegisters
from video.moment import Moment, Step

THREAD = Box(STAGE.left + RIM, 340, 330, 490)
POOL = Box(500, 340, 430, 490)
STAIRS = Box(1090, 340, 730, 490)
OVERFLOW = 84  # pixels of a block that are drawn above the pool


def staircase(c: Canvas, m: Moment) -> None:
    step = m.step("stairs", Sweep[Run])
    run, after = step.before, m.trace("after", Run)
    registers = thread_of(step.trace)
    one_thread(c, registers, run.params.regs, lerp(run.params.regs, step.after.params.regs, step.t))
    with c.fade(m.cue("eights") * (1 - part(step.t, 0, 0.1))):
        registers.unused(c, run.params.regs)
    taken = step.blend(lambda each: register_limit(each.result).per_block)
    small, cut_up = m.trace("small", Run), m.cue("cut-up", 1.2)
    with c.fade(1 - part(cut_up, 0, 0.5)):
        pool(c, run.result, taken, step.blend(lambda each: each.result.blocks))
        with c.fade(m.cue("over", delay=1.6)):
            no_room(c, run.result, taken)
        _product(c, run)
    with c.fade(part(cut_up, 0.5, 1)):
        landed = small.result.blocks * m.ramp("cut-up", 1.6, 0.6)
        pool(c, small.result, register_limit(small.result).per_block, landed)
        _product(c, small)
    plot = _stairs(c, step, m.cue("steps", 1.6))
    before = m.trace("before", Run)
    edge = plot.point(before.params.regs, before.result.occupancy)
    with c.fade(m.during("on-edge", "small-blocks")):
        c.dot(edge, 12, INK)
        callout(c, "our puzzle", (edge[0] + 18, edge[1] + 9), (edge[0] + 80, edge[1] + 40), size=44)
    with c.appear(m.during("all-go", "small-blocks")):
        lost = f"{number(before.result.threads - after.result.threads)} threads gone"
        c.text(lost, (edge[0] + 50, edge[1] + STAIRS.height / 4), READ, STALL, font="bold")
    _finer_stairs(c, m, plot, small, before)


def _finer_stairs(c: Canvas, m: Moment, plot: Plot, small: Run, large: Run) -> None:
    drawn = m.cue("finer", 1.6)
    c.line(_corners(plot, small.result.staircase, plot.x.high), INK, 5, drawn=drawn)
    with c.fade(drawn):
        for run, colour, at in (
            (small, INK, STAIRS.at(1, 0, dy=-40)),
            (large, ACTIVE, STAIRS.at(1, 0.8, -20)),
        ):
            c.text(f"blocks of {number(run.params.threads)}", at, READ, colour, "right", font="bold")
    with c.fade(m.cue("kept")):
        x, y = plot.point(small.params.regs, small.result.occupancy)
        c.dot((x, y), 14, INK)
        above = y - 44 if y - STAIRS.top > 80 else STAIRS.top - 40  # clear of the top step
        c.text(percent(small.result.occupancy, 2), (x + 24, above), 52, INK, font="bold", name="kept")


def thread_of(sweep: Sweep[Run]) -> ThreadRegisters:
    last = sweep.states[-1]
    return ThreadRegisters(THREAD, last.result, last.params.regs)


def one_thread(c: Canvas, registers: ThreadRegisters, count: int, cells: float, counted: float = 1) -> None:
    registers.draw(c, cells)
    with c.fade(counted):
        counter(c, str(count), "registers", THREAD.at(0.5, 0, dy=-135), REGISTER, "centre", name="regs")
    c.text("one thread", THREAD.at(0.5, 1, dy=44), READ, ACTIVE, "centre", font="bold")


def pool(c: Canvas, result: Result, taken: float, blocks: float) -> None:
    """Each block has `taken` so many registers. A fraction of a block is one on its way in or out."""
    c.rect(POOL.inset(-RIM), PANEL, REGISTER, thickness=3, radius=10, name="pool")
    held = f"{number(register_limit(result).capacity)} registers"
    c.text(held, POOL.at(0.5, 1, dy=44), READ, REGISTER, "centre", font="bold")
    for block in range(int(blocks + 0.999)):
        slab = _slab(result, taken, block)
        with c.appear(part(blocks - block, 0, 0.5), -40):
            c.rect(slab, block_tone(REGISTER, block), radius=8, name=f"slab:{block}")
            if slab.height > 1.6 * READ:
                c.text("a block", slab.centre, READ, INK, "centre", font="bold", plate=PANEL)


def no_room(c: Canvas, result: Result, taken: float) -> None:
    """The next block, too tall for what is left of the pool."""
    slab = _slab(result, taken, result.blocks)
    waste(c, slab, radius=8)
    c.line([POOL.at(0, 0, -16, -RIM), POOL.at(1, 0, 16, -RIM)], INK, 4)
    at = POOL.centre[0], (POOL.top + slab.bottom) / 2
    c.text("no room", at, 44, STALL, "centre", font="bold", plate=BACKGROUND)


def _slab(result: Result, taken: float, block: int) -> Box:
    height = POOL.height * taken / register_limit(result).capacity
    bottom = POOL.bottom - block * height
    top = max(bottom - height, POOL.top - OVERFLOW)
    return Box(POOL.left, top, POOL.width, bottom - top).inset(0, 2)


def _product(c: Canvas, run: Run) -> None:
    result = run.result
    product: list[Item] = [
        Term(f"{number(run.params.threads)} threads", ACTIVE, name="product:threads"),
        "×",
        Term(number(result.registers_per_warp // result.lanes), REGISTER, name="product:each"),
        "=",
        Term(f"{number(register_limit(result).per_block)} registers", REGISTER, name="product:all"),
    ]
    equation(c, product, (POOL.left, STAGE.top + 46), 60, "left")


def _corners(plot: Plot, stairs: tuple[Stair, ...], upto: float) -> list[Point]:
    return [
        plot.point(min(max(edge, plot.x.low), upto), stair.occupancy)
        for stair in stairs
        if stair.first_regs <= upto and stair.last_regs > plot.x.low
        for edge in (stair.first_regs - 1, stair.last_regs)
    ]


def _stairs(c: Canvas, step: Step[Sweep[Run]], onward: float) -> Plot:
    """As far as the sweep has come, and then `onward` to the end of the axis."""
    runs, result = step.trace.states, step.before.result
    edges = tuple(stair.last_regs for stair in result.staircase[:-1])
    x = Axis(runs[0].params.regs - 4, edges[-1], "registers a thread", marks=edges)
    plot = Plot(STAIRS, x, Axis(0, 1, "occupancy", write=percent, marks=(0, 0.5, 1)))
    c.rect(STAIRS, BACKGROUND, radius=0, name="stairs")
    regs = lerp(step.before.params.regs, step.after.params.regs, step.t)
    here = plot.point(regs, step.blend(lambda run: run.result.occupancy))
    walked = _corners(plot, result.staircase, step.before.params.regs)
    walked += [(walked[-1][0], here[1]), here]
    if onward:
        walked = _corners(plot, result.staircase, lerp(regs, x.high, onward))
    c.polygon([STAIRS.at(0, 1), *walked, (walked[-1][0], STAIRS.bottom)], ACTIVE.tint(0.25))
    plot.draw(c)
    c.line(walked, ACTIVE, 6)
    c.dot(here, 14, INK, name="marker")
    return plot
