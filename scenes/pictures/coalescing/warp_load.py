"""One access to global memory: the warp, memory as lines of sectors, and the pile of sectors moved."""

from typing import NamedTuple

from model.topic import Sweep
from model.topics.coalescing import Request, Result, Run
from narration.figures import plural
from scenes.kit.canvas import Canvas
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import clamp, ease, lerp, part
from scenes.kit.theme import ACTIVE, HBM, READ
from scenes.kit.warp import Warp
from scenes.pictures.coalescing.sector_pile import crate, empty_pile, pile_place
from scenes.pictures.coalescing.sector_wall import Wall
from video.moment import Step

LOAD_AREA = Box(250, 268, 1250, 654)  # the warp and the memory under it
PILE_WIDTH = 280
LANE_HEIGHT, DROP = 44, 140
IN_FLIGHT = 5
TIE = 0.6  # the opacity of the line from a lane to its element, once the request has landed


class WarpLoad(NamedTuple):
    wall: Wall
    warp: Warp
    pile: Box
    capacity: int
    ties: float = TIE

    @classmethod
    def of(cls, *results: Result, top: float = LOAD_AREA.top) -> "WarpLoad":
        """Laid out to hold any of these loads."""
        whole = LOAD_AREA._replace(top=top, height=LOAD_AREA.bottom - top)
        memory = whole._replace(top=top + DROP, height=whole.height - DROP)
        warp = Warp(whole._replace(height=LANE_HEIGHT), results[0].lanes, 5)
        pile = whole._replace(left=STAGE.right - PILE_WIDTH, width=PILE_WIDTH)
        capacity = max(warp.lanes, *(each.sectors for each in results))
        return cls(Wall.of(memory, *results), warp, pile, capacity)

    def place(self, level: int) -> Box:
        return pile_place(self.pile, level, self.capacity)

    def piled(self, sectors: int) -> Box:
        """The foot of the pile, which so many sectors fill."""
        return Box.spanning(self.place(0), self.place(sectors - 1))

    def furniture(self, c: Canvas, memory: str = "memory", pile: float = 1) -> None:
        self.wall.draw(c)
        c.text("warp", self.warp.box.at(0, 0.5, -20), READ, ACTIVE, "right")
        c.text(memory, self.wall.box.at(0, 0, -20, 24), READ, HBM, "right")
        with c.fade(pile):
            c.reuse(empty_pile, self.pile, self.capacity)

    def play(self, c: Canvas, step: Step[Run], slow: int = 0) -> None:
        """Requests fall into their sectors, the first `slow` singly; then each sector flies to the pile."""
        result = step.trace.result
        for place in step.before.touched:
            self.wall.touch(c, result.fetches[place].sector, 1)
        self.warp.draw(c, [request.lane for request in result.requests], inactive(result))
        for count, request in enumerate(result.requests, 1):
            together = min(IN_FLIGHT, max(count - slow, 1))
            self._request(c, request, result.load_bytes, _flown(step, count, together))
        for level, fetch in enumerate(result.fetches):
            flown = _flown(step, len(result.requests) + level + 1, min(level + 1, 1 + result.sectors // 8))
            if flown:
                box = self.wall.sector(fetch.sector).thrown(self.place(level), ease(flown), 30)
                crate(c, box, fetch.used, f"pile:{level}" if flown == 1 else "", part(flown, 0, 0.4))

    def morph(self, c: Canvas, step: Step[Sweep[Run]]) -> None:
        """From one finished load of a sweep to the next."""
        was, now, t = step.before.result, step.after.result, step.eased
        old, new = ({fetch.sector for fetch in result.fetches} for result in (was, now))
        for sector in sorted(old | new):
            self.wall.touch(c, sector, lerp(sector in old, sector in new, t))
        self.warp.draw(c, range(self.warp.lanes))
        for lane in range(self.warp.lanes):
            start, end = (
                next(self.wall.pieces(result.requests[lane].address, result.load_bytes))
                for result in (was, now)
            )
            self._tie(c, lane, start.towards(end, t), self.ties)
            c.rect(start.towards(end, t), ACTIVE, radius=3, name="wanted")
        for result, shown in ((was, 1 - part(t, 0.6, 1)), (now, part(t, 0, 0.6))):
            with c.fade(shown):
                for level, fetch in enumerate(result.fetches):
                    crate(c, self.place(level), fetch.used, f"pile:{level}")

    def counter(self, c: Canvas, sectors: int) -> None:
        at = self.pile.at(1, 0, dy=-84)
        c.text(plural(sectors, "sector"), at, 56, HBM, "right", font="bold", name="sectors")

    def _tie(self, c: Canvas, lane: int, element: Box, opacity: float) -> None:
        with c.fade(opacity):
            c.line([self.warp.lane(lane).at(0.5, 1), element.at(0.5, 0)], ACTIVE, 2)

    def _request(self, c: Canvas, request: Request, size: int, flown: float) -> None:
        for piece in self.wall.pieces(request.address, size) if flown else ():
            box = self.warp.lane(request.lane).towards(piece, ease(flown))
            self._tie(c, request.lane, box, lerp(1, self.ties, part(flown, 0.8, 1)))
            c.rect(box, ACTIVE, radius=3, name="wanted" if flown == 1 else "")


def _flown(step: Step[Run], lands: int, states: int) -> float:
    """The progress of something that is in the air for `states` states before the one at which it lands."""
    return clamp(1 - (lands - step.position) / states)


def inactive(result: Result) -> set[int]:
    return set(range(result.lanes)) - {request.lane for request in result.requests}
