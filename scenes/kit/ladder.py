"""Measured speeds as a staircase of bars, one for each kernel."""

from typing import NamedTuple

from narration.figures import number
from scenes.kit.canvas import Canvas
from scenes.kit.layout import Box
from scenes.kit.motion import clamp
from scenes.kit.roofline import TERA
from scenes.kit.theme import COMPUTE, INK, LARGE, LINE, MUTED, ON_FILL, READ, Colour

BAR_SHARE = 0.72


class Ladder(NamedTuple):
    """`top` FLOP/s fill `box`. Leave 100 below it for the names."""

    box: Box
    rungs: int
    top: float

    def bar(self, rung: int, speed: float) -> Box:
        column, height = self.box.cell(0, rung, 1, self.rungs), self.box.height * speed / self.top
        return Box.around(column.at(0.5, 1, dy=-height / 2), column.width * BAR_SHARE, height)

    def floor(self, c: Canvas) -> None:
        c.line([self.box.at(0, 1), self.box.at(1, 1)], LINE, 2.5)

    def level(self, c: Canvas, speed: float, label: str) -> None:
        """A speed to aim at, right across."""
        y = self.bar(0, speed).top
        c.line([(self.box.left, y), (self.box.right, y)], MUTED, 3, dash=10)
        c.text(label, (self.box.left, y - 32), READ, MUTED)

    def rung(
        self, c: Canvas, rung: int, speed: float, label: str, grown: float, colour: Colour = COMPUTE, *,
        name: str, digits: int = 2, inside: bool = False,
    ) -> Box:  # fmt: skip
        """Its figure is in TFLOP/s, above the bar or `inside` it. A new line in `label` breaks it."""
        bar = self.bar(rung, speed * grown)
        c.rect(bar, colour, radius=5, name=f"bar:{name}")
        with c.fade(clamp(grown * 3)):
            figure, at = number(speed / TERA, digits), bar.at(0.5, 0, dy=36 if inside else -32)
            with c.fade(clamp(bar.height / 20 - 3) if inside else 1):
                ink = ON_FILL if inside else colour
                c.text(figure, at, LARGE, ink, "centre", font="bold", name=f"speed:{name}")
            for line, words in enumerate(label.split("\n")):
                at = bar.at(0.5, 1, dy=32 + 40 * line)
                c.text(words, at, READ, INK, "centre", within=self.box.width / self.rungs - 6)
        return bar
