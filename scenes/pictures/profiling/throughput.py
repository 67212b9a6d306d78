"""How busy the hardware is: as the two bars of a profile, and as pipes."""

from collections.abc import Mapping

from narration.figures import percent
from scenes.kit.canvas import Canvas
from scenes.kit.labels import tag
from scenes.kit.layout import Box
from scenes.kit.memory_map import COLOURS
from scenes.kit.pipes import packets, pipe_walls, station_box
from scenes.kit.theme import IDLE, INK, LARGE, READ, Colour

WIDTHS = {"hbm": 0.24, "l2": 0.56, "smem": 0.9}  # of the box's height
TITLES = {"hbm": "main memory", "l2": "L2", "smem": "L1 and shared"}
STATION = 56


def bar(c: Canvas, track: Box, title: str, colour: Colour, share: float, grown: float, name: str) -> None:
    """Under its title and its figure."""
    filled = track._replace(width=track.width * share * grown)
    c.text(title, track.at(0, 0, dy=-40), LARGE, colour, font="bold")
    c.rect(track, IDLE)
    c.rect(filled, colour, name=f"bar:{name}")
    with c.fade(grown):
        c.text(
            percent(share, 2), track.at(1, 0, dy=-42), 56, colour, "right", font="bold", name=f"share:{name}"
        )


def pipe_of(box: Box, level: str) -> Box:
    pitch = (box.width - STATION) / len(WIDTHS)
    middle = box.left + STATION / 2 + (list(WIDTHS).index(level) + 0.5) * pitch, box.centre[1]
    return Box.around(middle, pitch - STATION, box.height * WIDTHS[level])


def pipes(
    c: Canvas, box: Box, busy: Mapping[str, float], phase: float, filled: Mapping[str, float] | None = None
) -> None:
    """Each is named above and has its share below, so leave 60 on either side."""
    for level in WIDTHS:
        pipe, colour, t = pipe_of(box, level), COLOURS[level], filled[level] if filled else 1
        pipe_walls(c, pipe, level)
        if t:
            band = Box.around(pipe.centre, pipe.width, pipe.height * busy[level] * t)
            packets(c, band, colour, phase, f"stream:{level}")
        station_box(c, Box.around(pipe.at(0, 0.5, -STATION / 2), STATION, pipe.height + 30), level)
        c.text(TITLES[level], pipe.at(0.5, 0, dy=-44), READ, colour, "centre", font="bold")
        with c.appear(t):
            share = percent(busy[level], 2)
            c.text(share, pipe.at(0.5, 1, dy=50), 52, colour, "centre", font="bold", name=f"full:{level}")
    station_box(c, Box.around(pipe.at(1, 0.5, STATION / 2), STATION, pipe.height + 30), "compute")
    tag(c, "widths not to scale", box.at(0, 1, dy=-10))


def ring(c: Canvas, box: Box, level: str, shown: float) -> None:
    """Round the fullest pipe."""
    c.rect(pipe_of(box, level).inset(-2, -12), stroke=INK, thickness=7, radius=12, opacity=shown)
