"""A small memory for the caches: a row reserved for each conversation, and then pages as they are needed."""

from string import ascii_uppercase

from model.topics.paging import Page, Run, State
from narration.figures import percent, plural
from scenes.kit.canvas import Canvas
from scenes.kit.labels import brace, tag, waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import clamp, lerp, part, stagger
from scenes.kit.theme import (
    BACKGROUND,
    HBM,
    INK,
    LARGE,
    LINE,
    MATRIX_A,
    MATRIX_V,
    MUTED,
    ON_FILL,
    PANEL,
    READ,
    SMALL,
    STALL,
)
from video.moment import Moment, Step

MEMORY = Box(100, 250, 1720, 460)
TABLE = Box(330, 790, 800, 90)
TITLE = (STAGE.left, 170)
FOLLOWED = 2  # the conversation whose table is shown
GAP = 12


def page_box(trace: Run, place: int) -> Box:
    """A row holds the longest conversation."""
    columns = trace.params.longest
    return MEMORY.cell(*divmod(place, columns), len(trace.states[0].pages) / columns, columns, GAP)


def reserved(c: Canvas, m: Moment, trace: Run) -> None:
    _walls(c)
    talked, wasted, result = m.cue("talk", 2), m.cue("nothing"), trace.result
    longest = trace.params.longest * trace.params.page
    for user, (length, row) in enumerate(zip(result.lengths, MEMORY.rows(result.users, GAP), strict=True)):
        used = row._replace(width=lerp(110, row.width * length / longest, talked))
        c.rect(row._replace(width=row.width * m.cue("reserve", 1.2)), stroke=MATRIX_V)
        with c.fade(wasted):
            waste(c, row._replace(left=used.right + 6, width=row.width - used.width - 6))
        c.rect(used, MATRIX_V, name=f"reserved:{user}")
        c.text(ascii_uppercase[user], row.at(0, 0.5, 36), LARGE, ON_FILL, font="bold")
    c.text(plural(result.users, "conversation"), TITLE, 60, MATRIX_V, font="bold", name="talking")
    with c.appear(m.cue("reserve")):
        brace(c, MEMORY.at(1, 1, dy=44), MEMORY.at(0, 1, dy=44))
        c.text("the longest allowed", MEMORY.at(0, 1, dy=96), READ, MUTED)
    with c.appear(wasted):
        empty = f"{percent(result.empty_share, 2)} empty"
        c.text(empty, MEMORY.at(1, 1, dy=120), 84, STALL, "right", font="bold", name="empty")


def paged(c: Canvas, m: Moment, step: Step[Run]) -> None:
    """Each page leaves its row for the first free place. Then one conversation gives way to another."""
    trace, state, moved = step.trace, step.before, m.cue("hand-out", 2.4)
    changing = m.cue("join")
    _walls(c)
    for place, page in enumerate(state.pages):
        offered = 0 if page else m.cue("freed", delay=0.06 * place)
        c.rect(page_box(trace, place), stroke=LINE.mix(MATRIX_A, offered), thickness=lerp(1.5, 2.5, offered))
    for place, page in enumerate(state.pages):
        if page:
            nth = _places(state, page.user).index(place)
            box = page_box(trace, page.user * trace.params.longest + nth).towards(
                page_box(trace, place), moved
            )
            stays = 0 < page.user < trace.result.users
            aside = lerp(m.cue("table") * (page.user != FOLLOWED), stays, changing)
            with c.fade(1 if step.after.pages[place] else 1 - step.eased):
                _page(c, trace, page, box, aside, f"used:{place}")
            with c.fade(m.during("table", "join") * (page.user == FOLLOWED)):
                c.text(f"page {place}", box.at(0, 0.55, 66), SMALL, ON_FILL)
        elif arriving := step.after.pages[place]:
            with c.fade(part(step.t, 0, 0.3)):
                _page(c, trace, arriving, page_box(trace, place).moved(0, 500 * (1 - step.eased)), 0, "")
    with c.fade(1 - changing):
        _table(c, trace, state, m.ramp("table", 1.8))
    for x, cue, words in (
        (0, "ends", "A ends"),
        (260, "newcomer", f"{ascii_uppercase[trace.result.users]} joins"),
    ):
        with c.appear(m.cue(cue, delay=0.9)):
            c.text(words, (MEMORY.left + x, TABLE.centre[1]), 56, MATRIX_V, font="bold")
    with c.appear(m.cue("freed")):
        free = f"{plural(state.pages.count(None), 'page')} free"
        c.text(free, (MEMORY.right, TABLE.centre[1]), 56, MATRIX_A, "right", font="bold", name="free")
    with c.appear(m.cue("continuous")):
        c.text("+ continuous batching", (TITLE[0] + 500, TITLE[1]), 60, MATRIX_A, font="bold")
    with c.appear(m.cue("paging-named")):
        c.text("PagedAttention", TITLE, 60, INK, font="bold")


def _page(c: Canvas, trace: Run, page: Page, box: Box, aside: float, name: str) -> None:
    c.rect(box, PANEL, MATRIX_V.mix(MUTED, aside))
    used = box._replace(width=box.width * page.tokens / trace.params.page)
    c.rect(used, MATRIX_V.mix(MUTED, aside), name=name)
    c.text(ascii_uppercase[page.user], box.at(0, 0.5, 22), LARGE, ON_FILL.mix(BACKGROUND, aside), font="bold")


def _walls(c: Canvas) -> None:
    c.rect(MEMORY.inset(-16), PANEL, HBM, thickness=4, radius=16)
    tag(c, "room for the caches: a small example", STAGE.at(1, 0, dy=50), anchor="right")


def _places(state: State, user: int) -> list[int]:
    return [place for place, page in enumerate(state.pages) if page and page.user == user]


def _entry(nth: int) -> Box:
    return Box(TABLE.left + 146 * nth, TABLE.top, 136, TABLE.height)


def _table(c: Canvas, trace: Run, state: State, shown: float) -> None:
    """Each of the followed conversation's pages sends down its number, in order."""
    places = _places(state, FOLLOWED)
    with c.fade(clamp(5 * shown)):
        c.text(f"{ascii_uppercase[FOLLOWED]}'s pages", TABLE.at(0, 0.5, -30), LARGE, MATRIX_V, "right")
    for nth, place in enumerate(places):
        page, sent = page_box(trace, place), stagger(shown, nth, len(places))
        with c.fade(part(sent, 0, 0.2)):
            entry = page.towards(_entry(nth), sent)
            c.rect(entry, PANEL, MATRIX_V, thickness=3, radius=8)
            c.text(str(place), entry.centre, 38, INK, "centre")
