"""A timeline with a row for each SM. Whatever no block covers is hatched."""

from typing import NamedTuple

from model.topics.split_k import Piece, Result, Run
from scenes.kit.canvas import Canvas
from scenes.kit.gantt import ON_A_BAR
from scenes.kit.labels import waste
from scenes.kit.layout import Box
from scenes.kit.motion import part, stagger
from scenes.kit.theme import BACKGROUND, COMPUTE, INK, MUTED, PANEL, READ, REGISTER, Colour

ROWS = Box(250, 200, 1590, 660)
MOST_PIECES_DRAWN = 400
MOST_ROWS_NAMED = 8
THINNEST_ROW = 3.5
THINNEST_PARTED = 14  # gaps between thinner rows would turn the yellow olive
RIBBON_HEIGHT, RIBBON_GAP = 140, 36
ROOM_FOR_A_NUMBER = 48


class Rows(NamedTuple):
    sms: int
    length: float  # the time at the right edge
    box: Box = ROWS

    @classmethod
    def of(cls, run: Run) -> "Rows":
        return cls(run.result.sms, run.result.time)

    def x(self, time: float) -> float:
        return self.box.left + self.box.width * time / self.length

    def place(self, sm: int, start: float, end: float) -> Box:
        pitch = self.box.height / self.sms
        row = self.box.cell(sm, 0, self.sms, 1, min(0.2 * pitch, 24) if pitch > THINNEST_PARTED else -1)
        return row._replace(left=self.x(start), width=self.x(end) - self.x(start))

    def frame(self, c: Canvas) -> None:
        c.rect(self.box, PANEL, radius=0, name="rows")
        few = self.sms <= MOST_ROWS_NAMED
        for sm in range(self.sms) if few else (0, self.sms - 1):
            y = min(max(self.place(sm, 0, 0).centre[1], self.box.top + 16), self.box.bottom - 16)
            c.text(f"SM {sm + 1}", (self.box.left - 20, y), READ, INK, "right")
        if not few:
            c.line([self.box.at(0, 0, -70, 56), self.box.at(0, 1, -70, -56)], MUTED, 4, dash=8)
        c.text("time", self.box.at(0, 1, dy=36), READ, MUTED)
        c.arrow([self.box.at(0, 1, 90, 38), self.box.at(0, 1, 170, 38)], MUTED)

    def play(self, c: Canvas, result: Result, now: float) -> None:
        cost = result.shown
        multiplied = min(now, cost.multiply_time)
        self.idle(c, result, multiplied)
        if len(result.pieces) > MOST_PIECES_DRAWN or self.box.height / self.sms <= THINNEST_ROW:
            self._merged(c, result, multiplied)
        else:
            for piece in result.pieces:
                box = self.place(piece.sm, piece.start, min(piece.end, now))
                self.piece(c, box, piece.tile, f"piece:{piece.sm}:{piece.tile}")
        adding = self.x(min(now, cost.time)) - self.x(cost.multiply_time)
        box = self.box._replace(left=self.x(cost.multiply_time), width=adding)
        c.rect(box, REGISTER, radius=0, name="adding")

    def idle(self, c: Canvas, result: Result, until: float) -> None:
        """One hatched box for each run of SMs that finish together."""
        ends = dict.fromkeys(range(self.sms), 0.0) | {piece.sm: piece.end for piece in result.pieces}
        for end in sorted(set(ends.values())):
            rows = [self.place(sm, end, until) for sm, own in ends.items() if own == end]
            if end < until:
                waste(c, Box.spanning(*rows), radius=0, name="idle")

    def at(self, piece: Piece) -> Box:
        return self.place(piece.sm, piece.start, piece.end)

    def ribbon(self, c: Canvas, whole: Run, run: Run, joined: float, marked: float, t: float) -> None:
        """The tiles of `whole` join end to end, part where `run` cuts them, and go to their SMs."""
        with c.fade(1 - part(joined, 0, 0.4)):
            self.idle(c, whole.result, whole.result.multiply_time)
        ribbon = Box.around(self.box.centre, self.box.width - RIBBON_GAP * self.sms, RIBBON_HEIGHT)
        tiles, k = ribbon.columns(whole.result.tiles), run.params.k
        if not marked:
            for piece in whole.result.pieces:
                moved = stagger(joined, piece.tile, len(tiles), 0.6)
                self.piece(c, self.at(piece).towards(tiles[piece.tile], moved), piece.tile)
            return
        for cut, length in enumerate(ribbon.columns(self.sms)[1:], 1):
            x = length.left + RIBBON_GAP * marked * (cut - self.sms / 2)
            with c.fade(1 - part(t, 0, 0.2)):
                c.line([(x, ribbon.top - 70), (x, ribbon.bottom + 70)], INK, 5, drawn=marked, dash=12)
        for piece in run.result.pieces:
            tile, apart = tiles[piece.tile], RIBBON_GAP * marked * (piece.sm - (self.sms - 1) / 2)
            left, width = tile.at(piece.k_start / k, 0)[0], tile.width * (piece.k_end - piece.k_start) / k
            box, flown = tile._replace(left=left + apart, width=width), stagger(t, piece.sm, self.sms, 0.55)
            self.piece(c, box.towards(self.at(piece), flown), piece.tile)

    def marker(self, c: Canvas, time: float, label: str) -> None:
        x = self.x(time)
        c.line([(x, self.box.top), (x, self.box.bottom + 12)], INK, 4, dash=10)
        c.text(label, (x, self.box.bottom + 40), READ, INK, "right")

    def piece(self, c: Canvas, box: Box, tile: int, name: str = "", colour: Colour = COMPUTE) -> None:
        if box.height > ROOM_FOR_A_NUMBER:
            c.rect(box, colour, BACKGROUND, thickness=4, radius=8, name=name)
            if box.width > ROOM_FOR_A_NUMBER + 16 * (tile > 8):
                c.text(str(tile + 1), box.centre, 38, ON_A_BAR, "centre", font="bold")
        else:
            c.rect(box, colour, radius=1, name=name)
            if box.width > 6 and box.left > self.box.left + 1 and name:
                c.rect(box._replace(width=3), BACKGROUND, radius=0)

    def _merged(self, c: Canvas, result: Result, now: float) -> None:
        """One bar for each SM, with a line between waves."""
        for sm, end in {piece.sm: piece.end for piece in result.pieces}.items():
            c.rect(self.place(sm, 0, min(end, now)), COMPUTE, radius=1, name=f"piece:{sm}")
        for start in sorted({piece.start for piece in result.pieces if piece.wave and piece.start < now}):
            c.line([(self.x(start), self.box.top), (self.x(start), self.box.bottom)], BACKGROUND, 3)
