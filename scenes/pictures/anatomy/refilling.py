"""Blocks of uneven length: one SM's places through time, and the whole chip as it drains."""

from model.topics.refill import Run, running_at
from scenes.kit.canvas import Canvas
from scenes.kit.gantt import clock
from scenes.kit.labels import tag
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import clamp, lerp, part
from scenes.kit.theme import ACTIVE, IDLE, INK, MUTED, READ
from scenes.pictures.anatomy import waves
from video.moment import Step

TRACKS = Box(580, 200, 1260, 640)
QUEUE = Box(STAGE.left, 340, 440, 500)
QUEUE_ROWS = 20
FLIGHT = 0.12  # from the queue, in the time of a block


def one_sm(c: Canvas, step: Step[Run]) -> None:
    """A row for each place. A block's bar grows for as long as it runs."""
    result, now = step.trace.result, clock(step)
    span = max(result.dry_time, 1) * 1.04
    tracks = TRACKS.rows(result.blocks_per_sm, 12)
    c.text(f"one SM's {len(tracks)} places", TRACKS.at(0, 0, dy=-44), 38, INK, font="bold")
    for track in tracks:
        c.rect(track, IDLE, radius=8)
    left = step.before.waiting / max(step.trace.states[0].waiting, 1) * QUEUE_ROWS
    for row, box in enumerate(QUEUE.rows(QUEUE_ROWS, 3)):
        c.rect(box, IDLE, radius=0)
        c.rect(box._replace(width=box.width * clamp(left - row)), ACTIVE, radius=0)
    for stay in (stay for stay in result.stays if stay.sm == 0 and stay.start <= result.dry_time):
        track = tracks[stay.slot]
        start, end = (track.at(time / span, 0)[0] for time in (stay.start, min(stay.end, now)))
        bar = Box(start, track.top, max(end - start - 12, 20), track.height)
        if stay.start <= now:
            colour = ACTIVE.tint(lerp(1, 0.45, clamp((now - stay.end) / FLIGHT)))
            c.rect(bar, colour, radius=8, name=f"stay:{stay.slot}")
        elif now < result.dry_time and (flown := part(now, stay.start - FLIGHT, stay.start)):
            c.rect(QUEUE.cell(0, QUEUE_ROWS - 1, QUEUE_ROWS, QUEUE_ROWS, 10).towards(bar, flown), ACTIVE, INK)
    c.line([TRACKS.at(now / span, 0, dy=-10), TRACKS.at(now / span, 1, dy=10)], INK, 4)
    c.text("time", TRACKS.at(0, 1, dy=52), READ, MUTED)
    c.arrow([TRACKS.at(0, 1, 96, 52), TRACKS.at(0, 1, 360, 52)], MUTED)
    legend = [("dim: finished", MUTED), ("     bright: running", ACTIVE)]
    c.text(legend, TRACKS.at(1, 0, dy=-44), 38, anchor="right", font="bold")
    tag(c, "illustrative times", TRACKS.at(1, 1, dy=52), anchor="right")
    waves.block_count(c, step.before.waiting, "waiting")


def draining(c: Canvas, step: Step[Run], wasted: float) -> None:
    result, now = step.trace.result, clock(step)
    die = waves.empty_die(c, step.before.resident, wasted)
    for stay in running_at(result.stays, now):
        room = waves.places(die.sms[stay.sm], result.blocks_per_sm)
        c.rect(room.cell(*divmod(stay.slot, int(room.columns))), ACTIVE, radius=0, name=f"resident:{stay.sm}")
    waves.divide(c, die, result.blocks_per_sm)
