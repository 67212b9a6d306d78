"""A user's own kernel, or two side by side."""

from collections.abc import Iterator, Mapping

from manim import FadeIn

from model.kernel.exhibits import MOST_EXHIBITS, Exhibit, View
from model.kernel.report import Report
from model.mechanics.warps import LANES
from model.topics.kernel import Run
from narration.figures import large, number
from scenes.kit.canvas import Canvas
from scenes.kit.chapter_scene import ChapterScene, animated, painted
from scenes.kit.formula import Formula, Words
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import lerp
from scenes.kit.theme import ACTIVE, HBM, READ, SHARED, SMALL, Colour
from scenes.pictures.kernel import whole_launch
from scenes.pictures.kernel.close_up import CloseUp
from scenes.pictures.kernel.listing import Listing
from video.moment import Moment

GUTTER = 40
LONGEST_SCROLL = 10  # rows
SUM = 120  # the height that is left for the launch's formula


def _looks(*beats: str) -> list[str]:
    return [f"{beat}-{at + 1}" for at in range(MOST_EXHIBITS) for beat in beats]


class KernelClip(ChapterScene):
    """Which of a kernel's lines waste sectors, passes or lanes."""

    @painted("listing")
    def source(self, c: Canvas, m: Moment) -> None:
        """The kernel from its first line, scrolling on a little if it is long. What a fix changed is lit."""
        result = m.trace("run", Run).result
        for listing in _listings(dict(enumerate(result.reports))):
            start = listing.top_for(listing.report.entry_line + listing.visible // 2 - 1)
            end = min(start + LONGEST_SCROLL, max(len(listing.rows) - listing.visible, 0))
            changed = result.changed if listing.side else ()
            end = listing.top_for(changed[0]) if changed else end
            listing.page(c, lerp(start, end, m.cue("read-on", 4)), changed, m.cue("differ"))

    @painted("launch")
    def grid_and_block(self, c: Canvas, m: Moment) -> None:
        """The grid, one block's warps, and the blocks that were run."""
        reports = _launches(m.trace("run", Run))
        for side, box in enumerate(STAGE._replace(height=STAGE.height - SUM).columns(len(reports), GUTTER)):
            whole_launch.launch(
                c, reports[side], box, side, m.cue("threads", 0.9), m.cue("warps"), m.ramp("ran", 1.2)
            )

    @animated("launch")
    def count_the_threads(self) -> None:
        """Blocks, times threads."""
        reports = _launches(self.trace("run", Run))
        sums = [
            Formula(
                '{blocks} times {each} = {threads} "threads"',
                box.at(0.5, 1, dy=-44),
                56 / len(reports) ** 0.7,
                name=f"launch-{side}",
                blocks=large(report.blocks),
                each=number(report.threads_per_block),
                threads=Words(large(report.blocks * report.threads_per_block), ACTIVE),
            )
            for side, (report, box) in enumerate(
                zip(reports, STAGE.columns(len(reports), GUTTER), strict=True)
            )
        ]
        self.wait_for("blocks")
        self.play(*(FadeIn(each.term("blocks")) for each in sums), run_time=0.3)
        self.wait_for("threads")
        self.play(*(FadeIn(each.without("blocks"), lag_ratio=0.1) for each in sums), run_time=0.7)

    @painted(*_looks("line"))
    def the_line(self, c: Canvas, m: Moment) -> None:
        """The source, around the line that is lit."""
        look, exhibit = _exhibit(m)
        _pages(c, m, exhibit, m.cue(f"lit-{look}"))

    @painted(*_looks("warp", "fall", "count", "other", "padding"))
    def one_warp(self, c: Canvas, m: Moment) -> None:
        """Under each kernel's line, a real warp's elements fall into place."""
        (look, exhibit), step = _exhibit(m), m.step("run", Run)
        rows = max(len(listing.rows_of(view.line)) for listing, view in _sides(m, exhibit))
        is_playing = step.before.exhibit == look - 1
        placed = min(step.before.placed + step.t, LANES) if is_playing else 0
        for listing, view in _sides(m, exhibit):
            listing.strip(c, view.line, rows, _colours(exhibit, view))
            side, top = listing.side, listing.box.top + listing.strip_height(rows)
            box = Box(listing.box.left, top, listing.box.width, STAGE.bottom - top)
            is_lead, close_up = side == exhibit.lead, CloseUp(exhibit, view, listing.report, box, side)
            fixed = exhibit.padded if is_lead else None
            longer, moved = (m.cue(f"longer-{look}"), m.ramp(f"moved-{look}", 2)) if fixed else (0, 0)
            close_up.draw(c, m.ramp(f"ask-{look}", 2), placed, longer, moved)
            count = fixed.cost if fixed and moved == 1 else step.before.counts[side] if is_playing else 0
            with c.fade(m.cue(f"fall-{look}", 0.3)):
                close_up.counter(c, count, m.cue(f"{'result' if is_lead else 'theirs'}-{look}"))

    @painted("slots")
    def occupancy(self, c: Canvas, m: Moment) -> None:
        """Blocks land in an SM's warp slots."""
        reports = m.trace("run", Run).result.reports
        room = STAGE if reports[1:] else STAGE.inset(300, 0)
        for side, box in enumerate(room.columns(len(reports), GUTTER)):
            whole_launch.slots(
                c, reports[side], box, side, m.cue("needs"), m.ramp("land", 1.6), m.cue("share")
            )

    @painted("totals")
    def added_up(self, c: Canvas, m: Moment) -> None:
        """Each kernel's sectors, passes and warps, with the waste hatched."""
        whole_launch.totals(
            c, m.trace("run", Run).result.reports, m.cue("totals", 1.2, 0.5), m.cue("hatched")
        )

    @painted("closing")
    def where_to_look(self, c: Canvas, m: Moment) -> None:
        """The costliest line again, if there is one."""
        exhibits = m.trace("run", Run).result.exhibits
        if exhibits and exhibits[0].serious:
            _pages(c, m, exhibits[0], 1)
        else:
            self.added_up(c, m)


def _listings(reports: Mapping[int, Report]) -> Iterator[Listing]:
    for (side, report), box in zip(reports.items(), STAGE.columns(len(reports), GUTTER), strict=True):
        yield Listing(report, box, SMALL if len(reports) > 1 else READ, side)


def _sides(m: Moment, exhibit: Exhibit) -> Iterator[tuple[Listing, View]]:
    """A kernel that does no such thing leaves the stage to the other."""
    reports = m.trace("run", Run).result.reports
    views = {side: view for side, view in enumerate(exhibit.views) if view}
    return zip(_listings({side: reports[side] for side in views}), views.values(), strict=True)


def _pages(c: Canvas, m: Moment, exhibit: Exhibit, lit: float) -> None:
    for listing, view in _sides(m, exhibit):
        top = listing.top_for(view.line or listing.report.entry_line)
        listing.page(c, top, [view.line], lit, _colours(exhibit, view))


def _launches(run: Run) -> tuple[Report, ...]:
    """Just one, if both kernels have the same."""
    reports = run.result.reports
    return reports[: len({(each.grid, each.block, each.run) for each in reports})]


def _exhibit(m: Moment) -> tuple[int, Exhibit]:
    """The latest to have begun, and its number. A beat that a user adds has no number of its own."""
    exhibits = m.trace("run", Run).result.exhibits
    look = max(sum(m.passed(f"line-{at + 1}") for at in range(len(exhibits))), 1)
    return look, exhibits[look - 1]


def _colours(exhibit: Exhibit, view: View) -> dict[str, Colour]:
    return {view.array.name: SHARED if exhibit.kind == "passes" else HBM} if view.array else {}
