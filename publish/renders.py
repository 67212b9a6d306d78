"""Finds the renders in a folder, checks them, and puts them in the order of the course."""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from langcodes import tag_is_valid

from model.errors import InputError
from model.reading.files import read_text
from narration.clock import clock
from publish.addresses import addresses
from publish.caption_files import read_captions
from publish.printable import printable_throughout
from publish.tracks import Track, out_of_step, translations
from video.output.manifest import Beat, Kind, Manifest, Section, read_manifest
from video.output.outputs import damaged_files

VIDEO_FORMATS = ("mp4", "webm")


@dataclass(frozen=True)
class Render:
    film: Manifest
    slug: str  # names its published files: safe in a path, a URL and a zip
    files: dict[str, Path]  # by format, and "logo.png"
    tracks: Sequence[Track]  # the narration's language first

    @property
    def key(self) -> str:
        """What a browser keeps a viewer's progress under."""
        return f"{self.film.gpu}/{self.slug}"

    @property
    def posters(self) -> list[str]:
        """Where each section's picture lies in a site or a package."""
        return [self.media(f"{number}.jpg") for number, _ in enumerate(self.film.sections, 1)]

    @property
    def videos(self) -> list[str]:
        return [kind for kind in VIDEO_FORMATS if kind in self.files]

    @property
    def seconds(self) -> float:
        return self.film.frames / self.film.fps

    def media(self, kind: str) -> str:
        """Where its file of this format lies in a site or a package."""
        return f"media/{self.slug}.{kind}"

    def beats(self, section: Section) -> list[Beat]:
        return [
            beat for beat in self.film.beats if section.start_frame <= beat.start_frame < section.end_frame
        ]


def manifests_in(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.glob("[!.]*.json")) if _is_manifest(path)]


def folders_with(name: str = "*") -> list[str]:
    """Those under `media` that hold a render of this name."""
    found = (path for folder in sorted(Path("media").glob("*/")) for path in manifests_in(folder))
    return list(dict.fromkeys(str(path.parent) for path in found if name in ("*", path.stem)))


def find_renders(folder: Path, published: Mapping[str, str], warn: Callable[[str], None]) -> list[Render]:
    """`published` holds the addresses that the site has already given out."""
    films = [_checked(path) for path in manifests_in(folder)]
    films.sort(key=lambda film: (get_args(Kind).index(film.kind), film.number))
    slugs = addresses([film.id for film in films], published)
    rendered = {name for film in films for name in film.files}
    renders: list[Render] = []
    for film in films:
        render = _render(film, folder, slugs[film.id], rendered, warn)
        if render.videos:
            renders.append(render)
        else:
            warn(
                f"{film.id} is left out: a GIF has no sound and cannot be paused; render it with --format mp4"
            )
    if not renders:
        raise InputError(f"{folder} holds no MP4 or WebM render; render with --format mp4")
    return renders


def read_render(manifest: Path, slug: str, warn: Callable[[str], None]) -> Render:
    film = _checked(manifest)
    return _render(film, manifest.parent, slug, film.files, warn)


def without_course_film(renders: Sequence[Render]) -> list[Render]:
    """The film of the whole course repeats the chapters, so it is packaged only where it stands alone."""
    return [render for render in renders if render.film.kind != "course"] or list(renders)


def _render(
    film: Manifest, folder: Path, slug: str, rendered: Collection[str], warn: Callable[[str], None]
) -> Render:
    files = {kind: folder / name for kind, name in _by_format(film).items()}
    spoken = Track(film.language, read_captions(files["vtt"]), translation=None)
    tracks = {spoken.language: spoken}
    for track in translations(film.id, folder, rendered, warn):
        tracks[track.language] = track
        if (time := out_of_step(track, spoken, film)) is not None:
            warn(
                f"{track.translation} is out of step with the video from {clock(time)} on; "
                f"take the times from {files['vtt'].name}"
            )
    return Render(film, slug, files, list(tracks.values()))


def _by_format(film: Manifest) -> dict[str, str]:
    return {"logo.png" if name == film.logo else name.rpartition(".")[2]: name for name in film.files}


def _is_manifest(path: Path) -> bool:
    try:
        stored = json.loads(read_text(path))
    except (InputError, ValueError, RecursionError):
        # Captions of the same name show that it was a manifest once, so the damage must be reported.
        return path.with_suffix(".vtt").exists()
    return isinstance(stored, dict) and {"format", "beats"} <= stored.keys()


def _checked(path: Path) -> Manifest:
    film = read_manifest(path)
    if damaged := damaged_files(path.parent, film):
        raise InputError(
            f"{path.parent / damaged[0]} is missing or does not match {path.name}; render it again"
        )
    if fault := _fault(film):
        raise InputError(f"{path} {fault}; render it again")
    return Manifest.model_validate(printable_throughout(film.model_dump())).model_copy(
        update={"files": film.files, "logo": film.logo}
    )


def _fault(film: Manifest) -> str | None:
    if not {"png", "vtt"} <= _by_format(film).keys():
        return "lists no poster or no captions"
    if film.logo and film.logo not in film.files:
        return "names a logo that is not among its files"
    if not tag_is_valid(film.language):
        return f"gives {film.language[:40]!r} as its language, which is not a tag such as es or pt-BR"
    if min(film.fps, film.frames, film.width, film.height, len(film.sections)) < 1:
        return "describes an empty video"
    if not all(0 <= each.start_frame < each.end_frame <= film.frames for each in film.sections):
        return "has a section outside the video"
    if {each.id for each in film.sections} != {beat.section for beat in film.beats}:
        return "has beats and sections that do not match"
    if not all(0 <= question.answer < len(question.choices) for question in film.quiz):
        return "has a question whose answer is not one of its choices"
    return None
