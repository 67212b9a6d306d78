"""A GPU: its names, and sourced figures in bytes, hertz, FLOP/s and cycles."""

import json
import re
import unicodedata
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, Literal, TypeVar, cast, get_args

from model.errors import MissingFigureError, choose
from model.hardware import gpu_file
from model.hardware.figures import KINDS, Figure
from model.reading.files import FORMAT

Engine = Literal["fp64", "fp32", "tf32", "fp16", "bf16", "fp8", "fp4", "int8"]
ENGINES: tuple[Engine, ...] = get_args(Engine)
LONGEST_ID = 48

N = TypeVar("N", bound=float)


class _Value(Generic[N]):
    """Typed access to the figure that has the attribute's name."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, gpu: "Gpu", owner: type) -> N:
        return cast(N, self if gpu is None else gpu.figure(self._name).value)


@dataclass(frozen=True)
class Gpu:
    """Reading a figure that is absent raises `MissingFigureError`; ask `has` first where it is optional."""

    id: str
    name: str
    short_name: str
    memory_name: str
    figures: Mapping[str, Figure] = field(hash=False, repr=False)
    # Absent because the hardware has no such thing, not for want of a published value.
    unsupported: tuple[str, ...] = ()
    notes: tuple[str, ...] = field(default=(), compare=False)  # what its file left to be worked out

    compute_capability = _Value[float]()
    sms = _Value[int]()
    fp32_lanes = _Value[int]()
    clock = _Value[float]()
    tensor_clock = _Value[float]()
    top_clock = _Value[float]()
    peak_fp64 = _Value[float]()
    peak_fp32 = _Value[float]()
    peak_tf32 = _Value[float]()
    peak_fp16 = _Value[float]()
    peak_bf16 = _Value[float]()
    peak_fp8 = _Value[float]()
    peak_fp4 = _Value[float]()
    peak_int8 = _Value[float]()
    memory_size = _Value[int]()
    memory_bandwidth = _Value[float]()
    l2_size = _Value[int]()
    l2_bytes_per_clock = _Value[float]()
    l1_size = _Value[int]()
    smem_per_sm = _Value[int]()
    smem_per_block = _Value[int]()
    warps_per_sm = _Value[int]()
    blocks_per_sm = _Value[int]()
    smem_latency = _Value[float]()
    l2_latency = _Value[float]()
    memory_latency = _Value[float]()
    partitions = _Value[int]()
    tensor_cores = _Value[int]()
    registers_per_sm = _Value[int]()
    registers_per_block = _Value[int]()
    registers_per_thread = _Value[int]()
    threads_per_block = _Value[int]()
    warp_size = _Value[int]()
    banks = _Value[int]()
    bank_bytes = _Value[int]()
    tensor_memory = _Value[int]()

    @property
    def memory_kind(self) -> str:
        """The family of the memory, without its generation."""
        family = re.search("HBM|GDDR|LPDDR", self.memory_name.upper())
        return family[0] if family else "DRAM"

    @property
    def half_engine(self) -> Literal["bf16", "fp16"]:
        """Its 16-bit format: BF16, or FP16 on a GPU from before that."""
        return "fp16" if self.has("peak_fp16") and not self.has("peak_bf16") else "bf16"

    def has(self, name: str) -> bool:
        return choose("figure", name, KINDS) in self.figures

    def peak(self, engine: str) -> float:
        return self.figure(f"peak_{choose('engine', engine, ENGINES)}").value

    def figure(self, name: str) -> Figure:
        if name in self.figures:
            return self.figures[name]
        what = f"{KINDS[name].meaning} ({name})"
        if name in self.unsupported:
            problem = f"the {self.name} has no {what}: its hardware has no such mode"
        else:
            problem = f"no published figure gives the {what} of the {self.name}; set it in a GPU file"
        others = [other for other in gpu_ids() if load_gpu(other).has(name)]
        raise MissingFigureError(f"{problem} (GPUs that have it: {', '.join(others)})")


def gpu_ids() -> list[str]:
    return gpu_file.stock_ids()


def load_gpu(id_or_path: str | Path) -> Gpu:
    """A stock GPU by its id, in any letter case, or the user's own GPU file or deviceQuery output."""
    path = gpu_file.find(str(id_or_path))
    found = gpu_file.read(path)
    gpu_id = path.stem if path.parent == gpu_file.STOCK else _own_id(path.stem)
    return Gpu(
        id=gpu_id,
        name=found.names.get("name", gpu_id),
        short_name=found.names.get("short_name", gpu_id),
        memory_name=found.names.get("memory_name", "DRAM"),
        figures={name: found.figures[name] for name in KINDS if name in found.figures},
        unsupported=tuple(name for name in KINDS if name in found.unsupported),
        notes=tuple(found.notes),
    )


def gpu_as_toml(gpu: Gpu) -> str:
    """A complete GPU file that loads as the same GPU."""
    lines = [
        "# When you change a figure, change its source and the names too. A plain value will do: sms = 114",
        f"format = {FORMAT}",
        *(f"{key} = {_quoted(getattr(gpu, key))}" for key in gpu_file.NAMES),
        "",
    ]
    for name, kind in KINDS.items():
        if figure := gpu.figures.get(name):
            value = _quoted(kind.written(figure.value)) if kind.units else figure.value
            entry = f'{{ value = {value}, status = "{figure.status}", source = {_quoted(figure.source)} }}'
        else:
            entry = _quoted(gpu_file.NO_SUCH_MODE if name in gpu.unsupported else gpu_file.UNPUBLISHED)
        lines.append(f"{name} = {entry}")
    return "\n".join(lines) + "\n"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _own_id(stem: str) -> str:
    """A folder name that no stock GPU has. A checksum keeps apart names that lose letters on the way."""
    plain = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode().lower()
    slug = "-".join(re.findall(r"[a-z0-9_]+", plain))[:LONGEST_ID] or "gpu"
    if not stem.isascii() or len(stem) > LONGEST_ID:
        return f"{slug}-{zlib.crc32(stem.encode(errors='replace')):08x}"
    return f"{slug}-custom" if slug in gpu_ids() else slug
