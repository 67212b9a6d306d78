"""A CUDA kernel from a file, or two side by side: compiled, run, and judged line by line."""

import shlex
import tomllib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field, model_validator

from model.errors import InputError, unknown
from model.gpu import Gpu
from model.kernel.analysis import analyse
from model.kernel.building import Build, build
from model.kernel.declarations import variable_name
from model.kernel.exhibits import Exhibit, View, exhibits_of
from model.kernel.report import Report, changed_lines, report_of
from model.mechanics.bank_passes import BANKS
from model.mechanics.warps import LANES, triple
from model.quantity import Size
from model.reading.validation import shown
from model.topic import Frozen, Trace
from model.topics.coalescing import SECTOR_BYTES

EXAMPLES = Path(__file__).parents[1] / "kernel" / "examples"


def _listed(value: object) -> Sequence[object]:
    return (
        shlex.split(value)
        if isinstance(value, str)
        else value
        if isinstance(value, list | tuple)
        else [value]
    )


Texts = Annotated[tuple[Annotated[str, Field(coerce_numbers_to_str=True)], ...], BeforeValidator(_listed)]


class Params(Frozen):
    """Of `files`, `kernels`, `block`, `grid` and `smem`, a second one is the second kernel's."""

    files: Texts = Field(
        (), min_length=1, max_length=2, description="A .cu or .ptx file, or an example's name"
    )
    kernels: Texts = Field((), max_length=2, description="Which kernel, such as tiled or tiled<32>")
    block: Texts = Field((), max_length=2, description="The block's shape, such as 256 or 32,8")
    grid: Texts = Field((), max_length=2, description="The grid's shape")
    smem: Annotated[tuple[Annotated[Size, Field(ge=0)], ...], BeforeValidator(_listed)] = Field(
        (0,), min_length=1, max_length=2, description="Bytes of dynamic shared memory"
    )
    args: Texts = Field((), description="Arguments, each NAME=VALUE or NAME=@FILE.npy")
    includes: Texts = Field((), description="Folders of headers")
    defines: Texts = Field((), description="Macros, each NAME or NAME=VALUE")

    @model_validator(mode="before")
    @classmethod
    def _with_an_examples_launch(cls, given: Mapping[str, object]) -> Mapping[str, object]:
        name = str(next(iter(_listed(given.get("files", "transpose"))), ""))
        if source_file(name).parent != EXAMPLES:
            return given
        launch = tomllib.loads((EXAMPLES / "launches.toml").read_text(encoding="utf-8")).get(name, {})
        args = [*launch.get("args", ()), *_listed(given.get("args", ()))]
        return {"files": name, **launch, **given, "args": args}


class Result(Frozen):
    reports: tuple[Report, ...]
    exhibits: tuple[Exhibit, ...]
    changed: tuple[int, ...]  # the lines that the second kernel alters
    sector_bytes: int = SECTOR_BYTES
    banks: int = BANKS


class State(Frozen):
    """`counts` are those of each view of an exhibit, when its first `placed` spots are in place."""

    exhibit: int = 0
    placed: int = 0
    counts: tuple[int, ...] = ()


Run = Trace[Params, Result, State]


def run(gpu: Gpu, params: Params) -> Run:
    result = _result(gpu, params)
    states = [
        State(
            exhibit=at, placed=placed, counts=tuple(_count(exhibit, view, placed) for view in exhibit.views)
        )
        for at, exhibit in enumerate(result.exhibits)
        for placed in range(LANES + 1)
    ]
    return Trace(params, result, tuple(states) or (State(),))


@lru_cache(32)  # one command asks for it several times
def _result(gpu: Gpu, params: Params) -> Result:
    if not (params.block and params.grid):
        raise InputError("give the launch, as in --block 32,8 --grid 32,32")
    count = max(len(params.files), len(params.kernels), len(params.block), len(params.grid), len(params.smem))
    includes = [Path(each) for each in params.includes]
    builds = [
        build(
            source_file(params.files[-1 if at else 0]),
            params.kernels[-1 if at else 0] if params.kernels else None,
            gpu,
            includes,
            params.defines,
        )
        for at in range(count)
    ]
    given, analyses = _arguments(params.args, builds), []
    for at, built in zip((0, -1), builds, strict=False):
        grid, block = triple("grid", params.grid[at], 1), triple("block", params.block[at], 1)
        try:
            analyses.append(analyse(built, gpu, grid, block, params.smem[at], given))
        except InputError as error:
            where = f"{built.path}, " if str(error).startswith("line ") else f"{built.declarations.name}: "
            raise InputError(f"{where}{error}") from None
    reports = tuple(report_of(each, gpu) for each in analyses)
    return Result(
        reports=reports, exhibits=exhibits_of(analyses), changed=changed_lines(reports[0], reports[-1])
    )


def source_file(name: str) -> Path:
    """The user's own file wins over an example of that name."""
    example = EXAMPLES / f"{name}.cu"
    return example if name.isidentifier() and example.exists() and not Path(name).is_file() else Path(name)


def _arguments(pairs: tuple[str, ...], builds: list[Build]) -> dict[str, str]:
    known, given = dict.fromkeys(name for each in builds for name in _names(each)), {}
    for pair in pairs:
        name, _, value = (each.strip() for each in pair.partition("="))
        if not value:
            raise InputError(f"--arg needs NAME=VALUE, not {shown(pair)}")
        if name not in known:
            raise unknown("argument", name, known)
        given[name] = value
    return given


def _names(built: Build) -> list[str]:
    variables = (each for each in built.program.variables.values() if each.space in ("const", "global"))
    return [
        *(each.name for each in built.declarations.parameters()),
        *(variable_name(each.name) for each in variables if each.name in built.program.names),
    ]


def _count(exhibit: Exhibit, view: View | None, placed: int) -> int:
    parcels = {spot.parcel for spot in (view.spots[:placed] if view else ()) if spot}
    return max(parcels, default=0) if exhibit.kind in ("atomics", "reloads") else len(parcels)
