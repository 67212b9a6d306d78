"""What is named and pointed at on the way down to a warp and back."""

from model.topics import decode
from narration.figures import large, plural
from scenes.kit.canvas import Canvas
from scenes.kit.equation import Term, equation
from scenes.kit.labels import callout
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import clamp, part, stagger
from scenes.kit.theme import (
    ACTIVE,
    BACKGROUND,
    COMPUTE,
    HBM,
    INK,
    L2,
    LINE,
    MUTED,
    PANEL,
    READ,
    REGISTER,
    SHARED,
)
from scenes.pictures.anatomy import multiprocessor as inside
from scenes.pictures.anatomy.chip_tour import FLIGHT, Tour
from scenes.pictures.anatomy.multiprocessor import PARTITIONS
from scenes.pictures.anatomy.opening import CODE_LINES, code_lines
from video.moment import Moment

OVER_REGISTERS = Box(290, 230, 610, 330)
THREAD_CARD = Box(720, 170, 680, 450)


def counted_sms(c: Canvas, m: Moment, tour: Tour) -> None:
    """One SM is named, and then all of them light in turn."""
    counted = m.ramp("counting", 1.6) * tour.sms
    for sm, place in enumerate(tour.die.sms):
        lit = 1 if place == tour.sm else max(clamp(counted - sm), 1 - m.cue("unit"))
        inside.miniature(c, place, lit=lit)
    with c.fade(m.during("unit", "around")):
        c.rect(tour.sm.inset(-4), stroke=INK, thickness=5, radius=8)
        at = STAGE.right - 200, tour.sm.centre[1]
        c.line([tour.sm.at(1, 0.5, 4), (at[0] - 10, at[1])], INK, 4)
        c.text("one SM", at, 52, INK, font="bold")
    with c.fade(m.during("counting", "around")):
        at, count = STAGE.at(0, 0.46, 100), str(max(round(counted), 1))
        c.text(count, at, 100, INK, "centre", font="bold", name="sm-count")
        c.text("SMs", (at[0], at[1] + 100), 60, INK, "centre", font="bold")


def around_the_sms(c: Canvas, m: Moment, tour: Tour) -> None:
    with c.fade(m.cue("memory")):
        for bank in tour.die.memory_banks():
            c.rect(bank, stroke=HBM, thickness=7, radius=12)
            for line, words in enumerate(("main", "memory", f"({m.fact('memory_kind', str)})")):
                at = bank.at(0.5, 0.5, dy=50 * (line - 1))
                c.text(words, at, READ, HBM, "centre", font="bold", within=bank.width - 16)
    with c.fade(m.cue("cache")):
        c.rect(tour.die.cache, stroke=L2, thickness=6, radius=8)
        c.text("L2 cache", tour.die.cache.centre, 38, L2, "centre", font="bold")


def sm_parts(c: Canvas, m: Moment) -> None:
    """On an SM's sheet."""
    for index in PARTITIONS:
        box = inside.partition_box(index)
        with c.fade(stagger(m.ramp("quarters", 1.2), index, len(PARTITIONS))):
            c.rect(box, stroke=INK, thickness=4, radius=10)
            c.text("partition", box.at(0.41, 0.54), 44, INK, "centre", font="bold", plate=BACKGROUND)


def the_store(c: Canvas, m: Moment) -> None:
    """On an SM's sheet."""
    store = inside.SHARED_MEMORY
    c.rect(store, stroke=SHARED, thickness=7, radius=10, opacity=m.cue("store"))
    with c.fade(m.cue("own-cache")):
        c.text("L1 cache", store.at(0.225, 0.5), 42, SHARED, "centre", font="bold")
    with c.fade(m.cue("yours")):
        c.line([store.at(0.45, 0), store.at(0.45, 1)], SHARED, 3, dash=8)
        c.text("shared memory", store.at(0.725, 0.5), 42, SHARED, "centre", font="bold")


