"""What a profile says of the warps: how many lanes work, how many warps there are, and why they wait."""

from collections.abc import Mapping

from model.mechanics.uneven import ceil_div
from narration.figures import number
from scenes.kit.canvas import Canvas
from scenes.kit.emblems import divergence
from scenes.kit.layout import Box
from scenes.kit.motion import clamp, part, stagger
from scenes.kit.theme import ACTIVE, HBM, IDLE, INK, LARGE, MUTED, ON_FILL, PANEL, READ, SHARED

PARTITIONS = 4
INSTRUCTIONS = 5


def lit_rows(c: Canvas, box: Box, lanes: int, lit: float, split: float) -> None:
    """Lanes across and time down, over the picture of a warp that diverges."""
    rows = Box(box.left, box.top, box.width, 250)
    for row in range(INSTRUCTIONS):
        for lane in range(lanes):
            cell = rows.cell(row, lane, INSTRUCTIONS, lanes, 6)
            c.rect(cell, IDLE.mix(ACTIVE, stagger(lit, row, INSTRUCTIONS)), radius=5)
    with c.appear(part(lit, 0.7, 1)):
        c.text(
            "every lane, in every instruction", rows.at(0.5, 1, dy=44), LARGE, ACTIVE, "centre", font="bold"
        )
    with c.appear(split):
        other = Box(box.left, box.bottom - 250, 460, 250)
        c.reuse(divergence.emblem, other)
        c.text("a kernel that diverges", other.at(1, 0.5, 40, -28), LARGE, INK, font="bold")
        c.text("would show fewer", other.at(1, 0.5, 40, 28), LARGE, MUTED)


def tank(c: Canvas, box: Box, slots: int, warps: float) -> None:
    """An SM's warp slots, filled from the bottom."""
    c.rect(box.inset(-8), PANEL, ACTIVE, thickness=3, radius=10)
    levels = ceil_div(slots, PARTITIONS)
    for slot in range(slots):
        level, column = divmod(slot, PARTITIONS)
        cell = box.cell(levels - 1 - level, column, levels, PARTITIONS, 5)
        c.rect(cell, IDLE)
        c.rect(cell, ACTIVE, opacity=clamp(warps - slot))


def two_tanks(c: Canvas, box: Box, report: Mapping[str, float], filled: Mapping[str, float]) -> None:
    slots = int(report["slots"])
    titles = {"theoretical": "fit on this card's SM", "achieved": "there, on average"}
    for half, (key, title) in zip(box.columns(2, 60), titles.items(), strict=True):
        place, warps = (
            Box(half.left + 50, half.top, half.width - 100, half.height - 130),
            round(report[key] * slots),
        )
        tank(c, place, slots, warps * filled[key])
        with c.appear(part(filled[key], 0.5, 1)):
            at = place.at(0.5, 1, dy=56)
            c.text(f"{warps} of {slots} warps", at, 48, ACTIVE, "centre", font="bold", name=f"warps:{key}")
            c.text(title, place.at(0.5, 1, dy=110), READ, INK, "centre")


def waits(c: Canvas, box: Box, report: Mapping[str, float], told: Mapping[str, float], grown: float) -> None:
    """The cycles from one of a warp's instructions to its next, shared out by what it waited for."""
    whole, track = report["between"], Box(box.left + 30, box.centre[1] - 60, box.width - 60, 140)
    words = f"{number(whole, 3)} cycles between a warp's instructions"
    c.text(words, box.at(0.5, 0, dy=30), LARGE, INK, "centre", font="bold", name="between")
    c.rect(track._replace(width=track.width * grown), IDLE)
    for end in (0, 1):
        c.rect(
            Box.around(track.at(end, 0.5, 36 * end - 18), 24, track.height),
            ACTIVE,
            opacity=1 if not end else grown,
        )
    left = track.left
    for key, colour, meaning in (
        ("scoreboard", HBM, "a load from global memory"),
        ("throttle", SHARED, "the queue to L1 and shared"),
    ):
        share = track._replace(left=left, width=track.width * report[key] / whole)
        left = share.right
        c.rect(share._replace(width=share.width * told[key]), colour)
        with c.fade(part(told[key], 0.7, 1)):
            c.text(
                number(report[key], 2), share.centre, 56, ON_FILL, "centre", font="bold", name=f"stall:{key}"
            )
            if key == "scoreboard":
                c.text(meaning, share.at(0, 0, dy=-84), LARGE, colour, font="bold")
                c.line([share.at(0.5, 0, dy=-48), share.at(0.5, 0)], colour, 5)
            else:
                c.text(meaning, share.at(0.5, 1, dy=50), LARGE, colour, "centre", font="bold")
    with c.fade(part(told["throttle"], 0.7, 1)):
        c.text("other waits", ((left + track.right) / 2, track.centre[1]), READ, INK, "centre")
