"""From the user's file to one kernel, ready to run."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from model.errors import InputError
from model.gpu import Gpu
from model.kernel import toolkit
from model.kernel.declarations import Declarations, full_name, templates
from model.kernel.machine_code import MachineCode
from model.kernel.program import Program
from model.kernel.ptx import Module, read_ptx
from model.reading.build_log import Kernel, kernels_in
from model.reading.files import read_text
from model.reading.ptxas import own_target, pick_kernel
from model.reading.symbols import bare_name
from model.reading.validation import shown

WANTED = "gpu_explainer_kernel"


@dataclass
class Build:
    program: Program
    declarations: Declarations
    code: MachineCode
    resources: Kernel | None  # unknown without ptxas
    path: Path  # of the text that the program's lines count
    text: str
    notes: list[str]


def build(
    path: Path, wanted: str | None, gpu: Gpu, includes: Sequence[Path], defines: Sequence[str]
) -> Build:
    text = read_text(path)
    if path.suffix.lower() == ".ptx":
        return _from_ptx(path, text, wanted, gpu)
    if lacking := [each for each in includes if not each.is_dir()]:
        raise InputError(f"-I: there is no folder {lacking[0]}")
    target = toolkit.target_for(own_target(gpu))
    try:
        compiled = toolkit.compile_ptx(
            path, text + _instantiation(wanted), target, tuple(includes), tuple(defines)
        )
    except InputError as error:
        if (said := str(error).partition("--kernel, line 1:"))[1]:
            raise InputError(f"{path} has no kernel {shown(wanted)}:{said[2]}") from None
        raise
    module = read_ptx(compiled.ptx)
    named = [each.values[0] for each in module.variables if each.name == WANTED]
    kernel = module.functions[
        named[0] if named else _symbol(module, wanted, path, templates(compiled.preprocessed))
    ]
    program, assembled = Program(module, kernel), toolkit.assemble(compiled.ptx, target)
    home = compiled.files.get(program.file, path)
    return Build(
        program,
        Declarations(compiled.preprocessed, kernel),
        MachineCode(program, assembled.listing),
        _resources(assembled, kernel.name),
        home,
        read_text(home),
        _target_notes(target, gpu),
    )


def _from_ptx(path: Path, ptx: str, wanted: str | None, gpu: Gpu) -> Build:
    """Its source is looked for beside it. Without that, its own lines are shown."""
    module = read_ptx(ptx)
    kernel = module.functions[_symbol(module, wanted, path, [])]
    sources: Mapping[int, Path] = {
        number: beside
        for number, name in module.files.items()
        if (beside := path.parent / re.split(r"[/\\]", name)[-1]).is_file()
    }
    program = Program(module, kernel, sources)
    home = sources.get(program.file, path)
    notes = [] if home != path else ["its source was not found beside it, so lines are those of the PTX"]
    assembled = None
    if toolkit.is_installed():
        with suppress(InputError):
            assembled = toolkit.assemble(ptx, target := toolkit.target_for(own_target(gpu)))
            notes += _target_notes(target, gpu)
    if not assembled:
        notes.append("ptxas did not build it, so its registers are unknown, and no loads are taken as merged")
    text = read_text(home)
    return Build(
        program,
        Declarations(text if home != path else "", kernel),
        MachineCode(program, assembled.listing if assembled else None),
        _resources(assembled, kernel.name) if assembled else None,
        home,
        text,
        notes,
    )


def _instantiation(wanted: str | None) -> str:
    """Taking a template's address makes it, and shows its symbol."""
    if not wanted or "<" not in wanted:
        return ""
    if not re.fullmatch(r"[\w:]+\s*<[\w\s:,*<>+-]*>", wanted):
        raise InputError(f"{shown(wanted)} is not a kernel's name; a template's is written as tiled<32>")
    return f'\n#line 1 "--kernel"\n__device__ void* {WANTED} = (void*){wanted};'


def _symbol(module: Module, wanted: str | None, path: Path, unmade: Sequence[str]) -> str:
    names = {name: full_name(name) for name, each in module.functions.items() if each.is_kernel}
    made = {bare_name(name) for name in names.values()}
    unmade = [name for name in unmade if name not in made]
    if wanted in unmade or (unmade and not names):
        name = wanted if wanted in unmade else unmade[0]
        raise InputError(f"{name} is a template; give its arguments, as in --kernel '{name}<32>'")
    if not names:
        raise InputError(f"{path} has no kernel: no function in it is __global__")
    return pick_kernel(
        names | {f"{name}<>": f"{name}<…>" for name in unmade}, wanted, str(path), exactly=True
    )


def _resources(assembled: toolkit.Assembled, symbol: str) -> Kernel:
    return next(each for each in kernels_in(assembled.log) if each.symbol == symbol)


def _target_notes(target: str, gpu: Gpu) -> list[str]:
    own = f"sm_{own_target(gpu)}"
    return [f"this nvcc cannot build for {own}, so it is built for {target}"] * (target.rstrip("a") != own)
