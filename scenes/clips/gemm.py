"""A matrix multiply of any size and shape, tiled in any of the four ways."""

from itertools import islice, product

from model.mechanics.uneven import cut
from model.topics.gemm import Run
from narration.figures import data, duration, number
from scenes.kit.canvas import Canvas
from scenes.kit.chapter_scene import ChapterScene, painted
from scenes.kit.labels import counter, tag
from scenes.kit.layout import STAGE, Box
from scenes.kit.pipes import PACKET_SECONDS
from scenes.kit.theme import BACKGROUND, COMPUTE, HBM, INK, READ, REGISTER
from scenes.kit.work_box import FACES
from scenes.pictures.gemm import pipes, solid
from scenes.pictures.gemm.bench import Work
from video.moment import Moment

SETTINGS = Box(1080, 190, 760, 260)


class GemmClip(ChapterScene):
    """The bytes that one tiling moves, and the level that limits it."""

    @painted("question", "first", "march")
    def marching(self, c: Canvas, m: Moment) -> None:
        """One block after another works through the box, with their loads counted."""
        step = m.step("run", Run)
        result = step.trace.result
        tiling, small = result.tiling, result.march.tiling
        box = solid.whole(small.size)
        box.far_edges(c)
        box.glass(c, strength=solid.GLASS)
        tiles = product(cut(small.size, small.bm), cut(small.size, small.bn))
        for rows, columns in islice(tiles, step.before.tiles_done):
            done = box.patch("c", rows.start, columns.start, len(rows), len(columns))
            c.polygon(done, REGISTER, BACKGROUND, name="stored")
        work = Work(result.march, step.after if step.position else step.trace.states[1])
        with c.fade(m.cue("watch")):
            piece = work.piece(box)
            piece.slice(0, piece.k * (step.t or step.at > 0)).solid(c)
            for face in FACES:
                work.mark(c, box, face)
        solid.letters(c, box)
        sides = [f"A is {tiling.m:,} × {tiling.k:,}", f"B is {tiling.k:,} × {tiling.n:,}"]
        lines = (
            *(sides if tiling.shape else [f"matrices of side {tiling.size:,}"]),
            f"each block: {tiling.bm:,} × {tiling.bn:,}",
            f"each {result.worker}: {tiling.tm:,} × {tiling.tn:,}",
        )
        for line, place in zip(lines, SETTINGS.rows(len(lines)), strict=True):
            c.text(line, place.at(0, 0.5), READ + 2, INK, within=place.width)
        with c.appear(m.cue("watch")):
            loaded = number(step.before.loaded_bytes)
            counter(c, loaded, "bytes loaded", (SETTINGS.left, 630), HBM, "left", name="loaded")
            if result.shrunk:
                is_a_copy = not tiling.shape and tiling.size > small.size
                remark = (
                    f"shrunk to side {small.size}" if is_a_copy else f"a {small.size} × {small.size} stand-in"
                )
                tag(c, remark, (SETTINGS.left, 790))

    @painted("verdict")
    def verdict(self, c: Canvas, m: Moment) -> None:
        """How full each pipe is, at full size."""
        run = m.trace("run", Run)
        result, engine = run.result, "tensor" if run.params.variant == "tensor" else "CUDA"
        pipes.pipes(c, result, m.loop(PACKET_SECONDS), dict.fromkeys(pipes.WIDTHS, m.cue("levels")), engine)
        c.text(
            f"{data(result.loaded_bytes)} requested",
            (STAGE.left, 200),
            56,
            HBM,
            font="bold",
            name="requested",
        )
        with c.appear(m.cue("levels")):
            best = f"{duration(result.time, 2)} at best"
            c.text(best, (STAGE.right, 200), 56, COMPUTE, "right", font="bold", name="best")
        limit = pipes.STORES["compute"] if result.bound == "compute" else pipes.pipe_of(result.bound)
        with c.fade(m.cue("limit")):
            c.rect(limit, stroke=INK, thickness=7)
            c.text(
                "limit",
                limit.at(0.5, 0, dy=-30),
                READ,
                INK,
                "centre",
                font="bold",
                name=f"limit:{result.bound}",
            )
