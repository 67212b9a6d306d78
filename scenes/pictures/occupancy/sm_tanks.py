"""An SM as one tank for each resource. A block pours a share into every tank, until one would overflow."""

from collections.abc import Mapping
from typing import NamedTuple

from model.mechanics.uneven import ceil_div
from model.topics.occupancy import Limit, Result, Run, State
from narration.figures import listed, number, percent, plural, size
from scenes.kit.canvas import Canvas
from scenes.kit.labels import counter, panel, waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import part, stagger
from scenes.kit.theme import (
    ACTIVE,
    BACKGROUND,
    BODY,
    IDLE,
    INK,
    L2,
    LINE,
    MUTED,
    PANEL,
    READ,
    REGISTER,
    SHARED,
    SMALL,
    STALL,
    Colour,
    legible,
)
from video.moment import Step

COLOURS = {"warps": ACTIVE, "registers": REGISTER, "smem": SHARED, "blocks": MUTED, "barriers": L2}
CARD = Box(STAGE.left, 170, 390, 750)
CARD_EXIT = CARD.width - 28  # pieces slide this far before they fly, to miss the card's text
TANKS = Box(524, 310, 1110, 520)
VERDICT = TANKS.centre[0], 180
HEADROOM = 0.15  # of a tank's height: how much of an overflow is drawn
RIM = 8
MOST_WARPS_ON_CARD = 32
WIDTHS = {4: (0.85, 0.95, 1.15, 0.85), 5: (0.85, 1.15, 1.15, 0.72, 0.72)}  # by the number of tanks
UNCOUNTED = {"warps": "its warps", "registers": "their registers", "smem": "its shared memory"}
EVERY = dict.fromkeys(COLOURS, 1.0)


def amount(limit: Limit, value: int) -> str:
    return size(value, 4) if limit.resource == "smem" else number(value)


class Tanks(NamedTuple):
    box: Box
    result: Result

    def tank(self, resource: str) -> Box:
        place, count = list(COLOURS).index(resource), len(self.result.limits)
        widths, gap = WIDTHS[count], self.box.width * 0.04
        whole = self.box.cell(0, sum(widths[:place]), 1, sum(widths), gap)
        return whole._replace(width=(whole.width + gap) * widths[place] - gap)

    def shares(self, limit: Limit, block: int) -> list[Box]:
        """What a block takes of one tank. Warps and their registers are dealt across the partitions."""
        result, tank = self.result, self.tank(limit.resource)
        pieces, columns = (result.warps_per_block, result.partitions) if _dealt(limit) else (1, 1)
        height = tank.height * limit.per_block / pieces * columns / limit.capacity
        ceiling, boxes = tank.top - tank.height * HEADROOM, []
        for piece in range(block * pieces, (block + 1) * pieces):
            level, column = divmod(piece, columns)
            bottom, band = tank.bottom - level * height, tank.cell(0, column, 1, columns, 5)
            if bottom <= ceiling + 1:
                break
            top = max(bottom - height, ceiling)
            boxes.append(Box(band.left, top, band.width, bottom - top))
        return boxes

    def draw(self, c: Canvas, shown: Mapping[str, float] = EVERY) -> None:
        """Empty, each over its name and what it holds."""
        roomy = self.box.width / len(self.result.limits) > TANKS.width / 5
        for limit in self.result.limits:
            tank, colour = self.tank(limit.resource), COLOURS[limit.resource]
            columns = self.result.partitions if _dealt(limit) else 1
            levels = limit.capacity // columns if limit.resource in ("warps", "blocks", "barriers") else 1
            with c.fade(shown[limit.resource]):
                c.rect(tank.inset(-RIM), PANEL, colour, thickness=3, radius=10, name=f"tank:{limit.resource}")
                c.reuse(_empty_slots, tank, levels, columns)
                label_size, held = READ if roomy else SMALL, amount(limit, limit.capacity)
                c.text(limit.label, tank.at(0.5, 1, dy=36), label_size, colour, "centre", font="bold")
                c.text(
                    held, tank.at(0.5, 1, dy=77), label_size, INK, "centre", name=f"holds:{limit.resource}"
                )

    def fill(self, c: Canvas, blocks: int) -> None:
        for block in range(blocks):
            for limit in self.result.limits:
                for piece, box in enumerate(self.shares(limit, block)):
                    _piece(c, box, limit, block, f"share:{limit.resource}:{block}:{piece}")

    def play(self, c: Canvas, step: Step[Run], shown: Mapping[str, float] = EVERY) -> None:
        """The blocks so far, with the next one flying in from the card."""
        self.draw(c, shown)
        self.fill(c, step.before.blocks)
        for place, limit in enumerate(self.result.limits):
            if step.t:
                for box in self._flying(place, step.before.blocks, step.t):
                    _piece(c, box, limit, step.before.blocks)

    def refuse(self, c: Canvas, t: float, flying: bool = True) -> None:
        """One block too many: hatched where there is no room for it, and hollow where there is."""
        for place, limit in enumerate(self.result.limits if t else ()):
            full = limit.resource in self.result.limiters
            with c.fade(part(t, 0, 0.15) if flying else t):
                for box in self._flying(place, self.result.blocks, t if flying else 1):
                    if full:
                        waste(c, _slim(box), name=f"refused:{limit.resource}")
                    else:
                        c.rect(_slim(box), stroke=COLOURS[limit.resource])
            if full:
                tank = self.tank(limit.resource)
                c.line([tank.at(0, 0, -16), tank.at(1, 0, 16)], INK, 5, drawn=part(t, 0.7, 1))

    def occupancy(self, c: Canvas, state: State) -> None:
        """It is the level in the first tank."""
        tank = self.tank("warps")
        level = tank.at(0.5, 1 - state.occupancy)
        plate = Box.around((level[0], max(level[1] - 72, tank.top + 66)), min(tank.width - 16, 220), 116)
        c.line([(tank.left - RIM, level[1]), (tank.right + RIM, level[1])], INK, 4)
        c.rect(plate, BACKGROUND, radius=10)
        share = percent(state.occupancy)
        counter(c, share, "occupancy", plate.at(0.5, 0.32), ACTIVE, "centre", size=52, name="occupancy")

    def allowance(self, resource: str) -> Box:
        tank = self.tank(resource)
        return Box.around(tank.at(0.5, 0.25), min(tank.width, 170), 60)

    def allowances(self, c: Canvas, t: float, least: float) -> None:
        """On each tank, the blocks that it alone would allow. `least` greys all but the limiters."""
        for place, limit in enumerate(self.result.limits):
            plate, colour = self.allowance(limit.resource), COLOURS[limit.resource]
            words = f"fits {'any' if limit.blocks is None else number(limit.blocks)}"
            with c.appear(stagger(t, place, len(self.result.limits))):
                c.rect(plate, PANEL, radius=8)
                tone = legible(colour).mix(MUTED, least * (limit.resource not in self.result.limiters))
                c.text(words, plate.centre, 40, tone, "centre", font="bold", name=f"fits:{limit.resource}")

    def outline_limiters(self, c: Canvas, shown: float) -> None:
        for resource in self.result.limiters:
            c.rect(self.tank(resource).inset(-RIM), stroke=STALL, thickness=6, radius=10, opacity=shown)

    def _flying(self, place: int, block: int, t: float) -> list[Box]:
        limit = self.result.limits[place]
        gone, sources = stagger(t, place, len(self.result.limits), 0.55), _card_pieces(self.result, place)
        slid, flown = part(gone, 0, 0.35), part(gone, 0.35, 1)
        return [
            sources[piece % len(sources)].moved(CARD_EXIT * slid, 0).thrown(box, flown, 60)
            for piece, box in enumerate(self.shares(limit, block))
        ]


