"""Reads what ptxas and nvlink say of each kernel, out of a build's whole output."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from model.errors import InputError
from model.reading.symbols import qualified_name
from model.reading.validation import shown

_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}[A-Za-z]")
_QUOTES = "'\"‘’“”\ufffd"
_SYMBOL = rf"[{_QUOTES}]+(?P<symbol>[^{_QUOTES}]{{1,20000}})[{_QUOTES}]+"
_TARGET = r"(?P<target>sm_\d{2,3}[a-z]?)"
_COMPILING = re.compile(
    rf"Compiling\s+entry\s+function\s+{_SYMBOL}(?:\s+for\s+[{_QUOTES}]+{_TARGET})?", re.ASCII
)
_LINKING = re.compile(
    rf"nvlink\s+info\s*:\s*Function\s+properties\s+for\s+{_SYMBOL}(?::\s*\(target:\s*{_TARGET})?", re.ASCII
)
_USED = re.compile(r"\b[Uu]sed\s+(\d{1,4})\s+registers?", re.ASCII)
_FRAME = re.compile(r"(\d{1,9})\s+bytes\s+stack\s+frame,\s+(\d{1,9})\s+bytes\s+spill\s+stores", re.ASCII)
_SEPARATE = re.compile(r"\s(-dc|--device-c|-rdc[= ]true|--relocatable-device-code[= ]true)\s")
_TOOL = re.compile(r"(ptxas|nvlink)\s+\w+\s*:")
# Fields are matched without their spaces, as a terminal may wrap a line anywhere.
_FIELD = re.compile(r"(?:used)?(\d{1,20})(?:\+(\d{1,20}))?(\D.*?)(?:\(target:.*)?", re.ASCII)
_WHOLE = re.compile(
    r"bytes(smem|lmem|cmem\[\d+\]|cumulativestacksize)|barriers?|stack|(texture|surface|sampler)s?"
)
_LONGEST_REPORT = 1000


@dataclass(frozen=True)
class Kernel:
    name: str
    symbol: str
    target: str
    regs: int
    smem: int
    barriers: int | None = None  # older toolkits do not say
    stack: int = 0  # bytes of local memory for each thread, spills included
    spills: int = 0  # bytes of spill stores
    linked: bool = False  # the figures are nvlink's


def as_text(log: bytes) -> str:
    """All that is read is ASCII, so without its zero bytes a log may mix any encodings."""
    text = log.decode(errors="replace").replace("\0", "").replace("\xa0", " ")
    return _COLOUR.sub("", re.sub(r"\r+\n?", "\n", text))


def is_separate(text: str) -> bool:
    """Whether the log shows a command that leaves device code for nvlink to finish."""
    return bool(_SEPARATE.search(text))


def kernels_in(text: str) -> Iterator[Kernel]:
    """Only a kernel's register count follows an entry line; a device function's has none before it."""
    events = (match for pattern in (_COMPILING, _LINKING, _USED) for match in pattern.finditer(text))
    entry = None
    for event in sorted(events, key=re.Match.start):
        if event.re is _USED:
            if entry:
                yield _kernel(entry, event)
            entry = None
        elif entry:
            raise InputError(
                f"the ptxas log has no register count after {shown(qualified_name(entry['symbol']))}; "
                "if parallel jobs mixed their lines, build with one job"
            )
        else:
            entry = event


def _kernel(entry: re.Match[str], used: re.Match[str]) -> Kernel:
    symbol, text = entry["symbol"].replace("\n", ""), used.string
    name = qualified_name(symbol)
    fields = _fields(text[used.end() : used.end() + _LONGEST_REPORT], name)
    kernel = Kernel(
        name=name,
        symbol=symbol,
        target=entry["target"] or "",
        regs=int(used[1]),
        smem=fields.get("bytessmem", 0),  # ptxas leaves out a zero
        barriers=fields.get("barriers", fields.get("barrier")),
        stack=fields.get("stack", 0),
        linked=entry.re is _LINKING,
    )
    frame = _FRAME.search(text, entry.end(), used.start())
    return replace(kernel, stack=int(frame[1]), spills=int(frame[2])) if frame else kernel


def _fields(rest: str, kernel: str) -> dict[str, int]:
    """The figures after a register count, by their labels, in whatever order they come."""
    first, *lines = ("".join(line.split()) if not _TOOL.search(line) else None for line in rest.split("\n"))
    report = first if first is not None else "".join(_TOOL.split(rest)[0].split())
    for line in lines:
        if not line or (_is_whole(report) and not line.startswith(",")):
            break
        report += line
    found = [_FIELD.fullmatch(field) for field in report.split(",")[1:]]
    fields = {match[3]: int(match[1]) + int(match[2] or 0) for match in found if match}
    if "bytessmem" in fields:
        return fields
    # Its absence means zero only if nothing that was not understood could be it.
    if "smem" in report.lower() or "shared" in report.lower():
        raise InputError(
            f"the ptxas log gives the shared memory of {shown(kernel)} in a form that is not known"
        )
    if not _is_whole(report):
        raise InputError(
            f"the ptxas log is cut short, or is not understood, in the figures of {shown(kernel)}"
        )
    return fields


def _is_whole(report: str) -> bool:
    _, comma, last = report.rpartition(",")
    match = _FIELD.fullmatch(last)
    return not comma or bool(match and _WHOLE.fullmatch(match[3]))
