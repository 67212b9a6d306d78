"""What `handout` and `exercises` share: the size of the paper, and writing what they make."""

from collections.abc import Mapping
from pathlib import Path

import click

from cli.messages import warn
from cli.options import Choice
from model.errors import InputError
from publish.paper.typesetting import MAKER, PAPERS
from publish.printable import printable
from video.drawing.glyphs import missing_glyphs
from video.output.outputs import uninterrupted, write_atomically

MOST_GLYPHS_NAMED = 20

paper_option = click.option("--paper", type=Choice("paper", PAPERS), default="a4", help="[default: a4]")


def warn_of_missing_glyphs(*texts: str) -> None:
    if missing := missing_glyphs("".join(printable("".join(texts)).split())):
        warn(f"the fonts lack {missing[:MOST_GLYPHS_NAMED]}; the system's are tried, so check the PDF")


def write_documents(documents: Mapping[Path, bytes]) -> None:
    """None is written if one would replace a file of the user's."""
    for path in documents:
        if path.exists() and not (path.is_file() and MAKER.encode() in path.read_bytes()):
            raise InputError(f"{path} was not made by this program, and would be overwritten; move it")
    with uninterrupted():  # so that a sheet is never left with another's key
        for path, content in documents.items():
            write_atomically(path, content)
            click.echo(path)
