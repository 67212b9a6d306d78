"""A launch: the grid's blocks piled up wave by wave, and flying from there to their places on the SMs."""

from collections.abc import Sequence
from typing import NamedTuple

from model.topics.launch import Result, Run, State
from narration.figures import large, number
from scenes.kit.canvas import Canvas
from scenes.kit.grid import Grid
from scenes.kit.labels import waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import lerp, stagger
from scenes.kit.ruling import fill_first, rule
from scenes.kit.theme import ACTIVE, BACKGROUND, IDLE, INK, MUTED, PANEL, READ
from scenes.pictures.anatomy.die import Die, die_in
from video.moment import Step

DIE_ROOM = Box(580, STAGE.top + 106, 1260, STAGE.height - 112)
PILE = Box(STAGE.left, 340, 440, 570)
TALLEST_WAVE = 190


class Pile(NamedTuple):
    """A band for each wave, with a column for each SM. One band stands for all the skipped waves."""

    box: Box
    result: Result
    parted: float = 1  # until the bands part, the pile does not give away how many there are

    def band(self, wave: int) -> Grid:
        result = self.result
        bands = result.waves - result.skipped_waves + bool(result.skipped_waves)
        place = bands - 1 if wave == result.waves else min(wave - 1, bands - 2)
        room = self.box._replace(height=min(self.box.height, bands * TALLEST_WAVE))
        return Grid(
            room.cell(place, 0, bands, 1, lerp(2, 14, self.parted)), result.blocks_per_sm, result.sms, 0
        )

    def draw(self, c: Canvas, state: State) -> None:
        result = self.result
        if not result.waves:
            return
        for wave in (*range(1, result.waves - result.skipped_waves), result.waves):
            band, gone = self.band(wave), state.finished + state.running - (wave - 1) * result.blocks_per_wave
            blocks = result.tail_blocks if wave == result.waves else result.blocks_per_wave
            fill_first(c, band, blocks, ACTIVE)
            fill_first(c, band, min(max(gone, 0), blocks), IDLE)
            rule(c, band, BACKGROUND)
        if result.skipped_waves:
            box = self.band(result.waves - 1).box
            words = f"{large(result.skipped_waves)} more"
            c.rect(box, ACTIVE, radius=0, opacity=1 - self.parted)
            with c.fade(self.parted):
                c.text(words, box.centre, READ, MUTED, "centre", within=box.width)


def places(sm: Box, count: int) -> Grid:
    rows = next((rows for rows in (4, 3, 2) if count % rows == 0 and count >= rows * rows), 1)
    return Grid(sm, rows, max(count // rows, 1), 0)


def _dividers(c: Canvas, die: Die, count: int) -> None:
    """Long strips cut a whole row or column of SMs at once."""
    for half in (
        [sm for sm in die.sms if sm.top < die.cache.top],
        [sm for sm in die.sms if sm.top > die.cache.top],
    ):
        span = Box.spanning(*half) if half else die.cache
        for left in sorted({sm.left for sm in half}):
            strip = Box(left, span.top, half[0].width, span.height)
            rule(c, Grid(strip, 1, places(strip, count).columns), PANEL)
        for top in sorted({sm.top for sm in half}):
            strip = Box(span.left, top, span.width, half[0].height)
            rule(c, Grid(strip, places(strip, count).rows, 1), PANEL)


def empty_die(c: Canvas, resident: Sequence[int], wasted: float) -> Die:
    """An SM with no block is hatched, as `wasted` rises."""
    die = die_in(DIE_ROOM, len(resident))
    die.frame(c, 0.5)
    for sm, (box, blocks) in enumerate(zip(die.sms, resident, strict=True)):
        c.rect(box, IDLE.mix(PANEL, wasted * (not blocks)), radius=0, name=f"sm:{sm}")
        with c.fade(wasted * (not blocks)):
            waste(c, box)
    return die


def divide(c: Canvas, die: Die, count: int) -> None:
    """Cuts every SM into its places for blocks."""
    c.reuse(_dividers, die, count)


def blocks_on_die(c: Canvas, step: Step[Run], wasted: float = 0, pile: Pile | None = None) -> None:
    """Blocks fly in from the `pile`, or else grow where they land."""
    result, after = step.trace.result, step.after
    die = empty_die(c, step.before.resident, wasted)
    with c.fade(1 - step.eased if after.event != "land" else 1):
        for sm, (box, resident) in enumerate(zip(die.sms, step.before.resident, strict=True)):
            fill_first(c, places(box, result.blocks_per_sm), resident, ACTIVE, f"resident:{sm}")
    slot = after.slot or 0
    for sm in range(len(after.landed)) if step.t else ():
        room = places(die.sms[sm], result.blocks_per_sm)
        place = room.cell(*divmod(slot, int(room.columns)))
        source = pile.band(after.wave).cell(slot, sm) if pile else place.scaled(0)
        flown = stagger(step.t, sm, len(after.landed), 0.65)
        c.rect(source.towards(place, flown), ACTIVE.mix(INK, 0.5 * (1 - flown**4) * bool(flown)), radius=0)
    divide(c, die, result.blocks_per_sm)


def block_count(c: Canvas, count: int, doing: str) -> None:
    """The one counter, at the top left. It is named for what the blocks are `doing`."""
    c.text(number(count), (STAGE.left, 190), 96, ACTIVE, font="bold", within=PILE.width, name=doing)
    c.text(f"{'block' if count == 1 else 'blocks'} {doing}", (STAGE.left, 276), READ, MUTED)


def over_the_die(c: Canvas, words: str, shown: float, name: str) -> None:
    """A title for the chip."""
    with c.appear(shown):
        at, room = DIE_ROOM.at(0.5, 0, dy=-56), DIE_ROOM.width - 120
        c.text(words, at, 64, INK, "centre", font="bold", within=room, name=name)


def launch(c: Canvas, step: Step[Run], wasted: float = 0, parted: float = 1) -> None:
    """Fills the stage: the blocks that wait on the left, the chip on the right."""
    pile = Pile(PILE, step.trace.result, parted)
    block_count(c, step.before.waiting, "waiting")
    pile.draw(c, step.before)
    blocks_on_die(c, step, wasted, pile)
