"""What the film looks at closely: the costliest findings, each for one real warp of every kernel."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from model.kernel.analysis import Analysis, Array
from model.kernel.findings import Finding, findings_of, is_serious, repeats_of, worst_request, worst_warp
from model.kernel.padding import padded
from model.kernel.requests import Request, costs_of, parcels
from model.kernel.tally import Site, WarpId
from model.mechanics.warps import LANES, Triple
from model.topic import Frozen

Kind = Literal["sectors", "passes", "split", "atomics", "reloads"]

MOST_EXHIBITS, MOST_GOOD = 3, 2
SHORTEST_ROW, WIDEST_WINDOW = 8, 128


class Spot(Frozen):
    """An element, and where it goes: a byte of a sector or a pass, a path, or a bar's height."""

    element: int
    parcel: int
    byte: int = 0


class View(Frozen):
    """One kernel's side of an exhibit. Its `spots` are a warp's lanes, or an array's busiest elements."""

    line: int | None  # None if the warp splits nowhere
    access: str = ""
    array: Array | None = None
    block: Triple
    warp: int = 0
    size: int = 0
    spots: tuple[Spot | None, ...]
    cost: int
    ideal: int
    mean: float  # of the cost, over the run; for a split, the share of instructions that lanes sit out
    split_warps: tuple[int, ...] = ()
    jumps: bool = True
    merged: bool = False
    made_up: bool = False

    @property
    def lanes(self) -> int:
        return sum(spot is not None for spot in self.spots)


class Exhibit(Frozen):
    """`views[lead]` is the one that it was chosen for. None: that kernel does no such thing."""

    kind: Kind
    lead: int
    views: tuple[View | None, ...]
    serious: bool
    padded: View | None = None

    @property
    def own(self) -> View:
        view = self.views[self.lead]
        assert view
        return view

    @property
    def other(self) -> View | None:
        return self.views[1 - self.lead] if self.views[1:] else None

    @property
    def same_warp(self) -> bool:
        return bool(self.other and (self.other.block, self.other.warp) == (self.own.block, self.own.warp))


def exhibits_of(analyses: Sequence[Analysis]) -> tuple[Exhibit, ...]:
    """The first kernel's come first. If nothing is wasted, they are its busiest accesses."""
    serious = [
        (lead, finding)
        for lead, analysis in enumerate(analyses)
        for finding in findings_of(analysis)
        if is_serious(finding, analysis)
    ]
    found: dict[object, Exhibit] = {}
    for lead, finding in serious or [(0, each) for each in _busiest(analyses[0])]:
        exhibit = _exhibit(analyses, lead, finding, bool(serious))
        found.setdefault((exhibit.kind, finding.site and finding.site.array), exhibit)
    chosen = list(found.values())
    # What the second kernel has made worse is never left out.
    if later := [each for each in chosen if each.lead]:
        chosen = [each for each in chosen if not each.lead][: MOST_EXHIBITS - 1] + later
    return tuple(chosen[: MOST_EXHIBITS if serious else MOST_GOOD])


def _busiest(analysis: Analysis) -> Iterator[Finding]:
    counts = analysis.tally.accesses
    sites = sorted((site for site in counts if site.space != "local"), key=lambda each: -counts[each].cost)
    firsts = {site.space: site for site in sites[::-1]}
    for site in dict.fromkeys([*sorted(firsts.values()), *sites]):
        yield Finding(site.line, "sectors" if site.space == "global" else "passes", "", site=site)


def _exhibit(analyses: Sequence[Analysis], lead: int, finding: Finding, serious: bool) -> Exhibit:
    own, site = analyses[lead], finding.site
    if site is None:
        warp = next(iter(own.tally.branches[finding.line].splits))
        splits = (_split(each, warp, finding.line if each is own else None) for each in analyses)
        return Exhibit(kind="split", lead=lead, views=tuple(splits), serious=serious)
    count = own.tally.accesses[site]
    array, warp = own.array_of(worst_request(count)), worst_warp(count)
    if finding.kind == "atomics" or finding.kind == "reloads":
        return Exhibit(
            kind=finding.kind, lead=lead, views=tuple(_bars(each, site) for each in analyses), serious=serious
        )
    array = (
        array if array.row or site.space == "shared" else _in_rows(array, count.worst[warp], own, site.line)
    )
    sites = [site if each is own else _counterpart(each, site) for each in analyses]
    views = tuple(at and _access(each, at, warp, array) for each, at in zip(analyses, sites, strict=True))
    fixed = None
    if finding.padding and array.row and (view := views[lead]):
        longer = array.model_copy(update={"row": array.row + finding.padding.elements})
        fixed = _of_request(view, padded(count.worst[warp], array, finding.padding.elements), longer)
    kind: Kind = "sectors" if site.space == "global" else "passes"
    return Exhibit(
        kind=kind,
        lead=lead,
        views=views,
        serious=serious,
        padded=fixed if fixed and view and fixed.cost < view.cost else None,
    )


