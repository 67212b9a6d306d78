"""A render as a PDF: a picture and its words for each beat, then the quiz and its answers."""

import io
import re
from collections.abc import Collection, Iterator
from itertools import groupby
from pathlib import Path

import av
from PIL import Image

from model.errors import InputError
from narration.clock import clock
from narration.script.files import script_ids
from publish.paper.pictures import for_paper, frames_at
from publish.paper.typesetting import typeset
from video.jobs.job import FORMATS
from video.output.manifest import Beat, Manifest, Part
from video.output.outputs import damaged_files

LOGO_BOX = (45, 16)  # in millimetres
LOGO_PIXELS = (900, 320)
LISTED_FROM = 100  # pictures: from there on, it opens with its contents


def handout_pdf(film: Manifest, folder: Path, paper: str = "a4", as_filmed: bool = False) -> bytes:
    """`folder` holds the film's files. Dark pictures are put on white, unless `as_filmed`."""
    video = _video(film, folder)
    slides = _slides(film)
    rows = _rows(film, slides.keys())
    logo = _logo(folder / film.logo) if film.logo in film.files else None

    def pictures() -> Iterator[tuple[str, bytes]]:
        frames = frames_at(video, [(row[-1].end_frame - 0.5) / film.fps for row in rows])
        for place, (row, frame) in enumerate(zip(rows, frames, strict=True)):
            slide = slides.get(row[0].section)
            photograph = slide and slide.settings.get("image")  # which must not become its negative
            yield f"{place}.jpg", for_paper(frame, film.theme == "dark" and not (as_filmed or photograph))
        if logo:
            yield "logo.png", logo[0]

    content = {
        "title": film.heading,
        "about": f"{film.gpu_name or film.gpu}  ·  {clock(film.frames / film.fps)}",
        "summary": film.summary if film.kind == "chapter" else "",
        "language": _language(film.language),
        **({"accent": film.accent} if film.accent else {}),
        "logo": logo and {"file": "logo.png", "height": logo[1]},
        "contents": len(rows) >= LISTED_FROM and film.kind in ("lesson", "course"),
        "rows": [
            {
                "headings": _headings(film, row[0]),
                "picture": f"{place}.jpg",
                "time": clock(row[0].start_frame / film.fps),
                "words": [beat.text for beat in row],
            }
            for place, row in enumerate(rows)
        ],
        "quiz": [question.model_dump() for question in film.quiz],
    }
    try:
        return typeset("handout", content, paper, pictures())
    except av.InvalidDataError:
        raise InputError(f"{video} cannot be played; render it again") from None


def _video(film: Manifest, folder: Path) -> Path:
    """The best that was rendered, once all that the handout relies on is found to be sound."""
    videos = [name for kind in FORMATS for name in film.files if name.endswith(f".{kind}")]
    if not (videos and film.beats and film.fps > 0):
        raise InputError(f"the manifest of {film.id} in {folder} describes no video; render it again")
    if not all(0 <= beat.start_frame < beat.end_frame <= film.frames for beat in film.beats):
        raise InputError(f"{film.id} has a beat outside its video; render it again")
    if not all(0 <= question.answer < len(question.choices) for question in film.quiz):
        raise InputError(f"{film.id} has a question whose answer is not one of its choices; render it again")
    used = {name: file for name, file in film.files.items() if name in (videos[0], film.logo)}
    if damaged := damaged_files(folder, film.model_copy(update={"files": used})):
        raise InputError(f"{folder / damaged[0]} is missing or does not match its manifest; render it again")
    return folder / videos[0]


def _slides(film: Manifest) -> dict[str, Part]:
    """A lesson's own parts, by their sections."""
    parts, scripts = zip(film.sections, film.parts, strict=False), script_ids()
    return {
        section.id: part for section, part in parts if film.kind == "lesson" and part.story not in scripts
    }


def _rows(film: Manifest, slides: Collection[str]) -> list[list[Beat]]:
    """The beats that stand beside each picture. A slide's only add to it, so they share their last."""
    # A lesson opens on a card that says only what the page's heading does.
    beats = film.beats[1:] if film.kind == "lesson" and film.beats[0].text == film.title else film.beats
    runs = groupby(beats, lambda beat: beat.section if beat.section in slides else beat.start_frame)
    return [list(run) for _, run in runs]


def _headings(film: Manifest, beat: Beat) -> list[tuple[int, str]]:
    """Those that open on this beat, with their levels, leaving out any that the one above already says."""
    above, headings = film.title if len(film.sections) == 1 else None, []
    for level, sections in enumerate((film.sections, film.subsections), 1):
        for section in (each for each in sections if each.start_frame == beat.start_frame):
            if section.title and not (above and above.endswith(section.title)):
                headings.append((level, section.title))
            above = section.title
    return headings


def _language(tag: str) -> str:
    """Typst takes only the code that a tag such as pt-BR starts with."""
    code = re.match(r"[a-z]{2,3}(?![a-z])", tag.lower())
    return code[0] if code else "en"


def _logo(path: Path) -> tuple[bytes, float]:
    """A PNG no larger than paper needs, and its height there in millimetres."""
    try:
        with Image.open(path) as stored:
            logo = stored.convert("RGBA")
    except (OSError, Image.DecompressionBombError):
        raise InputError(f"the logo {path} is not a picture; render its lesson again") from None
    logo.thumbnail(LOGO_PIXELS)
    file = io.BytesIO()
    logo.save(file, "png")
    return file.getvalue(), min(LOGO_BOX[1], LOGO_BOX[0] * logo.height / logo.width)
