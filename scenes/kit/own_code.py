"""A user's own expressions as they were typed, and the warp for which they are worked out."""

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from model.mechanics.warps import AXES, LANES, OF_THE_BLOCK, OF_THE_THREAD, Place
from model.reading.expression import LONGEST
from scenes.kit.canvas import Canvas
from scenes.kit.code import PADDING, highlighted
from scenes.kit.labels import panel
from scenes.kit.layout import STAGE, Box
from scenes.kit.theme import ACTIVE, MUTED, SMALL, Colour
from scenes.kit.thread_block import ThreadBlock, sides
from scenes.kit.typed_code import LARGEST, LEADING
from video.drawing.glyphs import text_width

HEADER_LINES, PAGE_LINES = 5, 17
LARGE_IN_HEADER, LARGE_ON_PAGE = 115, 230  # the height that lines may fill before they shrink
INSET = Box(STAGE.right - 470, STAGE.top, 200, 112)  # the small block; its caption is to the right
PAGE_TEXT = 560  # the width of the words beside the large block


def as_typed(text: str) -> str:
    return " ".join(text.split()).removesuffix(";").strip()


def element(index: str) -> str:
    """`data[index]`, unless it names an array of its own."""
    return as_typed(index) if "[" in index else f"data[{as_typed(index)}]"


class OwnCode(NamedTuple):
    place: Place
    definitions: str
    test: str
    statement: str
    remarks: str
    data: Colour  # of the name `data`

    @classmethod
    def of(
        cls,
        place: Place,
        statement: str,
        remarks: Mapping[str, object],
        data: Colour,
        active: str = "1",
    ) -> "OwnCode":
        """Shows each remark that applies, and whatever the code needs to know of its block."""
        definitions = " ".join(f"{name} = {as_typed(value)};" for name, value in place.defined)
        test = "" if as_typed(active) == "1" else f"if ({as_typed(active)})"
        named = set(re.findall(r"[\w.]+", f"{definitions} {test} {statement}"))
        given = [remark for remark, applies in remarks.items() if applies]
        if not named.isdisjoint(OF_THE_BLOCK):
            count = max(len(sides(place)), *(axis + 1 for axis, at in enumerate(place.block_idx) if at), 1)
            index = ", ".join(map(str, place.block_idx[:count]))
            given.append(f"block ({index})" if count > 1 else f"block {index}")
        if place.block_dim and not _is_particular(place):
            given.append(f"blockDim is {'×'.join(map(str, sides(place)))}")
        if place.assumed_width:
            given.append(f"blockDim.x is taken to be {place.assumed_width}")
            place = place.model_copy(update={"block_dim": (place.assumed_width, 1, 1)})
        return cls(place, definitions, test, statement, ", ".join(given), data)

    def header(self, c: Canvas) -> Box:
        """Across the top of the stage, beside a small block. What is too long for that is cut short."""
        if not _is_particular(self.place):
            return self._panel(c, STAGE.width, HEADER_LINES, LARGE_IN_HEADER)
        code = self._panel(c, INSET.left - 24 - STAGE.left, HEADER_LINES, LARGE_IN_HEADER, INSET.height)
        room = INSET._replace(height=code.height)
        block = ThreadBlock.within(room, self.place)
        block._replace(box=block.box.moved(room.right - block.box.right, 0)).draw(c)
        self._caption(c, room.right + 18, room.centre[1] - 18, 34, SMALL)
        return code._replace(width=STAGE.width)

    def page(self, c: Canvas, lit: float) -> None:
        """All of the code, over a large block in which the warp lights up."""
        top = self._panel(c, STAGE.width, PAGE_LINES, LARGE_ON_PAGE).bottom + 24
        if not _is_particular(self.place):
            return
        left = STAGE.left + PAGE_TEXT
        block = ThreadBlock.within(Box(left, top, STAGE.right - left, STAGE.bottom - top - 48), self.place)
        block.draw(c, lit)
        c.text(block.legend, block.box.at(0.5, 1, dy=30), SMALL, MUTED, "centre")
        spans = self._spans() if STAGE.bottom - top > 300 else []
        y = block.box.centre[1] - 20 - 22 * len(spans)
        self._caption(c, STAGE.left + PADDING, y, 64, 40)
        with c.fade(lit):
            for row, span in enumerate(spans):
                at = STAGE.left + PADDING, y + 124 + 44 * row
                c.text(span, at, 28, MUTED, font="mono", name=f"span:{row}")

    def _spans(self) -> list[str]:
        axes = zip(AXES[: len(sides(self.place)) or 1], zip(*self.place.threads, strict=True), strict=False)
        return [f"threadIdx.{axis}: {min(at)}" + f" to {max(at)}" * (max(at) > min(at)) for axis, at in axes]

    def _caption(self, c: Canvas, x: float, y: float, size: float, lesser: float) -> None:
        shape = "×".join(map(str, sides(self.place)))
        block = f"block of {shape}" if shape else "of a 1-D block"
        c.text(f"warp {self.place.warp}", (x, y), size, ACTIVE, font="bold", name="which-warp")
        c.text(block, (x, y + 0.65 * (size + lesser)), lesser, name="block-shape")

    def _panel(self, c: Canvas, width: float, most: int, large: float, least: float = 0) -> Box:
        lines, size = _set(self, width - 2 * PADDING, most, large)
        height = len(lines) * size * LEADING
        box = STAGE._replace(width=width, height=max(height + PADDING, least))
        panel(c, box, name="typed-panel")
        colours = dict.fromkeys(("lane", *OF_THE_THREAD), ACTIVE) | {"data": self.data}
        rows = box.inset(PADDING, (box.height - height) / 2).rows(len(lines))
        for row, (line, place) in enumerate(zip(lines, rows, strict=True)):
            c.text(highlighted(line, colours), place.at(0, 0.5), size, font="mono", name=f"typed:{row}")
        return box


