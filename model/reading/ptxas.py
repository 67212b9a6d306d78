"""Picks one kernel, as built for one GPU, out of the output of `nvcc -Xptxas -v` or `-Xnvlink -v`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from model.errors import MOST_CHOICES_LISTED, InputError, unknown
from model.gpu import Gpu
from model.reading.build_log import Kernel, as_text, is_separate, kernels_in
from model.reading.files import refuse_if_huge
from model.reading.symbols import without_signature
from model.reading.validation import shown

HOPPER_RESERVE = 1024  # which nvlink counts on sm_90 alone, and the occupancy model adds itself
LINK_ADVICE = "add the output of the link step, with -Xnvlink -v"


def read_ptxas(data: bytes, gpu: Gpu, kernel: str | None = None) -> Kernel:
    """`kernel` is a plain or mangled name, or part of one; a log with a single kernel needs none."""
    refuse_if_huge(data, "the ptxas log")
    text = as_text(data)
    kernels = list(dict.fromkeys(kernels_in(text)))
    if not kernels:
        raise InputError(
            "the ptxas log has no kernel with a register count; "
            "compile with nvcc -Xptxas -v and keep standard error (2> build.log)"
        )
    symbol = pick_kernel({each.symbol: each.name for each in kernels}, kernel, "the ptxas log")
    found = _for_gpu(_after_linking([each for each in kernels if each.symbol == symbol]), gpu)
    if is_separate(text) and _may_hide_smem(found):
        raise InputError(
            f"with -dc, ptxas omits the shared memory of a template such as {found.name}; {LINK_ADVICE}"
        )
    if found.linked and (found.target or f"sm_{own_target(gpu)}").startswith("sm_90"):
        return replace(found, smem=max(found.smem - HOPPER_RESERVE, 0))
    return found


def remarks(kernel: Kernel) -> Iterator[str]:
    """What the log says, and what it cannot."""
    build = f"{kernel.name} ({kernel.target})" if kernel.target else kernel.name
    linked = ", after linking" if kernel.linked else ""
    yield f"{build}: {kernel.regs} registers, {kernel.smem:,} bytes of static shared memory{linked}"
    if kernel.spills:
        yield f"it spills {kernel.spills:,} bytes of registers to local memory; that is not modelled"
    elif kernel.stack:
        yield f"it has no spills, but keeps {kernel.stack:,} bytes a thread in local memory"
    if not kernel.target:
        yield "the log names no target, so it is assumed to be for this GPU"
    if _may_hide_smem(kernel):
        yield f"if it was built with -dc, this log omits a template's shared memory; {LINK_ADVICE}"
    if kernel.barriers and not kernel.smem:
        yield "it has a barrier but no static shared memory; give any dynamic as --set smem=…"


def _may_hide_smem(kernel: Kernel) -> bool:
    """Only a template's symbol holds its return type, `v`, after its arguments."""
    return not kernel.linked and not kernel.smem and bool(re.search(r"^_Z.*I.*Ev|<", kernel.symbol))


def _after_linking(builds: Sequence[Kernel]) -> list[Kernel]:
    """nvlink's figures replace ptxas's, as they count what the kernel calls. Only ptxas reports spills."""
    compiled = [build for build in builds if not build.linked]
    linked = []
    for build in (build for build in builds if build.linked):
        sources = [each for each in compiled if build.target in ("", each.target)]
        if len({each.target for each in sources}) > 1:
            raise InputError(
                f"the ptxas log links {build.name} for no named target; give the log of one build"
            )
        linked.append(
            replace(build, target=sources[0].target, spills=sources[0].spills) if sources else build
        )
    return [*linked, *(each for each in compiled if all(each.target != build.target for build in linked))]


def pick_kernel(names: dict[str, str], wanted: str | None, where: str, exactly: bool = False) -> str:
    """Its symbol, of those that `names` has. Unless `exactly`, a part of a name will do."""
    matches = list(names) if wanted is None else _matching(names, wanted, exactly)
    if len(matches) == 1:
        return matches[0]
    if not matches:
        raise unknown("kernel", wanted, dict.fromkeys(names.values()))
    plain = [names[symbol] for symbol in matches]
    choices = plain if len(set(plain)) == len(plain) else matches
    problem = f"{where} has" if wanted is None else f"{shown(wanted)} matches"
    raise InputError(f"{problem} {len(matches)} kernels; choose one with --kernel: {_listed(choices)}")


def _matching(names: dict[str, str], wanted: str, exactly: bool) -> list[str]:
    """The closest kind of match wins, so that `add` is not lost among `add_bias` and `padded`."""
    if wanted.startswith("_Z") and wanted in names:
        return [wanted]
    wanted = without_signature(wanted).replace(" ", "")
    spellings = {symbol: _spellings(name) for symbol, name in names.items()}
    folded = wanted.lower()
    return (
        [symbol for symbol in names if wanted == names[symbol].replace(" ", "")]
        or [symbol for symbol in names if wanted in spellings[symbol]]
        or [symbol for symbol in names if folded in map(str.lower, spellings[symbol])]
        or [symbol for symbol in names if folded in symbol.lower() and not exactly]
    )


def _spellings(name: str) -> set[str]:
    """With and without the namespace and the template arguments."""
    qualified, bracket, arguments = name.replace(" ", "").partition("<")
    return {
        base + tail
        for base in (qualified, qualified.rpartition("::")[2])
        for tail in ("", bracket + arguments)
    }


def _for_gpu(builds: Sequence[Kernel], gpu: Gpu) -> Kernel:
    """Machine code runs on its own compute capability and on later minor versions; the newest is used."""
    own = own_target(gpu)
    usable = [build for build in builds if _runs_on(build.target, own)]
    if not usable:
        raise InputError(
            f"the ptxas log has {builds[0].name} for {_listed(build.target for build in builds)}, but the "
            f"{gpu.short_name} is sm_{own}; compile with -arch=sm_{own} or choose another --gpu"
        )
    newest = max(build.target for build in usable)
    found = [build for build in usable if build.target == newest]
    if len(found) > 1:
        raise InputError(
            f"the ptxas log has {len(found)} different builds of {found[0].name} for {newest}; "
            "give the log of one build"
        )
    return found[0]


def own_target(gpu: Gpu) -> int:
    return round(gpu.compute_capability * 10)


def _runs_on(target: str, own: int) -> bool:
    if not target:
        return True
    number = int(re.sub(r"\D", "", target))
    return number == own if target.endswith("a") else number // 10 == own // 10 and number <= own


def _listed(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    return ", ".join(distinct[:MOST_CHOICES_LISTED]) + (", …" if len(distinct) > MOST_CHOICES_LISTED else "")