def partition_parts(c: Canvas, m: Moment, partition: inside.Partition) -> None:
    """On a partition's sheet, as are the next three."""
    cores, tensor_cores = partition.cores, partition.tensor_cores
    for cue, box, words, colour in (
        ("lanes", inside.CORES, f"{cores} CUDA cores" if cores else "CUDA cores", COMPUTE),
        ("tensor", inside.TENSOR_CORE, "tensor core" + "s" * (tensor_cores > 1), COMPUTE),
        ("registers", inside.REGISTERS.moved(40, 0), "registers", REGISTER),
        ("pick", inside.SCHEDULER.moved(-14, 0), "scheduler", INK),
    ):
        with c.appear(m.cue(cue)):
            c.text(words, box.at(0, 0, dy=-46), 40, colour, font="bold", name=f"part:{cue}")
    with c.appear(m.cue("held")):
        at = inside.REGISTERS.at(1, 0, dy=-46)
        c.text(plural(partition.slots, "warp"), at, 40, ACTIVE, "right", font="bold", name="part:slots")


def multiply_add(c: Canvas, m: Moment, partition: inside.Partition) -> None:
    """What one core does, drawn out of it."""
    core = partition.core_boxes()[0]
    grown = m.cue("product", 0.6)
    card = core.towards(OVER_REGISTERS, grown)
    with c.fade(clamp(4 * grown) * (1 - m.cue("parts", 0.4))):
        for side in (0, 1):
            c.line([core.at(0, side), card.at(1, side)], COMPUTE, 2)
        c.rect(card, BACKGROUND, COMPUTE, thickness=3, radius=16)
        with c.fade(part(grown, 0.8, 1)):
            plus = m.cue("plus", 0.4)
            terms = [Term("𝑎", REGISTER), Term("×", COMPUTE), Term("𝑏", REGISTER)]
            terms += [Term("+", COMPUTE, plus), Term("𝑐", REGISTER, plus)]
            equation(c, terms, OVER_REGISTERS.at(0.5, 0.36), 116)
        with c.appear(m.cue("fma")):
            c.text("one FMA", OVER_REGISTERS.at(0.5, 0.77), 52, COMPUTE, "centre", font="bold")


def tensor_peak(c: Canvas, m: Moment) -> None:
    """The opening's peak and the CUDA cores', each beside the unit whose copies give it."""
    room, copies = Box.spanning(inside.SCHEDULER, inside.REGISTERS), m.fact("sms", int) * len(PARTITIONS)
    c.rect(room.inset(-16), PANEL, opacity=m.during("tensor-peak", "register-file"))
    upper, lower = room._replace(width=room.width - 110).rows(2, 30)
    model = m.trace("one_token", decode.Run).result
    for cue, unit, card, bits, peak in (
        ("core-peak", inside.CORES, upper, m.fact("float_bits", int), m.fact("core_peak", float | None)),
        ("tensor-peak", inside.TENSOR_CORE, lower, m.fact("weight_bits", int), model.peak),
    ):
        with c.appear(m.during(cue, "register-file") * bool(peak)):
            start, end = unit.at(0, 0.5, -12), (card.right + 10, unit.centre[1])
            c.arrow([start, end], INK, 5)
            c.text(f"× {copies}", ((start[0] + end[0]) / 2, end[1] - 44), READ, INK, "centre", plate=PANEL)
            c.rect(card, BACKGROUND, COMPUTE, thickness=3, radius=16)
            c.text(
                f"the whole chip: {copies} partitions", card.at(0.5, 0.17), READ, INK, "centre", font="bold"
            )
            c.text(large(peak or 0), card.at(0.5, 0.5), 80, COMPUTE, "centre", font="bold", name=cue)
            c.text(f"{bits}-bit operations a second", card.at(0.5, 0.82), READ, MUTED, "centre")