def _is_particular(place: Place) -> bool:
    """Whether another warp of the block could give another answer."""
    return place.matters or len(place.threads) < LANES


@lru_cache(maxsize=16)
def _set(code: OwnCode, room: float, most: int, large: float) -> tuple[list[str], float]:
    """The lines and their size. They shrink, then wrap, then run together, and only then are cut short."""
    parts = [code.definitions, code.test, "  " * bool(code.test) + code.statement]
    for size in (LARGEST, 30, SMALL):
        columns = int(room / text_width("0", size, "mono"))
        lines = _remarked([line for part in parts for line in _wrapped(part, columns)], code.remarks, columns)
        if len(lines) * size * LEADING <= large and max(map(len, parts[1:])) <= columns:
            return lines, size
    attempts = (_remarked(each, code.remarks, columns) for each in _tighter(parts, columns))
    return next(each for each in chain([lines], attempts) if len(each) <= most), SMALL


def _tighter(parts: Sequence[str], columns: int) -> Iterator[list[str]]:
    """Ever shorter settings. The definitions give way first, and the statement last."""
    whole = " ".join(part.strip() for part in parts if part)
    yield _wrapped(whole, columns)
    yield [whole[start : start + columns] for start in range(0, len(whole), columns)]
    for longest in range(2 * LONGEST, 0, -20):
        limits = max(longest - LONGEST, 0), longest // 2, longest
        cut = (_cut(part.strip(), limit) for part, limit in zip(parts, limits, strict=True) if part)
        yield _wrapped(" ".join(cut), columns)


def _cut(text: str, limit: int) -> str:
    """Never within a name or a number, which would then read as another."""
    return text if len(text) <= limit else re.sub(r"[\w.]*$", "", text[:limit]) + "…"


def _wrapped(text: str, columns: int) -> list[str]:
    """Between statements if possible, or else at spaces."""
    lines: list[str] = []
    for statement in re.split(r"(?<=;) ", text):
        if lines and len(lines[-1]) + 1 + len(statement) <= columns:
            lines[-1] += f" {statement}"
        else:
            lines += textwrap.wrap(statement, columns, break_on_hyphens=False)
    return lines


def _remarked(lines: list[str], remarks: str, columns: int) -> list[str]:
    if remarks and len(last := f"{lines[-1]} // {remarks}") <= columns:
        return [*lines[:-1], last]
    return lines + textwrap.wrap(remarks, columns, initial_indent="// ", subsequent_indent="// ")
