"""A tile of a matrix multiply that doubles, beside its point on the roofline."""

from model.topics.roofline import Run
from scenes.kit import roofline as chart
from scenes.kit.canvas import Canvas
from scenes.kit.labels import brace, tag
from scenes.kit.layout import Box
from scenes.kit.memory_map import level_box
from scenes.kit.roofline import Roof, on_roof
from scenes.kit.theme import BACKGROUND, HBM, INK, LARGE, MATRIX_A, MATRIX_B, MUTED, READ, REGISTER
from scenes.pictures.roofline import roofs
from scenes.pictures.roofline.tile_climb import tile_climb
from scenes.pictures.roofline.tile_step import DEPTH, TileStep
from video.moment import Moment

RESULTS, TILE_PLOT = Box(230, 290, 560, 560), Box(940, 400, 890, 430)


def doubling(c: Canvas, m: Moment) -> None:
    step, aside = m.step("tiles", Run), m.cue("tile-one", 1.0)
    roof, tile = Roof.of(step.trace.result), TileStep.playing(RESULTS.moved(720 * (1 - aside), 0), step)
    walked = sum(m.cue("walk", 0.5, delay=0.8 * slice_) for slice_ in range(1, DEPTH))
    tile.draw(c, walked, m.cue("walk"), m.cue("a-result"))
    with c.fade(1 - m.cue("tile-one", 0.3)):
        c.text("results", tile.results.at(1, 0.5, 24), LARGE, REGISTER, font="bold")
        with c.fade(m.cue("walk")):
            c.text("its row", tile.a.at(0, 0, -20, tile.cell + 10), READ, MATRIX_A, "right")
            c.text("its column", tile.b.at(0, 0.5, tile.cell + 26), READ, MATRIX_B, plate=BACKGROUND)
        tag(c, "one corner of each matrix", tile.results.at(0.5, 1, dy=46), anchor="centre")
        with c.fade(m.cue("uncached")):
            level_box(c, home := Box(200, 160, 240, 690), "hbm", "Main\nmemory", size=LARGE)
            for end in (tile.a.at(0, 0, -14, tile.cell / 2), tile.b.at(0, 0.5, -14)):
                c.arrow([(home.right + 14, end[1]), end], HBM, 8, drawn=m.cue("uncached", 1.2))
            c.text("no cache", (home.right + 180, 345), LARGE, MUTED, "centre")
    for cue, until in (("use-one", "tile-two"), ("use-two", "tile-four"), ("use-four", "tile-rest")):
        if shown := 1 - m.cue(until, 0.2):  # a wide tile has thousands of crossings
            with c.fade(shown):
                tile.wires(c, m.cue(cue, 1.6))
    with c.fade(m.during("tile-two", "quarter") + m.cue("tile-rest", delay=0.4)):
        tile.caption(c, step.before)
    with c.fade(m.cue("any-side") * (1 - m.cue("tile-rest", 0.3))):
        brace(c, tile.square.at(1, 1, dy=24), tile.square.at(0, 1, dy=24), INK)
        c.text("side T", tile.square.at(0.5, 1, dy=66), LARGE, INK, "centre", plate=BACKGROUND)
    plot = chart.roofline_plot(TILE_PLOT, [roof], [state.intensity for state in step.trace.states])
    with c.fade(m.cue("tile-one", delay=0.9)):
        roofs.whole(c, plot, roof)
        tag(c, "nothing cached", plot.box.at(1, 1, -16, -40), anchor="right")
    with c.fade(m.cue("low")):
        tile_climb(c, plot, step)
    for state in step.trace.states[: step.at]:
        if state.tile == step.trace.result.ridge_tile:
            x, y = on_roof(plot, roof, state.intensity)
            c.line([(x, y + 16), (x, y + 70)], REGISTER, 3)
            c.text(f"{state.tile} × {state.tile}", (x - 12, y + 100), READ, REGISTER, font="bold")
