"""What a large patch costs, and what a shared tile saves."""

from model.mechanics.uneven import ceil_div
from model.topics import gemm, occupancy
from narration.figures import data, number, percent
from scenes.kit.canvas import Canvas
from scenes.kit.labels import waste
from scenes.kit.layout import Box
from scenes.kit.motion import clamp, stagger
from scenes.kit.theme import ACTIVE, HBM, IDLE, INK, MUTED, READ, REGISTER, STALL

REQUESTS = Box(120, 270, 1680, 520)
REQUEST_COLUMNS = 8
GAUGE = Box(1010, 470, 800, 110)
SLOTS = Box(1060, 300, 720, 440)


def requests(c: Canvas, naive: gemm.Result, shared: gemm.Result, fallen: float) -> None:
    """Each brick is all that the tiled kernel asks for."""
    bricks = round(naive.loaded_bytes / shared.loaded_bytes)
    rows = ceil_div(bricks, REQUEST_COLUMNS)
    for place in range(bricks):
        brick = REQUESTS.cell(*divmod(place, REQUEST_COLUMNS), rows, REQUEST_COLUMNS, 12)
        gone = stagger(fallen, bricks - place, bricks, 0.3) if place else 0
        c.rect(brick, stroke=HBM.tint(0.55), thickness=2, radius=8)
        c.rect(brick.scaled(1 - gone), HBM, radius=8)
    before = f"obvious kernel: {data(naive.loaded_bytes, 2)} requested"
    c.text(before, REQUESTS.at(0, 1, dy=56), 44, INK, name="requested:naive")
    with c.appear(clamp(fallen * 3 - 2)):
        after = f"shared tiles: {data(shared.loaded_bytes, 2)}"
        c.text(after, REQUESTS.at(0, 0, dy=-56), 52, HBM, font="bold", name="requested:shared")


def register_gauge(c: Canvas, accumulators: float, inputs: float, most: int, marked: float) -> None:
    """One thread's registers. What does not fit is hatched."""
    unit = 0.86 * GAUGE.width / most
    tank = GAUGE._replace(width=most * unit)
    c.rect(tank, IDLE, radius=0)
    c.rect(GAUGE._replace(width=min(accumulators + inputs, most) * unit), REGISTER, radius=0)
    if (over := accumulators + inputs - most) > 0:
        waste(c, Box(tank.right, GAUGE.top, over * unit, GAUGE.height), radius=0)
    needs = f"{number(round(accumulators))} accumulators + {number(round(inputs))} inputs"
    c.text(needs, GAUGE.at(0, 0, dy=-56), 44, REGISTER, font="bold", name="needs")
    with c.fade(marked):
        c.line([tank.at(1, 0, dy=-14), tank.at(1, 1, dy=30)], INK, 5)
        c.text(f"at most {most} registers", tank.at(1, 1, 10, 70), 44, INK, "right", name="most")
        with c.fade(clamp(over / 10)):
            c.text("spills", tank.at(1, 1, 18, 32), READ, STALL, font="bold")


def warp_slots(c: Canvas, result: occupancy.Result, filled: float) -> None:
    """A column for each partition."""
    rows = result.warp_slots // result.partitions
    for slot in range(result.warp_slots):
        row, column = divmod(slot, result.partitions)
        cell = SLOTS.cell(rows - 1 - row, column, rows, result.partitions, 7)
        c.rect(cell, IDLE.mix(ACTIVE, stagger(filled, slot, result.warps)) if slot < result.warps else IDLE)
    c.text("one SM's warp slots", SLOTS.at(0.5, 0, dy=-44), READ, MUTED, "centre")
    with c.appear(filled):
        words = f"occupancy {percent(result.occupancy, 2)}"
        c.text(words, SLOTS.at(0.5, 1, dy=64), 52, ACTIVE, "centre", font="bold", name="occupancy")