def one_thread(c: Canvas, m: Moment, tour: Tour) -> None:
    """One cell of the registers, opened up."""
    cell = tour.partition.slot(tour.warp_slot).columns(tour.partition.warp_size, 3)[14]
    grown, sought = m.cue("few", 0.8), m.between("rows", "few")
    # A frame tries the hardware, and finds the thread among the registers.
    frame = inside.CORES.towards(inside.TENSOR_CORE, part(sought, 0.3, 0.5)).towards(
        cell, part(sought, 0.75, 1)
    )
    c.rect(frame.inset(-8), stroke=ACTIVE, thickness=6, radius=10, opacity=m.during("rows", "few"))
    card = cell.towards(THREAD_CARD, grown)
    with c.fade(clamp(4 * grown) * (1 - m.cue("into-warp", 0.4))):
        c.rect(cell, ACTIVE, INK, thickness=3, radius=2)
        for side in (0, 1):
            c.line([cell.at(1, side), card.at(0, side)], INK, 4)
        c.rect(card, BACKGROUND, ACTIVE, thickness=5, radius=16)
        left, right = Box(THREAD_CARD.left + 50, 300, THREAD_CARD.width - 100, 220).columns(2, 100)
        with c.fade(part(grown, 0.8, 1)):
            c.text("one thread", THREAD_CARD.at(0.5, 0, dy=62), 52, ACTIVE, "centre", font="bold")
            for name, register in zip(("i", "a[i]", "b[i]", "sum"), left.rows(4, 10), strict=True):
                c.rect(register, PANEL, REGISTER, thickness=3, radius=6)
                c.text(name, register.centre, 34, REGISTER, "centre", font="mono")
            c.text("its registers", left.at(0.5, 1, dy=50), READ, REGISTER, "centre")
        with c.fade(m.cue("place")):
            code_lines(c, right, LINE)
            here = right.cell(3 * m.cue("place", 1.8), 0, len(CODE_LINES), 1, 28)
            c.arrow([here.at(0, 0.5, -64), here.at(0, 0.5, -10)], INK, 7)
            c.text("place in the code", right.at(0.45, 1, dy=50), READ, INK, "centre")


def name_warp(c: Canvas, m: Moment, tour: Tour) -> None:
    warp = tour.warp(c)
    c.rect(warp.box.inset(-6), stroke=INK, thickness=4, radius=10, opacity=m.cue("a-row"))
    with c.appear(m.cue("to-warp", 0.5, delay=FLIGHT - 0.3)):
        words, at = f"one warp: {warp.lanes} threads", warp.box.at(0.5, 0, dy=-90)
        c.text(words, at, 76, INK, "centre", font="bold", plate=BACKGROUND, name="warp-size")
    with c.fade(m.cue("numbered", 0.5, delay=1.0)):
        lane = warp.lane(9)
        c.rect(lane, ACTIVE.mix(INK, 0.6), radius=6)
        c.rect(Box(lane.right + 40, lane.bottom + 70, 300, 100), BACKGROUND, radius=10)
        callout(c, "one lane", lane.at(0.5, 1), lane.at(1, 1, 70, 120), INK, size=60)


def counted_threads(c: Canvas, m: Moment, tour: Tour) -> None:
    with tour.on_partition(c):
        counted = tour.partition.slot(0).towards(inside.REGISTERS, m.cue("x-slots")).inset(-6)
        c.rect(counted, stroke=INK, thickness=5, radius=8, opacity=m.during("x-warp", "x-partitions"))


def on_the_way(c: Canvas, m: Moment, tour: Tour) -> None:
    """The chip at the camera's depth. In the partition, a part has its colour from when it is named."""
    afar = 1 - m.cue("to-partition", 0.8)
    lit = {
        "cores": max(afar, m.during("lanes", "register-file"), m.cue("issue")),
        "tensor": max(afar, m.during("tensor", "register-file"), m.cue("multiply")),
        "registers": max(afar, m.cue("registers")),
    }
    slots, swept = tour.partition.slots, m.ramp("registers", 1.4)
    rows = {
        slot: inside.GREY.mix(REGISTER, stagger(swept, slot, slots, 0.2)).mix(ACTIVE, tour.threads)
        for slot in range(slots)
    }
    tour.draw(c, lit, rows)
    with tour.on_sm(c), c.fade(1 - m.cue("to-partition", 0.5)):
        sm_parts(c, m)
    with tour.on_partition(c), c.fade((1 - part(tour.depth, 2, 2.3)) * (1 - m.cue("multiply"))):
        partition_parts(c, m, tour.partition)
        multiply_add(c, m, tour.partition)
        tensor_peak(c, m)
        one_thread(c, m, tour)
    tour.draw_warp(c)
    with c.fade(1 - m.cue("together", 0.3)):
        name_warp(c, m, tour)
