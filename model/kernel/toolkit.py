"""NVIDIA's own tools: nvcc makes PTX, ptxas makes machine code of it, and nvdisasm shows that code."""

import re
import shutil
import subprocess
import sysconfig
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from model.errors import InputError, MachineError
from model.reading.validation import shown

WHEELS = Path(sysconfig.get_path("purelib"), "nvidia", "cu13", "bin")
INSTALL = 'install them with ./run setup cuda, or pip install ".[cuda]"; or give a .ptx file made elsewhere'
LONGEST_SECONDS = 300
# nvcc passes its arguments through a shell, so it is given only these names, in a folder of its own.
COPY, DEFINES = "explained.cu", "explained_defines.h"
OWN_INSTRUCTIONS = (90, 100, 120)  # targets whose newest instructions need the suffix "a"


class Compiled(NamedTuple):
    ptx: str
    preprocessed: str
    files: dict[int, Path]  # by their numbers in the PTX


class Assembled(NamedTuple):
    log: str
    listing: str


@cache
def find(tool: str) -> str | None:
    """nvcc's own folder comes first, as the tools must be of one version."""
    nvcc = shutil.which("nvcc") or shutil.which("nvcc", path=WHEELS)
    if tool == "nvcc" or not nvcc:
        return nvcc or shutil.which(tool)
    steps = subprocess.run([nvcc, "--dryrun", "-E", COPY], capture_output=True, text=True).stderr
    beside = re.findall(r"_HERE_=(.*)", steps)
    return next(filter(None, (shutil.which(tool, path=each) for each in (*beside, None, WHEELS))), None)


def is_installed() -> bool:
    return all(map(find, ("nvcc", "ptxas", "nvdisasm")))


def target_for(wanted: int) -> str:
    """The target of that number, or else the nearest that this nvcc knows."""
    known = _targets()
    number = max((each for each in known if each <= wanted), default=min(known))
    return f"sm_{number}" + "a" * (number == wanted and number in OWN_INSTRUCTIONS)


@cache
def _targets() -> list[int]:
    with _folder() as folder:
        return [
            int(each) for each in re.findall(r"sm_(\d+)", _run(["nvcc", "--list-gpu-code"], folder).stdout)
        ]


@lru_cache(4)  # two kernels are often in one file
def compile_ptx(
    path: Path, text: str, target: str, includes: tuple[Path, ...], defines: tuple[str, ...]
) -> Compiled:
    """`text` stands in for the file at `path`."""
    with _folder() as folder:
        (folder / COPY).write_text(text + "\n", encoding="utf-8")
        (folder / DEFINES).write_text("".join(map(_define, defines)), encoding="utf-8")
        links = {f"include_{at}": each for at, each in enumerate([path.parent, *includes])}
        for name, each in links.items():
            (folder / name).symlink_to(each.absolute())
        flags = [
            f"-arch={target}",
            "-lineinfo",
            "--keep",
            "--expt-relaxed-constexpr",
            "--extended-lambda",
            "-w",
        ]
        done = _run(
            ["nvcc", "-ptx", *flags, *(f"-I{name}" for name in links), "-include", DEFINES, COPY], folder
        )
        if done.returncode:
            own = {f"{name}/": f"{each}/".removeprefix("./") for name, each in links.items()} | {
                COPY: str(path)
            }
            raise _complaint(done.stderr + done.stdout, own)
        ptx, preprocessed = (
            next(folder.glob(pattern)).read_text("utf-8", "replace") for pattern in ("*.ptx", "*.cpp1.ii")
        )
        named = re.findall(r'^\s*\.file\s+(\d+)\s+"([^"]*)"', ptx, re.M)
        files = {int(at): path if name.endswith(COPY) else (folder / name).resolve() for at, name in named}
        return Compiled(ptx, preprocessed, files)


@lru_cache(4)
def assemble(ptx: str, target: str) -> Assembled:
    with _folder() as folder:
        (folder / "kernel.ptx").write_text(ptx, encoding="utf-8")
        done = _run(["ptxas", "-v", "-lineinfo", f"-arch={target}", "kernel.ptx"], folder)
        if done.returncode:
            said = re.search(r"(?:error|fatal)\s*: (.*)", done.stderr)
            raise InputError(f"ptxas cannot build it for {target}: {said[1] if said else done.stderr[:200]}")
        listing = _run(["nvdisasm", "--print-code", "--print-line-info-ptx", "elf.o"], folder)
        if listing.returncode:
            raise MachineError(f"nvdisasm cannot read what ptxas made: {listing.stderr.strip()[:200]}")
        return Assembled(done.stderr, listing.stdout)


@cache
def demangled(symbol: str) -> str:
    """As it is, where there is no c++filt."""
    if not shutil.which("c++filt"):
        return symbol
    return subprocess.run(["c++filt", "-n"], input=symbol, capture_output=True, text=True).stdout.strip()


@contextmanager
def _folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix="gpu-explainer-") as name:
        yield Path(name)


def _run(command: Sequence[str], folder: Path) -> subprocess.CompletedProcess[str]:
    if not (tool := find(command[0])):
        raise MachineError(f"{command[0]} was not found. It is one of NVIDIA's tools: {INSTALL}")
    try:
        return subprocess.run(
            [tool, *command[1:]],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=LONGEST_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise InputError(f"{command[0]} had not finished after {LONGEST_SECONDS} s") from None


def _define(text: str) -> str:
    if not (found := re.fullmatch(r"\s*([A-Za-z_]\w*(?:\([\w, ]*\))?)\s*(?:=([^\r\n\\]*))?", text)):
        raise InputError(f"-D needs NAME or NAME=VALUE, not {shown(text)}")
    return f"#define {found[1]} {'1' if found[2] is None else found[2]}\n"


def _complaint(output: str, own_names: dict[str, str]) -> InputError:
    """The first error, with the user's names for their files."""
    first = next(
        (line for line in output.splitlines() if re.search(r"\b(error|fatal)\b", line)), output[:300]
    )
    first = re.sub("|".join(map(re.escape, own_names)), lambda found: own_names[found[0]], first)
    first = re.sub(r"\((\d+)\):|:(\d+):\d+:", lambda found: f", line {found[1] or found[2]}:", first, count=1)
    if missing := re.fullmatch(r"(.*) fatal error: (.*): No such file or directory", first):
        return InputError(f"{missing[1]} the header {missing[2]} was not found; give its folder with -I")
    return InputError(f"it does not compile: {first.replace(': error:', ':')}")
