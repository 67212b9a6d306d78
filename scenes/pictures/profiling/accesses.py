"""One warp's access: to sectors of global memory, and to the banks of shared memory."""

from model.topics import banks, coalescing
from scenes.kit.bank_row import BankRow, queued_word
from scenes.kit.canvas import Canvas
from scenes.kit.layout import Box
from scenes.kit.motion import lerp, part, stagger
from scenes.kit.theme import ACTIVE, HBM, PANEL, READ, SHARED
from scenes.kit.warp import Warp


def sectors(c: Canvas, box: Box, result: coalescing.Result, landed: float) -> None:
    """The lanes' floats land in the sectors that they touch."""
    warp = Warp(box._replace(height=46), result.lanes)
    wall = Box(box.left, box.top + 230, box.width, 110)
    floats = result.sector_bytes // result.load_bytes
    places = wall.columns(result.sectors, 16)
    for index, place in enumerate(places):
        c.rect(place, PANEL, HBM, thickness=4, name=f"sector:{index}")
    warp.draw(c, range(result.lanes))
    c.text("one warp", warp.box.at(0.5, 0, dy=-30), READ, ACTIVE, "centre", font="bold")
    for request in result.requests:
        lane, sector = warp.lane(request.lane), places[request.sectors[0]]
        cell = sector.inset(8).cell(
            0, request.address % result.sector_bytes // result.load_bytes, 1, floats, 3
        )
        t = stagger(landed, request.lane, result.lanes, 0.6)
        c.line([lane.at(0.5, 1), sector.at(0.5, 0)], ACTIVE, 2, drawn=t)
        c.rect(lane.towards(cell, t), ACTIVE, radius=3)


def bank_queue(c: Canvas, box: Box, result: banks.Result, landed: float) -> None:
    """The lanes' words pile up on their banks."""
    row = _bank_row(box, result)
    row.draw(c, lambda bank: part(landed, 0, 0.2) * any(bank in each.banks for each in result.requests))
    c.text(f"{result.banks} banks", row.box.at(0.5, 1, dy=32), READ, SHARED, "centre", font="bold")
    for each in result.requests:
        t = stagger(landed, each.lane, result.lanes, 0.5)
        place = row.slot(each.lane, result.lanes - 1).towards(row.slot(each.banks[0], each.levels[0]), t)
        queued_word(c, place, each.levels[0] * (t > 0.9), f"word:{each.lane}")


def padded_tile(c: Canvas, box: Box, before: banks.Result, after: banks.Result, padded: float) -> None:
    """The tile, with each word over its bank. Padding shears a column into a diagonal."""
    row = _bank_row(box, before)
    tile = Box.spanning(row.slot(0, 0), row.slot(before.banks - 1, before.rows - 1))
    c.rect(tile, PANEL)
    for line in range(before.rows):
        c.rect(row.slot(0, line)._replace(width=tile.width), SHARED.tint(0.18))
    moved = {each.lane: stagger(padded, each.lane, before.lanes, 0.6) for each in before.requests}
    reached = {each.banks[0]: part(moved[each.lane], 0.8, 1) for each in after.requests}
    row.draw(c, lambda bank: 1 if bank == before.requests[0].banks[0] else reached.get(bank, 0))
    for old, new in zip(before.requests, after.requests, strict=True):
        t, level = moved[old.lane], old.row
        word = row.slot(lerp(old.banks[0], new.banks[0], t), level)
        c.line([word.at(0.5, 1), row.bank(new.banks[0]).at(0.5, 0)], ACTIVE, 2, drawn=part(t, 0.9, 1))
        queued_word(c, word, new.levels[0] if t > 0.5 else level, f"word:{old.lane}")


def _bank_row(box: Box, result: banks.Result) -> BankRow:
    """With room below for a label."""
    row = Box(box.left, box.bottom - 96, box.width, min(44, box.width / 20))
    return BankRow(row, result.banks, (box.height - 100) / result.lanes)
