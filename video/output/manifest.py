"""The manifest: what a render holds, frame by frame. Everything downstream reads this and nothing else."""

import json
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from model.errors import InputError
from model.reading.files import FORMAT, check_format, read_text

LOGO_SUFFIX = "logo.png"
Kind = Literal["chapter", "section", "clip", "lesson", "course"]
FileName = Annotated[str, StringConstraints(pattern=r"^[^/\\]+\.\w+$")]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Section(_Part):
    id: str
    title: str
    start_frame: int
    end_frame: int


class ShownState(_Part):
    trace: str
    index: int
    frame: int


class Beat(_Part):
    id: str
    section: str
    start_frame: int
    end_frame: int
    text: str
    spoken: str
    states: list[ShownState]
    cues: dict[str, int] = Field(default_factory=dict)
    speech_end_frame: int = 0
    pictures: str = ""  # their digest
    made_from: dict[str, str] = Field(default_factory=dict)  # digests, for `status`


class Question(_Part):
    ask: str
    choices: list[str]
    answer: int
    why: str


class Figure(_Part):
    name: str
    meaning: str
    value: str
    status: str
    source: str


class Part(_Part):
    story: str
    section: str | None
    settings: dict[str, object]
    first: str | None = None
    last: str | None = None
    title: str = ""


class File(_Part):
    bytes: int
    crc32: int


class Manifest(_Part):
    format: int = FORMAT
    id: str = ""
    kind: Kind = "chapter"
    number: int = 0
    title: str
    summary: str = ""
    poster: str = ""  # the beat that it is taken from
    gpu: str
    gpu_name: str = ""
    params: dict[str, object]
    theme: str = "dark"
    language: str = "en"  # of the narration and its captions
    accent: Annotated[str, StringConstraints(pattern=r"^(#[0-9a-f]{6})?$")] = ""  # a lesson's own colour
    logo: str = ""  # a lesson's own: the name of a PNG among `files`
    voice: str = "none"
    voice_digest: str = ""  # of its files, so that `status` can do without them
    speaker: str = ""
    speech_rate: float = 1
    burnt_captions: bool = False
    width: int
    height: int
    fps: int
    frames: int
    parts: list[Part] = Field(default_factory=list)  # what was asked for
    sections: list[Section]
    subsections: list[Section] = Field(default_factory=list)  # in a lesson or the course, its parts' sections
    beats: list[Beat]
    quiz: list[Question] = Field(default_factory=list)
    hardware: list[Figure] = Field(default_factory=list)
    files: dict[FileName, File] = Field(default_factory=dict)
    fingerprint: str = ""  # of the program and all that it was given

    @property
    def heading(self) -> str:
        return f"{self.number}. {self.title}" if self.kind == "chapter" and self.number else self.title


def read_manifest(path: Path) -> Manifest:
    try:
        stored = json.loads(read_text(path))
        check_format(stored, str(path))
        return Manifest.model_validate({"id": path.stem} | stored)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(
            f"{path} is not a manifest: {'.'.join(map(str, first['loc']))}: {first['msg']}"
        ) from None
    except (ValueError, AttributeError, RecursionError):
        raise InputError(f"{path} is not a manifest, or is damaged") from None
