"""One kernel's side of an exhibit: a warp falling into sectors, passes or paths, or bars of repeats."""

from math import ceil, sqrt
from typing import NamedTuple

from model.kernel.exhibits import Exhibit, Spot, View
from model.kernel.report import Report
from model.mechanics.bank_passes import BANKS, PASS_BYTES
from model.mechanics.warps import LANES
from model.topics.coalescing import SECTOR_BYTES
from narration.figures import number, plural
from scenes.kit.canvas import Canvas
from scenes.kit.labels import waste
from scenes.kit.layout import Box
from scenes.kit.motion import clamp, ease, stagger
from scenes.kit.theme import (
    ACTIVE,
    BACKGROUND,
    BODY,
    HBM,
    IDLE,
    INK,
    LINE,
    MUTED,
    READ,
    SHARED,
    SMALL,
    STALL,
    Colour,
)
from scenes.pictures.kernel.array_window import ArrayWindow

FOOT = 96  # for the counter
MOST_SECTOR_ROWS = 8
FLIGHT = 4  # lanes that are in the air at once
UNITS = {"sectors": "sector", "passes": "pass", "split": "way", "atomics": "turn", "reloads": "load"}


class CloseUp(NamedTuple):
    exhibit: Exhibit
    view: View
    report: Report
    box: Box
    side: int

    @property
    def colour(self) -> Colour:
        return {"passes": SHARED, "split": ACTIVE}.get(self.exhibit.kind, HBM)

    def draw(self, c: Canvas, asked: float, placed: float, longer: float = 0, moved: float = 0) -> None:
        """`placed` counts the spots that have landed, with a fraction. The last two show the padding."""
        if self._as_bars:
            self._bars(c, asked, placed)
            return
        self._warp(c)
        if self.exhibit.kind == "split":
            self._all_warps(c, asked)
            starts = [self._lane(lane) for lane in range(LANES)]
        else:
            starts = self._array(c, asked, longer)
        self._pile(c, starts, placed, moved)

    def counter(self, c: Canvas, count: int, judged: float) -> None:
        view, y, kind = self.view, self.box.bottom - 40, self.exhibit.kind
        is_waste = count > view.ideal and judged > 0
        figure = c.text(
            number(count),
            (self._right.left, y),
            84,
            STALL if is_waste else self.colour,
            font="bold",
            name=f"count-{self.side}",
        )
        words = plural(count, UNITS[kind]).partition(" ")[2] + " at most" * self._as_bars
        unit = c.text(words, (figure.right + 16, y + 14), READ, name=f"unit-{self.side}")
        if kind in ("sectors", "passes"):
            with c.appear(judged):
                verdict = f"{view.ideal} would do" if count > view.ideal else "no waste"
                c.text(verdict, (unit.right + 24, y + 14), BODY, MUTED, name=f"ideal-{self.side}")

    @property
    def _as_bars(self) -> bool:
        return self.exhibit.kind in ("atomics", "reloads")

    @property
    def _most(self) -> int:
        """The greater of the two kernels' costs, so that both are drawn to one scale."""
        return max(each.cost for each in self.exhibit.views if each)

    @property
    def _left(self) -> Box:
        return Box(self.box.left + 8, self.box.top + 136, 0.36 * self.box.width, self.box.height - 136 - FOOT)

    @property
    def _right(self) -> Box:
        if self._as_bars:
            return Box(
                self.box.left + 8, self.box.top + 64, self.box.width - 16, self.box.height - 110 - FOOT
            )
        left = self._left.right + 0.05 * self.box.width
        return Box(left, self._left.top, self.box.right - 8 - left, self._left.height)

    def _lane(self, lane: int) -> Box:
        row = Box(self._right.left, self.box.top + 22, self._right.width, 0)
        cell = row.cell(0, lane, 1, LANES, 3)
        return cell._replace(height=min(cell.width * 1.6, 32))

    def _warp(self, c: Canvas) -> None:
        view = self.view
        block = (
            ", ".join(str(at) for at, side in zip(view.block, self.report.grid, strict=True) if side > 1)
            or "0"
        )
        spans = [(f"warp {view.warp}", ACTIVE), (f" of block ({block})", MUTED)]
        c.text(
            spans,
            (self._left.left, self._lane(0).centre[1]),
            BODY,
            within=self._right.left - self._left.left - 16,
            name=f"warp-{self.side}",
        )
        for lane, spot in enumerate(view.spots):
            c.rect(self._lane(lane), ACTIVE if spot else IDLE, radius=3, name=f"lane-{self.side}:{lane}")

    def _array(self, c: Canvas, asked: float, longer: float) -> list[Box]:
        """Returns the place of each lane's element."""
        view, fixed = self.view, self.exhibit.padded
        window = ArrayWindow.of(view, self._left._replace(height=self._left.height - 8))
        padding = fixed.array.row - window.row if fixed and fixed.array and fixed.array.row else 0
        window.draw(c, self.colour, self._right.left - self._left.left - 16, self.side, padding, longer)
        count = max(view.size // window.array.elem_bytes, 1)
        cells = [window.cell(spot.element, count) if spot else window.box for spot in view.spots]
        for lane in (lane for lane, spot in enumerate(view.spots) if spot):
            if t := stagger(asked, lane, LANES):
                c.rect(
                    self._lane(lane).towards(cells[lane], t),
                    ACTIVE,
                    radius=1,
                    name=f"element-{self.side}:{lane}",
                )
        return cells

    def _all_warps(self, c: Canvas, asked: float) -> None:
        room, view, warps = self._left, self.view, self.report.warps
        c.text(plural(warps, "warp"), room.at(0, 0, dy=-28), BODY, name=f"warps-{self.side}")
        c.reuse(_dots, room, warps, view.split_warps, asked)

    def _parcel(self, place: int) -> Box:
        room, kind, most = self._right, self.exhibit.kind, self._most
        across = (
            1 if kind != "sectors" or most <= MOST_SECTOR_ROWS else 2 if most <= 2 * MOST_SECTOR_ROWS else 4
        )
        pitch = min(room.height / ceil(most / across), 170 if kind == "split" else 90)
        box = (
            room._replace(height=pitch)
            .cell(0, place % across, 1, across, 10)
            .moved(0, place // across * pitch)
        )
        return box._replace(height=pitch - min(10, pitch / 5))

    def _landing(self, lane: int, spot: Spot) -> Box:
        parcel = self._parcel(spot.parcel)
        if self.exhibit.kind == "split":
            return self._lane(lane)._replace(top=parcel.top, height=parcel.height)
        byte = parcel.width / (SECTOR_BYTES if self.exhibit.kind == "sectors" else PASS_BYTES)
        size = max(self.view.size, 4) if self.exhibit.kind == "passes" else self.view.size
        return Box(
            parcel.left + (spot.byte & -size) * byte, parcel.top, max(size * byte - 1.5, 2), parcel.height
        )

    def _pile(self, c: Canvas, starts: list[Box], placed: float, moved: float) -> None:
        kind, room, fixed = self.exhibit.kind, self._right, self.exhibit.padded if moved else None
        head = {
            "sectors": f"sectors, of {SECTOR_BYTES} bytes",
            "passes": f"{BANKS} banks across, passes down",
            "split": "the lanes that go each way",
        }
        c.text(
            head[kind], room.at(0, 0, dy=-28), BODY, MUTED, within=room.width, name=f"pile-name-{self.side}"
        )
        spots = [(lane, spot) for lane, spot in enumerate(self.view.spots) if spot]
        for parcel in dict.fromkeys(spot.parcel for lane, spot in spots if placed >= lane + 1):
            with c.fade(1 - clamp(2 * moved) if fixed and parcel >= fixed.cost else 1):
                waste(c, self._parcel(parcel), radius=2, name=f"parcel-{self.side}:{parcel}")
        for lane, spot in spots:
            if t := _flown(placed, lane):
                box = starts[lane].towards(self._landing(lane, spot), t)
                if fixed and (after := fixed.spots[lane]):
                    box = box.towards(self._landing(lane, after), stagger(moved, lane, LANES, 0.6))
                c.rect(box.inset(-1.5, -1.5), BACKGROUND, radius=0, opacity=t == 1)  # hides the hatch behind
                c.rect(
                    box,
                    self.colour if t == 1 else ACTIVE,
                    radius=1,
                    name=f"{'landed' if t == 1 else 'flying'}-{self.side}:{lane}",
                )
        if (
            (array := self.view.array)
            and (latest := [each for each in spots if each[0] < placed])
            and not fixed
        ):
            lane, element = latest[-1][0], latest[-1][1].element
            index = (
                "][".join(map(str, divmod(element, array.row))) if array.row and array.rows else str(element)
            )
            spans = [(f"lane {lane}: ", ACTIVE), (f"{array.name}[{index}]", self.colour)]
            c.text(
                spans,
                (self._left.left, self.box.bottom - 26),
                BODY,
                within=room.left - self._left.left - 20,
                name=f"read-out-{self.side}",
            )

    def _bars(self, c: Canvas, asked: float, placed: float) -> None:
        room, view, spots = self._right, self.view, [spot for spot in self.view.spots if spot]
        assert view.array
        unit = room.height / self._most
        c.text("requests for each element", room.at(0, 0, dy=-34), BODY, MUTED, name=f"pile-name-{self.side}")
        c.line([room.at(0, 1), room.at(1, 1)], LINE, 2)
        for place, spot in enumerate(spots):
            column = room.cell(0, place, 1, LANES, 5)
            with c.fade(stagger(asked, place, len(spots))):
                c.rect(Box(column.left, room.bottom + 4, column.width, 12), self.colour.tint(0.6), radius=2)
            height = unit * spot.parcel * _flown(placed, place)
            needed = min(height, max(unit * view.ideal, 3))
            waste(
                c,
                Box(column.left, room.bottom - height, column.width, height - needed),
                radius=0,
                name=f"excess-{self.side}:{place}",
            )
            c.rect(
                Box(column.left, room.bottom - needed, column.width, needed),
                self.colour,
                radius=0,
                name=f"bar-{self.side}:{place}",
            )
        ends = " to ".join(
            f"{view.array.name}[{each.element}]" for each in dict.fromkeys((spots[0], spots[-1]))
        )
        c.text(
            ends,
            room.at(0, 1, dy=42),
            SMALL,
            INK,
            font="mono",
            within=room.width,
            name=f"array-name-{self.side}",
        )


def _flown(placed: float, spot: int) -> float:
    return ease((placed - spot - 1) / min(FLIGHT, spot + 1) + 1)


def _dots(c: Canvas, room: Box, warps: int, split: tuple[int, ...], marked: float) -> None:
    across = max(ceil(sqrt(warps * room.width / room.height)), min(warps, 8))
    pitch, splits = min(room.width / across, room.height / ceil(warps / across), 44), set(split)
    for warp in range(warps):
        box = Box(
            room.left + warp % across * pitch, room.top + warp // across * pitch, 0.8 * pitch, 0.8 * pitch
        )
        if warp in splits:
            c.rect(box, ACTIVE.tint(0.5).mix(STALL, marked), radius=pitch * 0.4 * (1 - marked))
        else:
            c.rect(box, ACTIVE.tint(0.5), radius=pitch * 0.4)
