"""A warp at a branch: the program, and beside each part of it the instructions that the warp issues."""

from collections.abc import Iterator
from typing import NamedTuple

from model.topics.divergence import Part, Result, Run, Section
from narration.figures import number, plural
from scenes.kit.canvas import Canvas
from scenes.kit.code import highlighted, listing
from scenes.kit.labels import counter, panel
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import clamp, lerp, stagger
from scenes.kit.theme import ACTIVE, BACKGROUND, MUTED, PANEL, READ, SMALL
from scenes.pictures.divergence.cloth import (
    CODE_COLOURS,
    EMPTY,
    TONES,
    band,
    cells,
    over,
    token,
    votes,
)
from video.moment import Step

CLOTH = Box(570, 262, 1024, 660)
CODE_WIDTH = 460
BRANCH_LINE = 44  # between bands, for `if`, `else` and the closing brace
LEAST_BAND = 36
TWO_LINES = 100  # a band with room for its statement and its length


class Weave(NamedTuple):
    """The rows laid beside the program, one band for each of the result's sections."""

    result: Result
    box: Box = CLOTH
    gap: float = BRANCH_LINE

    @property
    def to_scale(self) -> bool:
        lengths = [section.instructions for section in self.result.sections]
        return all(length * self._room >= LEAST_BAND * sum(lengths) for length in lengths if length)

    @property
    def _room(self) -> float:
        return self.box.height - (len(self.result.sections) - 1) * self.gap

    def bands(self) -> Iterator[tuple[Section, Box]]:
        lengths = [section.instructions for section in self.result.sections]
        least = 0 if self.to_scale else LEAST_BAND
        unit = (self._room - least * sum(map(bool, lengths))) / max(sum(lengths), 1)
        top = self.box.top
        for section, length in zip(self.result.sections, lengths, strict=True):
            box = self.box._replace(top=top, height=length and least + length * unit)
            yield section, box
            top = box.bottom + self.gap

    def band(self, name: Part) -> Box:
        return next(box for section, box in self.bands() if section.part == name)

    def program(self, c: Canvas, test: str, lit: Box | None = None, named: bool = True) -> None:
        """The lines level with `lit` are lit. Unless its parts are `named`, it gives only their lengths."""
        margin = Box(STAGE.left, self.box.top - 8, CODE_WIDTH, self.box.height + 16)
        panel(c, margin, name="program")
        if lit:
            light = lit._replace(left=margin.left, width=margin.width).inset(8, 0)
            c.rect(light, PANEL.mix(ACTIVE, 0.14), ACTIVE, radius=8)
        lines = [line.replace("    ", "  ") for line in listing("divergence.cu", "branch")]
        closers = lines[1].replace("test", test), lines[3], lines[5], ""

        def write(line: str, y: float, code: bool = True) -> None:
            spans = highlighted(line, CODE_COLOURS) if code else [(line, MUTED)]
            c.text(spans, (margin.left + 22, y), READ, font="mono", within=CODE_WIDTH - 36)

        for (section, box), statement, closer in zip(self.bands(), lines[::2], closers, strict=True):
            length = "  " * statement.startswith(" ") + plural(section.instructions, "instruction")
            y, both = box.centre[1], named and box.height >= TWO_LINES
            if section.instructions and named:
                write(statement, y - 22 * both)
            if section.instructions and (both or not named):
                write(length, y + 24 * both, code=False)
            write(closer, box.bottom + self.gap / 2)

    def newest(self, step: Step[Run]) -> Box | None:
        """The band of the instruction that is being issued."""
        if not step.after.part:
            return None
        return self.band(step.before.part or step.after.part).towards(self.band(step.after.part), step.eased)

    def cloth(self, c: Canvas, issued: float) -> None:
        """The first `issued` instructions, over the lanes' empty slots."""
        for section, box in self.bands():
            grown = clamp(issued / section.issued) if section.issued else 0
            issued -= section.issued
            if section.instructions and grown < 1:
                c.reuse(cells, box, section.instructions, self.result.lanes, EMPTY)
            band(c, box, section.mask, section.instructions, TONES[section.part], grown)

    def skipped(self, c: Canvas, remark: str = "") -> None:
        for section, box in self.bands():
            if section.instructions and not section.issued:
                c.text(remark or "no lane here: skipped", box.centre, READ, MUTED, "centre", plate=BACKGROUND)

    def tokens(self, c: Canvas, voted: float = 1, rise: float = 26) -> None:
        """A lane with no thread is a cross."""
        lanes = self.result.lanes
        for lane, yes in enumerate(votes(self.result)):
            at = over(self.box, lanes, lane, rise)
            if lane < len(self.result.place.threads):
                token(c, at, (not yes) * stagger(voted, lane, lanes), name=f"token:{lane}")
            else:
                box = Box.around(at, 22, 22)
                for side in (0.2, 0.8):
                    c.line([box.at(side, 0.2), box.at(1 - side, 0.8)], MUTED, 2.5, name=f"absent:{lane}")

    def number(self, c: Canvas, rise: float = 64) -> None:
        lanes = self.result.lanes
        for lane in (*range(0, lanes - 1, 4), lanes - 1):
            c.text(str(lane), over(self.box, lanes, lane, rise), SMALL, MUTED, "centre")
        c.text("lane", self.box.at(0, 0, -30, -rise), SMALL, MUTED, "right")

    def counter(self, c: Canvas, issued: int) -> None:
        size = 120 if self.result.issued < 1000 else 40
        counter(c, number(issued), "issued", (STAGE.right, self.box.centre[1] - 30), size=size, name="issued")
        for line, words in enumerate(("not counting the", "test and jumps")):
            c.text(words, (STAGE.right, self.box.centre[1] + 110 + 34 * line), SMALL, MUTED, "right")


def issued_so_far(step: Step[Run]) -> float:
    return lerp(step.before.issued, step.after.issued, step.t)
