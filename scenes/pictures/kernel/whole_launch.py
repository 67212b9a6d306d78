"""A launch as a whole: its grid and a block, how it fills an SM, and its totals."""

from collections.abc import Sequence
from math import ceil, sqrt

from model.kernel.report import Report
from model.mechanics.warps import LANES, Triple
from narration.figures import large, percent, plural, size
from scenes.kit.canvas import Canvas
from scenes.kit.labels import panel, tag, waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import clamp, stagger
from scenes.kit.theme import (
    ACTIVE,
    BACKGROUND,
    BODY,
    HBM,
    IDLE,
    INK,
    LARGE,
    LINE,
    MUTED,
    READ,
    REGISTER,
    SHARED,
    STALL,
)

MOST_CELLS = 64  # along either side of the grid
SLOTS_A_ROW = 8


def shape(sides: Triple) -> str:
    return " × ".join(f"{each:,}" for each in sides).removesuffix(" × 1").removesuffix(" × 1")


def launch(c: Canvas, report: Report, box: Box, side: int, opened: float, cut: float, ran: float) -> None:
    """The first block grows out of the grid, and is cut into warps. Then the blocks that ran light up."""
    left, right = box.inset(8, 0).moved(0, 56)._replace(height=box.height - 112).columns(2, 0.07 * box.width)
    across, down = report.grid[0], report.grid[1] * report.grid[2]
    if down == 1 and across > 16:  # one long row is wrapped
        across = ceil(sqrt(across))
        down = ceil(report.blocks / across)
    columns, rows = min(across, MOST_CELLS), min(down, MOST_CELLS)
    pitch = min(left.width / columns, left.height / rows, 110)
    grid = Box(left.left, left.top, columns * pitch, rows * pitch)
    c.text(f"grid: {shape(report.grid)}", left.at(0, 0, dy=-32), READ, within=left.width, name=f"grid-{side}")
    c.reuse(_cells, grid, columns, report.blocks if across * down == rows * columns else rows * columns)
    for place, (x, y, z) in enumerate(report.run):
        row, column = divmod(x + report.grid[0] * (y + report.grid[1] * z), across)
        cell = grid.cell(row * rows // down, column * columns // across, rows, columns).inset(pitch * 0.06)
        c.rect(
            cell,
            ACTIVE,
            radius=pitch / 10,
            opacity=stagger(ran, place, report.blocks_run),
            name=f"ran-{side}:{place}",
        )
    with c.appear(clamp(3 * ran)):
        c.text(
            f"we ran {report.blocks_run}",
            (grid.left, grid.bottom + 32),
            READ,
            ACTIVE,
            name=f"blocks-run-{side}",
        )
    warps = report.warps_per_block
    lane = right.width / LANES
    row_pitch = min(right.height / warps, 2.4 * lane)
    block = grid.cell(0, 0, rows, columns).towards(
        Box(right.left, right.top, right.width, warps * row_pitch), opened
    )
    if opened:
        c.rect(block.inset(-6), BACKGROUND, ACTIVE, radius=8)
        c.reuse(_threads, block, report.threads_per_block, cut)
    with c.fade(clamp(3 * opened - 2)):
        c.text(
            f"block: {shape(report.block)}",
            right.at(0, 0, dy=-36),
            READ,
            within=right.width,
            name=f"block-{side}",
        )
    with c.appear(cut):
        c.text(
            plural(warps, "warp"),
            (right.left, right.top + warps * row_pitch + 36),
            READ,
            ACTIVE,
            name=f"warps-{side}",
        )


def slots(c: Canvas, report: Report, box: Box, side: int, needs: float, landed: float, judged: float) -> None:
    assert report.regs is not None and report.occupancy and report.resident_blocks
    c.text(
        report.kernel, box.at(0, 0, 8, 30), LARGE, font="bold", within=box.width - 16, name=f"kernel-{side}"
    )
    with c.appear(needs):
        spans = [
            (plural(report.regs, "register"), REGISTER),
            (" a thread, ", MUTED),
            (size(report.smem) if report.smem else "no", SHARED),
            (" shared" if report.smem else " shared memory", MUTED),
        ]
        c.text(spans, box.at(0, 0, 8, 94), READ, within=box.width - 16, name=f"needs-{side}")
    sm = Box(box.left, box.top + 140, box.width, box.height - 270)
    panel(c, sm, LINE)
    c.text(f"one SM: {report.warp_slots} warp slots", sm.at(0, 0, 24, 36), BODY, MUTED, name=f"sm-{side}")
    room, rows = (
        Box(sm.left + 24, sm.top + 72, sm.width - 48, sm.height - 96),
        ceil(report.warp_slots / SLOTS_A_ROW),
    )
    for slot in range(report.warp_slots):
        cell, block = (
            room.cell(*divmod(slot, SLOTS_A_ROW), rows, SLOTS_A_ROW, 10),
            slot // report.warps_per_block,
        )
        c.rect(cell, IDLE, radius=8)
        if block < report.resident_blocks and (t := stagger(landed, block, report.resident_blocks)):
            c.rect(
                cell.moved(0, -20 * (1 - t)),
                ACTIVE.mix(INK, 0.3 * (block % 2)),
                radius=8,
                opacity=t,
                name=f"slot-{side}:{slot}",
            )
    with c.appear(judged):
        figure = c.text(
            percent(report.occupancy), box.at(0, 1, 8, -56), 84, ACTIVE, font="bold", name=f"occupancy-{side}"
        )
        limit = (
            "every slot can be filled"
            if report.occupancy == 1
            else f"limited by {' and '.join(report.limiters)}"
        )
        c.text(
            limit,
            (figure.right + 24, box.bottom - 42),
            BODY,
            MUTED,
            within=box.right - figure.right - 32,
            name=f"limit-{side}",
        )


def totals(c: Canvas, reports: Sequence[Report], grown: float, judged: float) -> None:
    """Solid as far as the ideal, and hatched beyond it."""
    measures = [
        ("sectors", "sectors of global memory", HBM, [each.sectors for each in reports]),
        ("passes", "passes of shared memory", SHARED, [each.passes for each in reports]),
        ("warps", "warps, and those that ever split", ACTIVE, [each.whole_warps for each in reports]),
    ]
    used = [each for each in measures[:2] if any(total.cost for total in each[3])]
    measures = used + measures[2:] * (not used or any(each.divergent_warps for each in reports))
    left, room = STAGE.left + (340 if reports[1:] else 0), STAGE.inset(0, 20)
    pitch = min(room.height / len(measures), 300)
    for at, (name, words, colour, counts) in enumerate(measures):
        top, longest = room.centre[1] + (at - len(measures) / 2) * pitch, max(each.cost for each in counts)
        c.text(words, (left, top + 30), READ, colour)
        for side, (report, total) in enumerate(zip(reports, counts, strict=True)):
            height = 150 / len(reports)
            scale = (STAGE.right - 520 - left) / longest * grown
            bar = Box(left, top + 66 + side * height, total.ideal * scale, height - 14)
            if reports[1:]:
                c.text(report.kernel, (left - 24, bar.centre[1]), READ, anchor="right", within=316)
            c.rect(bar, colour, name=f"ideal-{name}:{side}")
            excess = bar._replace(left=bar.right, width=(total.cost - total.ideal) * scale)
            c.rect(excess, colour, opacity=1 - judged)
            with c.fade(judged):
                if name == "warps":  # to split once may cost next to nothing
                    c.rect(excess, colour.tint(0.3), STALL, name=f"excess-{name}:{side}")
                else:
                    waste(c, excess, name=f"excess-{name}:{side}")
            with c.fade(clamp(4 * grown - 3)):
                figure = c.text(
                    large(total.cost),
                    (excess.right + 20, bar.centre[1]),
                    READ,
                    within=260,
                    name=f"total-{name}:{side}",
                )
            if total.cost > total.ideal:
                over = (
                    f"{large(total.cost - total.ideal)} split"
                    if name == "warps"
                    else f"{percent(1 - total.ideal / total.cost, 2)} waste"
                )
                with c.fade(judged):
                    c.text(
                        over,
                        (figure.right + 20, bar.centre[1]),
                        BODY,
                        STALL,
                        within=STAGE.right - figure.right - 20,
                        name=f"over-{name}:{side}",
                    )
    if any(each.blocks_run < each.blocks for each in reports):
        tag(c, "estimated from a sample", STAGE.at(1, 0, dy=26), anchor="right")
    if any(each.made_up for each in reports):
        tag(c, "depends on made-up data", STAGE.at(1, 1, dy=-24), anchor="right")


def _cells(c: Canvas, grid: Box, columns: int, count: int) -> None:
    pitch = grid.width / columns
    for row in range(ceil(count / columns)):
        c.rect(
            Box(grid.left, grid.top + row * pitch, min(columns, count - row * columns) * pitch, pitch).inset(
                0, pitch * 0.06
            ),
            IDLE,
            radius=0,
        )
    for column in range(columns + 1):
        c.rect(
            Box(grid.left + (column - 0.06) * pitch, grid.top, 0.12 * pitch, grid.height),
            BACKGROUND,
            radius=0,
        )


def _threads(c: Canvas, block: Box, threads: int, cut: float) -> None:
    warps = ceil(threads / LANES)
    for warp in range(warps):
        row = block.cell(warp, 0, warps, 1)
        row = row._replace(width=row.width * min(threads - warp * LANES, LANES) / LANES)
        c.rect(row.inset(0, row.height * (0.03 + 0.15 * cut)), ACTIVE, radius=0)
    for lane in range(1, LANES):
        c.rect(
            Box(
                block.left + (lane - 0.06) * block.width / LANES,
                block.top,
                0.12 * block.width / LANES,
                block.height,
            ),
            BACKGROUND,
            radius=0,
        )
