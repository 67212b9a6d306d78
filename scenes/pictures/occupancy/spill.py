"""Launch bounds cap a thread's registers; the value that does not fit goes out to memory and back."""

from model.topic import Sweep
from model.topics.occupancy import Run
from narration.figures import number
from scenes.kit.canvas import Canvas
from scenes.kit.code import code_panel, listing
from scenes.kit.emphasis import outline
from scenes.kit.equation import Item, Over, Term, equation
from scenes.kit.labels import block, brace, counter
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import lerp, pulse
from scenes.kit.theme import ACTIVE, HBM, INK, L2, LARGE, READ, REGISTER
from scenes.pictures.occupancy.register_stairs import THREAD, no_room, one_thread, pool, thread_of
from scenes.pictures.occupancy.sm_tanks import register_limit
from video.moment import Moment

SLIDE = 860  # the thread and the pool make way for the memory
MEMORY = Box(STAGE.left, THREAD.top, 170, THREAD.height)
CACHES = MEMORY._replace(left=MEMORY.right + 24, width=190)
COMPILER = Box(STAGE.left + 120, THREAD.top + 20, 480, 170)
CODE = STAGE.left, STAGE.top + 8


def spill(c: Canvas, m: Moment) -> None:
    before, after = m.trace("before", Run), m.trace("after", Run)
    registers, cap = thread_of(m.trace("stairs", Sweep[Run])), before.params.regs
    slid, out, fitted = SLIDE * m.cue("compiler", 1.2), m.cue("goes-out", 1.4), m.cue("fit-again", 1.2)
    taken = lerp(register_limit(after.result).per_block, register_limit(before.result).per_block, fitted)
    with c.shift(slid, 0):
        one_thread(c, registers, cap + 1, cap, 1 - m.cue("bounds", 0.3))
        with c.fade(1 - fitted):
            registers.unused(c, cap + 1)
        pool(c, after.result, taken, lerp(after.result.blocks, before.result.blocks, fitted**4))
        with c.fade(1 - m.cue("fit-again", 0.6)):
            no_room(c, after.result, taken)
        edge = registers.cell(cap).bottom + 2
        c.line([(THREAD.left - 24, edge), (THREAD.right + 24, edge)], INK, 6, drawn=m.cue("capped"))
        with c.appear(m.cue("capped")):
            at = THREAD.at(0.5, 0, dy=56)
            counter(c, str(cap), "at most", at, REGISTER, "centre", size=72, name="cap")
    _bounds(c, m, before)
    home = registers.cell(cap).moved(slid, 0)
    away = Box.around((CACHES.centre[0], home.centre[1]), home.width, home.height)
    _traffic(c, m, away)
    # It comes back into a register that is free by then, and leaves again.
    borrowed = registers.cell(cap - 2 * registers.across).moved(slid, 0)
    back = min(1.5 * pulse(m.ramp("comes-back", 3.2)), 1)
    registers.extra(c, home.thrown(away, out, 40).thrown(borrowed, back, -40))


def _bounds(c: Canvas, m: Moment, run: Run) -> None:
    (line,) = listing("occupancy.cu", "bounds")
    call = f"__launch_bounds__({run.params.threads}, {run.result.blocks})"
    line = line.replace("__launch_bounds__(THREADS, 2)", call)
    with c.appear(m.cue("bounds", delay=0.3)):
        code_panel(c, [line], CODE, {call: ACTIVE}, size=42, name="bounds")
    with c.fade(m.cue("compiler", delay=1.0) * (1 - m.cue("spill", 0.4))):
        block(c, COMPILER, "the compiler", INK, size=52)
        c.arrow([COMPILER.at(1, 0.5, 20), (THREAD.left + SLIDE - 30, COMPILER.centre[1])], INK, 6)
        c.arrow(
            [COMPILER.at(0.5, 0, dy=-100), COMPILER.at(0.5, 0, dy=-12)], ACTIVE, 6, drawn=m.cue("must-fit")
        )
        threads: list[Item] = [
            Term(f"{run.result.blocks} blocks", ACTIVE, name="bound:blocks"),
            "×",
            Term(number(run.params.threads), ACTIVE, name="bound:threads"),
        ]
        held = Term(number(register_limit(run.result).capacity), REGISTER, name="bound:held")
        with c.appear(m.cue("must-fit")):
            equation(
                c, [Term("registers", REGISTER), " ≤ ", Over([held], threads)], (STAGE.left, 700), 56, "left"
            )


def _traffic(c: Canvas, m: Moment, away: Box) -> None:
    start, end = CACHES.right + 30, THREAD.left + SLIDE - 50
    with c.fade(m.cue("spill", delay=0.4)):
        block(c, MEMORY, "", HBM)
        for line, words in enumerate(("main", "memory")):
            c.text(words, MEMORY.at(0.5, 0.5, dy=46 * line - 23), READ, HBM, "centre", font="bold")
        both = Box.spanning(MEMORY, CACHES)
        brace(c, both.at(0, 0, dy=-26), both.at(1, 0, dy=-26), INK)
        c.text("local memory", both.at(0.5, 0, dy=-58), READ, INK, "centre", font="bold")
        block(c, CACHES, "", L2)
        c.text("L1 and L2", CACHES.at(0.5, 1, dy=44), READ, L2, "centre", font="bold")
    outline(c, MEMORY, m.during("really", "caught"), HBM)
    outline(c, CACHES, m.cue("caught"), L2)
    for cue, words, ends, dy in (
        ("goes-out", "store", (end, start), -110),
        ("comes-back", "load", (start, end), 150),
    ):
        y = away.centre[1] + dy
        c.arrow([(x, y) for x in ends], HBM, 6, drawn=m.cue(cue, 1.2))
        with c.fade(m.cue(cue)):
            c.text(words, ((start + end) / 2, y + (40 if dy > 0 else -40)), LARGE, HBM, "centre")
    with c.appear(m.cue("named-spill")):
        c.text("a spill", ((start + end) / 2, away.centre[1] + 20), 72, INK, "centre", font="bold")