def _counterpart(analysis: Analysis, like: Site) -> Site | None:
    """The most wasteful access of the same sort, so that no kernel is flattered; best of the same array."""
    counts = analysis.tally.accesses

    def rank(site: Site) -> tuple[bool, float, int]:
        count = counts[site]
        return site.array == like.array, count.cost / count.ideal, count.requests

    return max((site for site in counts if site[1:3] == like[1:3]), key=rank, default=None)


def _access(analysis: Analysis, site: Site, warp: WarpId, like: Array) -> View:
    count = analysis.tally.accesses[site]
    warp = warp if warp in count.worst else worst_warp(count)
    array = analysis.array_of(count.worst[warp])
    if site.space == "global" and array.name == like.name and not array.row:
        array = array.model_copy(update={"row": like.row, "row_name": like.row_name})
    view = View(
        line=site.line, access=site.kind, block=warp[0], warp=warp[1], spots=(), cost=0, ideal=0,
        mean=count.cost / count.requests, merged=count.merged, made_up=count.made_up,
    )  # fmt: skip
    return _of_request(view, count.worst[warp], array)


def _of_request(view: View, request: Request, array: Array) -> View:
    places, (costs, ideals) = parcels(request), costs_of(request)
    spots = {
        lane: Spot(
            element=(address - array.start) // array.elem_bytes, parcel=places[lane][0], byte=places[lane][1]
        )
        for lane, address in request.lanes().items()
    }
    counted = {"cost": int(costs[0]), "ideal": int(ideals[0]), "size": request.size}
    return view.model_copy(update={"array": array, "spots": tuple(map(spots.get, range(LANES))), **counted})


def _in_rows(array: Array, request: Request, analysis: Analysis, line: int) -> Array:
    """A pointer has no shape. Its rows are an argument that gathers the warp, best one on its line."""
    elements = [(address - array.start) // array.elem_bytes for address in request.lanes().values()]

    def area(row: int) -> int:
        rows, columns = zip(*(divmod(each, row) for each in elements), strict=True)
        sides = [max(each) - min(each) + 1 for each in (rows, columns)]
        return sides[0] * sides[1] if max(sides) <= WIDEST_WINDOW else 0

    rows = {name: row for name, row in analysis.whole_arguments().items() if row >= SHORTEST_ROW}
    fitting = [name for name, row in rows.items() if 0 < area(row) <= max(elements) - min(elements)]
    written = re.findall(r"\w+", "".join(analysis.build.text.split("\n")[line - 1 : line]))
    if not (name := min(fitting, key=lambda each: (each not in written, area(rows[each])), default="")):
        return array
    return array.model_copy(update={"row": rows[name], "row_name": name})


def _split(analysis: Analysis, warp: WarpId, line: int | None) -> View:
    """At this line, or else wherever a split of this warp costs most."""
    branches, warp = analysis.tally.branches, warp if warp in analysis.warps else analysis.warps[0]
    line = line or max(
        (at for at in branches if warp in branches[at].splits), key=lambda at: branches[at].idle, default=None
    )
    count = branches[line] if line else None
    split = count.splits[warp] if count else None
    splitting = count.splits if count else analysis.divergent_warps
    return View(
        line=line,
        block=warp[0],
        warp=warp[1],
        spots=tuple(
            Spot(element=lane, parcel=int(split.taken[lane]) if split else 0)
            if not split or split.active[lane]
            else None
            for lane in range(LANES)
        ),
        cost=2 if split else 1,
        ideal=1,
        mean=sum(each.idle for each in ([count] if count else branches.values())) / analysis.tally.slots,
        split_warps=tuple(place for place, each in enumerate(analysis.warps) if each in splitting),
        jumps=not count or count.jumps,
        made_up=bool(count and count.made_up),
    )


def _bars(analysis: Analysis, like: Site) -> View | None:
    """The elements around the one that is named most often."""
    (site, repeats), tally = repeats_of(analysis, like.kind, like.array), analysis.tally
    if not site:
        return None
    array, addresses = analysis.array_of(worst_request(tally.accesses[site])), sorted(repeats)
    busiest = addresses.index(max(addresses, key=repeats.__getitem__))
    shown = addresses[max(min(busiest - LANES // 2, len(addresses) - LANES), 0) :][:LANES]
    return View(
        line=site.line,
        access=site.kind,
        array=array,
        block=tally.blocks[0],
        spots=tuple(
            Spot(element=(each - array.start) // array.elem_bytes, parcel=repeats[each]) for each in shown
        ),
        cost=max(repeats.values()),
        ideal=len(tally.blocks) if site.kind == "atomic" else 1,
        mean=repeats.total() / len(repeats),
        made_up=tally.accesses[site].made_up,
    )
