"""`handout`."""

import os
from pathlib import Path
from typing import Unpack

import click

from cli.documents import paper_option, warn_of_missing_glyphs, write_documents
from cli.given import Given
from cli.messages import note
from cli.options import read_options, shared
from cli.output_folder import output_folder
from cli.request import read_request
from cli.settings import parse_settings
from model.errors import InputError, plain_name, unknown
from publish.handout import handout_pdf
from publish.renders import folders_with, manifests_in
from video.jobs.job import FORMATS
from video.output.manifest import read_manifest
from video.output.outputs import locked

PATH_ENDINGS = tuple(f".{suffix}" for suffix in (*FORMATS, "json"))
MOST_FOLDERS_NAMED = 5


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME|LESSON.toml|VIDEO]...")
@paper_option
@click.option("--as-filmed", is_flag=True, help="Keep dark pictures dark, instead of putting them on white.")
@shared("gpu", "set", "quality", "theme", "voice", "section", "burn", "script", "recordings", "out")
def handout(names: tuple[str, ...], paper: str, as_filmed: bool, **given: Unpack[Given]) -> None:
    """Write NAME-handout.pdf beside a render: a picture and its words for each beat, and the quiz.

    Give the render's name with the options that it was made with, its lesson file, or its video's path.
    With no name, every render in the folder gets one.
    """
    if given["section"] and len(names) != 1:
        raise InputError("--section needs exactly one chapter")
    manifests = [_find(name, given) for name in names] or _all_in(_folder(given))
    for path in dict.fromkeys(manifests):
        folder = path.parent
        with locked(folder, lambda: note("waiting for another run that is using the render's folder")):
            film = read_manifest(path)
            warn_of_missing_glyphs(film.title, film.gpu_name, *(beat.text for beat in film.beats))
            pdf = handout_pdf(film, folder, paper, as_filmed)
            write_documents({folder / f"{path.stem}-handout.pdf": pdf})


def _folder(given: Given) -> Path:
    return output_folder(given, read_options(given), parse_settings(given["pairs"]))


def _all_in(folder: Path) -> list[Path]:
    if manifests := manifests_in(folder):
        return manifests
    raise InputError(f"there are no renders in {folder}; {_advice('*')}")


def _find(name: str, given: Given) -> Path:
    """The manifest of the render that `name` stands for."""
    if name.lower().endswith(PATH_ENDINGS):
        return _beside(Path(name), given)
    if name.lower().endswith(".toml") or given["section"]:
        request = read_request([name], False, given)
        folder, name = request.folder, request.render_jobs[0].name
    elif os.sep in name:
        raise InputError(f"{name} is not a video; give a render's .mp4, or its folder with --out")
    else:
        folder = _folder(given)
    rendered = {path.stem: path for path in manifests_in(folder)}
    if found := rendered.get(name) or next(
        (path for stem, path in rendered.items() if plain_name(stem) == plain_name(name)), None
    ):
        return found
    if rendered and not folders_with(name):
        raise InputError(f"{folder}: {unknown('render', name, rendered)}")
    raise InputError(f"{name} has not been rendered into {folder}; {_advice(name)}")


def _beside(file: Path, given: Given) -> Path:
    if given["out"] or given["section"]:
        raise InputError(f"--out and --section find a render by name; leave them out with the path {file}")
    if not file.is_file():
        raise InputError(f"there is no file {file}")
    if not (manifest := file.with_suffix(".json")).is_file():
        raise InputError(f"{file} needs its manifest, {manifest.name}, beside it")
    return manifest


def _advice(name: str) -> str:
    others = ", ".join(folders_with(name)[:MOST_FOLDERS_NAMED])
    return "render first" + (f", or choose one of these with --out: {others}" if others else "")
