"""One warp's access to shared memory, for any index, width, padding or swizzle."""

from model.topics.banks import TILE, Run
from narration.figures import number, plural
from scenes.kit.canvas import Canvas
from scenes.kit.chapter_scene import ChapterScene, painted
from scenes.kit.own_code import OwnCode, element
from scenes.kit.theme import INK, READ, SHARED, STALL
from scenes.pictures.banks import bank_access
from video.moment import Moment


class BanksClip(ChapterScene):
    """The user's own access, served pass by pass."""

    @painted("which-warp")
    def which_warp(self, c: Canvas, m: Moment) -> None:
        """The code in full, and the warp within its block."""
        _own_code(m.trace("access", Run)).page(c, m.ramp("the-warp", 1.2))

    @painted("question", "which-array", "gather", "serve", "phases", "verdict")
    def access(self, c: Canvas, m: Moment) -> None:
        """The words that the warp wants queue on their banks, and the verdict follows."""
        step = m.step("access", Run)
        result, top = step.trace.result, _own_code(step.trace).header(c).bottom
        lines, y = bank_access.lines_used(result), top + 52
        row = bank_access.bank_row(result, len(lines), top + 100)
        whole = lines == list(range(len(lines)))
        title = "shared memory, from the bottom up" if whole else "only the rows that are used"
        c.text(title, (bank_access.BANKS.left, y), READ, SHARED)
        source = bank_access.wanted_words(c, result, row, lines, m.cue("wanted"))
        bank_access.queues_and_lanes(c, step, row, source)
        bank_access.labels(c, row)
        for lane in _inactive(step.trace):
            c.rect(bank_access.warp_of(result).lane(lane), STALL, radius=6, hatched=True)
        with c.appear(m.cue("banks")):
            bank_access.pass_counter(c, step, y)
        with c.appear(m.cue("result")):
            conflict = result.passes > result.ideal_passes
            verdict = f"{result.degree}-way conflict" if conflict else "no conflict"
            c.text(verdict, (1140, y), 60, STALL if conflict else INK, "centre", font="bold", name="verdict")


def _inactive(run: Run) -> set[int]:
    """Every lane takes part in ldmatrix, even one that gives no address."""
    if run.params.access == "ldmatrix":
        return set()
    return set(range(run.result.lanes)) - {request.lane for request in run.result.requests}


def _own_code(run: Run) -> OwnCode:
    params, result = run.params, run.result
    patterns = {
        "row": f"tile[{params.line}][lane]",
        "column": f"tile[lane][{params.line}]",
        "broadcast": f"tile[{params.line}][0]",
    }
    code = patterns.get(params.pattern or "") or element(params.index or f"lane * {params.stride}")
    by_row = code.count("[") > 1
    remarks = {
        f"ldmatrix.x{params.matrices}": params.access == "ldmatrix",
        "store": params.access == "store",
        f"{params.elem_bytes}-byte elements": params.elem_bytes != result.bank_bytes,
        f"rows of {number(result.columns)}": by_row and (params.index or result.columns != TILE),
        f"element i is tile[i/{result.columns}][i%{result.columns}]": result.moves_index,
        f"pad {params.pad}": params.pad,
        "swizzled": params.swizzle,
        f"{plural(len(_inactive(run)), 'lane')} inactive": _inactive(run),
    }
    return OwnCode.of(result.place, code, remarks, SHARED, params.active)
