"""Fills a Typst template. All text reaches it as JSON, so none is ever read as markup."""

import json
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from importlib.resources import files
from pathlib import Path

import typst

from publish.printable import printable_throughout
from video.drawing.glyphs import FONT_FILES, missing_glyphs

PAPERS = {"a4": "a4", "letter": "us-letter"}  # with Typst's names
MAKER = "Made by gpu-kernel-explainer"  # in each document, which is how it is told from a user's own


def typeset(
    template: str, content: Mapping[str, object], paper: str, pictures: Iterable[tuple[str, bytes]] = ()
) -> bytes:
    """A PDF. `pictures` are the files that the content names.

    It is the same on every machine, unless a script that the packaged fonts lack calls on the system's.
    """
    folders = {str(files(package) / "files") for package, _, _ in FONT_FILES.values()}
    given = json.dumps(
        printable_throughout({**content, "paper": PAPERS[paper], "maker": MAKER}), ensure_ascii=False
    )
    # Typst can read nothing outside this folder.
    with tempfile.TemporaryDirectory() as scratch:
        for source in Path(__file__).parent.glob("*.typ"):
            shutil.copy(source, scratch)
        for name, picture in pictures:
            Path(scratch, name).write_bytes(picture)
        return typst.compile(
            str(Path(scratch, f"{template}.typ")),
            font_paths=sorted(folders),
            ignore_system_fonts=not missing_glyphs("".join(filter(str.isalpha, set(given)))),
            sys_inputs={"content": given},
        )