def block_card(c: Canvas, trace: Run, shown: Mapping[str, float]) -> None:
    """What one block asks for and what it is given after rounding."""
    params, result = trace.params, trace.result
    _, registers, smem, slots, *_ = result.limits
    lines = (
        (plural(params.threads, "thread"), plural(result.warps_per_block, "warp")),
        (f"{plural(params.regs, 'register')} each", f"{number(registers.per_block)} in all"),
        (f"{size(params.smem)} shared", f"{size(smem.per_block, 4)} in all"),
    )
    panel(c, CARD, LINE, name="card")
    c.text("One block", CARD.at(0, 0, 28, 44), 40, font="bold")
    slot = _card_pieces(result, len(lines))[0]
    _piece(c, slot, slots, 0)
    with c.fade(1 - shown.get("blocks", 0)):
        c.text("a slot", slot.at(0.5, 1, dy=22), SMALL, MUTED, "centre")
    for place, (limit, (asked, given)) in enumerate(zip(result.limits, lines, strict=False)):
        band, colour, lit = _card_band(place), COLOURS[limit.resource], shown.get(limit.resource, 0)
        for box in _card_pieces(result, place):
            c.rect(_slim(box), colour)
        with c.fade(1 - part(lit, 0, 0.5)):
            c.text(UNCOUNTED[limit.resource], band.at(0, 0, dy=62), READ, colour, within=band.width)
        with c.fade(part(lit, 0.5, 1)):
            c.text(asked, band.at(0, 0, dy=20), READ, colour, font="bold", within=band.width)
            c.text(given, band.at(0, 0, dy=62), BODY, INK, within=band.width)


def ran_out(c: Canvas, result: Result) -> None:
    words = f"out of {listed(result.limiter_labels)}"
    c.text(words, VERDICT, 56, STALL, "centre", font="bold", within=TANKS.width + 80, name="ran-out")


def blocks_landed(c: Canvas, state: State) -> None:
    counter(c, str(state.blocks), "blocks", (STAGE.right, 520), name="blocks")


def block_tone(colour: Colour, block: int) -> Colour:
    """Every other block is nearer the ink, as a darker amber would be brown."""
    return colour.mix(INK, 0.3 * (block % 2))


def _dealt(limit: Limit) -> bool:
    return limit.resource in ("warps", "registers")


def _card_band(place: int) -> Box:
    return Box(CARD.left + 28, CARD.top + 92, CARD.width - 56, CARD.height - 116).rows(3, 22)[place]


def _card_pieces(result: Result, place: int) -> list[Box]:
    limit = result.limits[place]
    if limit.resource in ("blocks", "barriers"):
        return [Box.around(CARD.at(1, 0, -68, 44), 80, 16)]
    band = _card_band(place)
    icon = Box(band.left, band.top + 94, band.width, band.height - 94)
    if not _dealt(limit):
        return [icon]
    warps, across = min(result.warps_per_block, MOST_WARPS_ON_CARD), result.partitions
    rows = max(ceil_div(warps, across), 2)
    return [icon.cell(rows - 1 - warp // across, warp % across, rows, across, 3) for warp in range(warps)]


def _slim(box: Box) -> Box:
    return box.inset(0, min(1.5, box.height / 5))


def _piece(c: Canvas, box: Box, limit: Limit, block: int, name: str = "") -> None:
    c.rect(_slim(box), block_tone(COLOURS[limit.resource], block), name=name)


def _empty_slots(c: Canvas, tank: Box, levels: int, columns: int) -> None:
    for column in tank.columns(columns, 5):
        for slot in column.rows(levels):
            c.rect(_slim(slot), IDLE)


def register_limit(result: Result) -> Limit:
    return next(limit for limit in result.limits if limit.resource == "registers")
