"""What a kernel wastes, costliest first, in words."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from model.kernel.analysis import Analysis, Array
from model.kernel.padding import Padding, best_padding
from model.kernel.requests import Request
from model.kernel.tally import AccessCount, Site, WarpId
from model.mechanics.warps import LANES

Kind = Literal["sectors", "passes", "split", "atomics", "reloads", "local", "spills", "barrier", "occupancy"]

ISSUES_A_TURN = 4  # an SM's four schedulers each issue while one sector or pass is served
NOUNS = {"load": "load from", "store": "store to", "atomic": "atomic update of"}
FEWEST_REPEATS = 3
LOW_OCCUPANCY = 0.25
SERIOUS_SHARE = 0.03  # of all the turns
COMMON_SPLIT = 0.1  # of the warps


class Finding(NamedTuple):
    """`turns` only ranks it: it counts a wasted sector, a wasted pass and four wasted instructions alike."""

    line: int
    kind: Kind
    text: str
    turns: float = 0
    site: Site | None = None
    padding: Padding | None = None


def findings_of(analysis: Analysis) -> list[Finding]:
    found = [*_accesses(analysis), *_repeats(analysis), *_branches(analysis), *_resources(analysis)]
    return sorted(found, key=lambda each: -each.turns)


def is_serious(finding: Finding, analysis: Analysis) -> bool:
    tally = analysis.tally
    turns = sum(each.cost for each in tally.accesses.values()) + tally.slots / LANES / ISSUES_A_TURN
    branch = tally.branches[finding.line] if finding.kind == "split" else None
    is_common = branch and branch.jumps and len(branch.splits) > COMMON_SPLIT * len(analysis.warps)
    return finding.turns > SERIOUS_SHARE * turns or bool(is_common)


def worst_warp(count: AccessCount) -> WarpId:
    """The first of the equally bad."""
    return max(count.worst, key=lambda warp: count.excess[warp[0]][warp[1]])


def worst_request(count: AccessCount) -> Request:
    return count.worst[worst_warp(count)]


def repeats_of(analysis: Analysis, kind: str, array: str) -> tuple[Site | None, Counter[int]]:
    """The site that names a global array most, and how many requests name each of its addresses."""
    counts = analysis.tally.accesses.items()
    sites = {
        site: count.repeats for site, count in counts if site[1:] == ("global", kind, array) and count.repeats
    }
    return max(sites, key=lambda each: sites[each].total(), default=None), sum(sites.values(), Counter())


def _accesses(analysis: Analysis) -> Iterator[Finding]:
    for site, count in analysis.tally.accesses.items():
        if site.space == "local":
            if site.line in analysis.build.program.printing:  # which passes its arguments that way
                continue
            text = "an array is kept in local memory, not registers, as it is large or is indexed at run time"
            yield Finding(site.line, "local", text)
        elif count.cost > count.ideal:
            array = analysis.array_of(worst_request(count))
            kind: Kind = "sectors" if site.space == "global" else "passes"
            cost, ideal = (f"{each / count.requests:.3g}" for each in (count.cost, count.ideal))
            text = (
                f"the {NOUNS[site.kind]} {site.array} takes {cost} {kind} a request, where {ideal} would do"
            )
            padding = best_padding(analysis, array) if kind == "passes" and not count.made_up else None
            text += _advice(array, padding) + _made_up(count.made_up)
            yield Finding(site.line, kind, text, count.cost - count.ideal, site, padding)


def _advice(array: Array, padding: Padding | None) -> str:
    if not (padding and array.row):
        return ""
    rows = f"rows of {array.row + padding.elements} instead of {array.row}"
    return f"; with {rows}, the kernel's passes fall from {padding.before:,} to {padding.after:,}"


def _repeats(analysis: Analysis) -> Iterator[Finding]:
    counts, blocks = analysis.tally.accesses, len(analysis.tally.blocks)
    for kind, array in dict.fromkeys(site[2:] for site, count in counts.items() if count.repeats):
        site, repeats = repeats_of(analysis, kind, array)
        if not site or array.startswith("__cudart"):  # the tables of CUDA's own functions
            continue
        most, mean, caveat = (
            max(repeats.values()),
            repeats.total() / len(repeats),
            _made_up(counts[site].made_up),
        )
        if kind == "atomic" and most >= FEWEST_REPEATS * blocks:
            text = f"{most:,} atomic requests take turns at one element of {array}"
            yield Finding(site.line, "atomics", text + caveat, repeats.total() - len(repeats) * blocks, site)
        elif kind == "load" and mean >= FEWEST_REPEATS:
            text = f"a block loads each element that it uses of {array} {mean:.3g} times"
            text += "; L1 may serve the repeats"
            requests = sum(count.requests for each, count in counts.items() if each[1:] == site[1:])
            yield Finding(site.line, "reloads", text + caveat, requests * (1 - 1 / mean), site)


def _branches(analysis: Analysis) -> Iterator[Finding]:
    for line, count in analysis.tally.branches.items():
        if count.divergent:
            text = f"{len(count.splits):,} of {len(analysis.warps):,} warps split here, "
            text += (
                f"and lanes sit out {100 * count.idle / analysis.tally.slots:.2g}% of the PTX instructions"
            )
            text += "" if count.jumps else "; it is compiled to predication, not to a jump"
            yield Finding(line, "split", text + _made_up(count.made_up), count.idle / LANES / ISSUES_A_TURN)
    for line in analysis.tally.early_exits:
        yield Finding(line, "barrier", "some threads have returned before this barrier")


def _resources(analysis: Analysis) -> Iterator[Finding]:
    resources, fit, line = analysis.build.resources, analysis.fit, analysis.build.program.first_line
    if resources and resources.spills:
        yield Finding(
            line, "spills", f"each thread spills {resources.spills:,} bytes, whose traffic is not counted"
        )
    if fit and fit.occupancy <= LOW_OCCUPANCY:
        limit = " and ".join(fit.limiter_labels)
        yield Finding(line, "occupancy", f"occupancy is at most {fit.occupancy:.0%}, for want of {limit}")


def _made_up(depends: bool) -> str:
    return " (this depends on made-up data)" * depends
