"""An analysis as plain values: what `explain` prints, and what its film says of the whole kernel."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby
from math import prod

from model.gpu import Gpu
from model.kernel.analysis import Analysis
from model.kernel.findings import Kind, findings_of
from model.kernel.sample import weights
from model.mechanics.warps import Triple
from model.reading.symbols import bare_name
from model.topic import Frozen

WITHOUT_OPTING_IN = 48 * 1024


class AccessRow(Frozen):
    """`cost` is in passes for shared memory, and else in sectors."""

    line: int
    space: str
    access: str
    requests: int
    cost: int
    ideal: int


class BranchRow(Frozen):
    line: int
    executed: int
    divergent: int


class FindingRow(Frozen):
    line: int
    kind: Kind
    text: str


class Total(Frozen):
    """For the whole grid: an estimate, unless every block was run."""

    cost: int
    ideal: int


class Report(Frozen):
    """Counts are totals over the blocks that ran. `source` is the kernel's lines, from `first_line`."""

    kernel: str
    file: str
    gpu: str
    grid: Triple
    block: Triple
    regs: int | None
    smem: int
    occupancy: float | None
    resident_blocks: int | None
    warp_slots: int
    limiters: tuple[str, ...]
    blocks: int
    blocks_run: int
    run: tuple[Triple, ...]
    warps: int
    divergent_warps: int
    accesses: tuple[AccessRow, ...]
    branches: tuple[BranchRow, ...]
    findings: tuple[FindingRow, ...]
    sectors: Total
    passes: Total
    whole_warps: Total  # `ideal` are those that never split
    made_up: bool  # an address or a branch depended on made-up data
    notes: tuple[str, ...]
    first_line: int
    entry_line: int
    source: tuple[str, ...]

    @property
    def short_name(self) -> str:
        return bare_name(self.kernel)

    @property
    def threads_per_block(self) -> int:
        return prod(self.block)

    @property
    def warps_per_block(self) -> int:
        return self.warps // self.blocks_run


def changed_lines(before: Report, after: Report) -> tuple[int, ...]:
    """The lines of `after` that are new, if it is mostly the same kernel. Its name does not count."""
    old, new = (
        [line.replace(each.short_name, "").strip() for line in each.source] for each in (before, after)
    )
    same = {
        at + each
        for _, at, size in SequenceMatcher(None, old, new).get_matching_blocks()
        for each in range(size)
    }
    changed = [after.first_line + at for at, line in enumerate(new) if line and at not in same]
    return tuple(changed) if 2 * len(changed) < len(new) else ()


def as_json(report: Report) -> dict[str, object]:
    keys = ("kernel", "gpu", "regs", "smem", "occupancy", "blocks", "blocks_run", "warps", "divergent_warps")
    accesses = [
        {
            ("passes" if row.space == "shared" else "sectors") if key == "cost" else key: value
            for key, value in row
        }
        for row in report.accesses
    ]
    rest = report.model_dump(mode="json", include={"branches", "findings", "notes"})
    return {**{key: getattr(report, key) for key in keys}, "accesses": accesses, **rest}


def report_of(analysis: Analysis, gpu: Gpu) -> Report:
    build, tally, fit = analysis.build, analysis.tally, analysis.fit
    lines = [step.line for step in build.program.steps if step.line]
    first, text = min(lines, default=1), build.text.split("\n")
    made_up = sorted(
        {site.line for site, count in tally.accesses.items() if count.made_up}
        | {line for line, count in tally.branches.items() if count.made_up}
    )
    return Report(
        kernel=analysis.name,
        file=build.path.name,
        gpu=gpu.id,
        grid=analysis.setting.grid,
        block=analysis.setting.block,
        regs=build.resources.regs if build.resources else None,
        smem=analysis.smem,
        occupancy=fit.occupancy if fit else None,
        resident_blocks=fit.blocks if fit else None,
        warp_slots=gpu.warps_per_sm,
        limiters=fit.limiter_labels if fit else (),
        blocks=analysis.blocks,
        blocks_run=len(tally.blocks),
        run=tuple(tally.blocks),
        warps=len(analysis.warps),
        divergent_warps=len(analysis.divergent_warps),
        accesses=tuple(_access_rows(analysis)),
        branches=tuple(
            BranchRow(line=line, executed=each.executed, divergent=each.divergent)
            for line, each in sorted(tally.branches.items(), key=lambda item: item[0])
        ),
        findings=tuple(
            FindingRow(line=each.line, kind=each.kind, text=each.text) for each in findings_of(analysis)
        ),
        sectors=_total(analysis, "global"),
        passes=_total(analysis, "shared"),
        whole_warps=_whole_warps(analysis),
        made_up=bool(made_up),
        notes=(*build.notes, *_notes(analysis, made_up)),
        first_line=first,
        entry_line=build.program.first_line,
        source=tuple(text[first - 1 : max(lines, default=1)]),
    )


def _weights(analysis: Analysis) -> dict[Triple, float]:
    run = analysis.tally.blocks
    return dict(zip(run, weights(analysis.setting.grid, run), strict=True))


def _total(analysis: Analysis, space: str) -> Total:
    counts = [count.by_block for site, count in analysis.tally.accesses.items() if site.space == space]
    stands_for = _weights(analysis).items()
    cost, ideal = (
        sum(each[block, key] * weight for each in counts for block, weight in stands_for)
        for key in ("cost", "ideal")
    )
    return Total(cost=round(cost), ideal=round(ideal))


def _whole_warps(analysis: Analysis) -> Total:
    stands_for, warps = (
        _weights(analysis),
        analysis.blocks * len(analysis.warps) // len(analysis.tally.blocks),
    )
    return Total(
        cost=warps, ideal=warps - round(sum(stands_for[block] for block, _ in analysis.divergent_warps))
    )


def _access_rows(analysis: Analysis) -> Iterator[AccessRow]:
    counts = analysis.tally.accesses
    for (line, space, kind), sites in groupby(sorted(counts), lambda site: site[:3]):
        rows = [(counts[site].requests, counts[site].cost, counts[site].ideal) for site in sites]
        requests, cost, ideal = map(sum, zip(*rows, strict=True))
        yield AccessRow(line=line, space=space, access=kind, requests=requests, cost=cost, ideal=ideal)


def _notes(analysis: Analysis, made_up: list[int]) -> Iterator[str]:
    tally = analysis.tally
    if len(tally.blocks) < analysis.blocks:
        sample = f"{len(tally.blocks)} of its {analysis.blocks:,} blocks"
        yield f"{sample} were run, its corners, edges and middle among them"
    if made_up:
        yield f"{_lines(made_up)} depended on made-up data; give real data as --arg NAME=@FILE.npy"
    if merged := sorted({site.line for site, count in tally.accesses.items() if count.merged}):
        yield f"ptxas merges neighbouring accesses on {_lines(merged)}, so they are counted as merged"
    if analysis.smem > WITHOUT_OPTING_IN:
        yield "over 48 KB of shared memory, the host must opt in with cudaFuncSetAttribute"


def _lines(numbers: list[int]) -> str:
    return f"line{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:12]))}{', …' * (len(numbers) > 12)}"
