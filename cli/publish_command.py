"""`publish`."""

import json
import re
import shlex
from contextlib import suppress
from pathlib import Path
from typing import Unpack
from urllib.parse import quote

import click

from cli.given import Given
from cli.messages import note, warn
from cli.options import read_options, shared
from cli.output_folder import output_folder
from model.errors import InputError
from narration.script.files import course
from publish.addresses import RECORD, read_addresses
from publish.renders import find_renders, folders_with, manifests_in
from publish.replacing import replacing
from publish.server import FolderServer
from publish.site import Site
from video.output.outputs import locked

DEFAULT_PORT = 8000


@click.command()
@shared("out", "gpu")
@click.option(
    "--site",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Where to write the site.  [default: site/ among the renders]",
)
@click.option("--base-url", metavar="URL", help="The site's public address, for link previews and snippets.")
@click.option("--serve", is_flag=True, help="Then serve it to this machine, until Ctrl-C.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"0 takes any free one.  [default: {DEFAULT_PORT}]",
)
def publish(
    site: Path | None, base_url: str | None, serve: bool, port: int | None, **given: Unpack[Given]
) -> None:
    """Build a site, slides and a SCORM package from the renders that --out or --gpu finds."""
    if port is not None and not serve:
        raise InputError("--port goes with --serve")
    address = "" if base_url is None else _public_address(base_url)
    folder = output_folder(given, read_options(given), {})
    if not manifests_in(folder):
        raise InputError(_nothing_to_publish(folder, given))
    site = site or folder / "site"
    if site.resolve() == folder.resolve():
        raise InputError(f"--site cannot be the folder of the renders itself; try {folder / 'site'}")
    if not serve:
        _build(folder, site, address)
        print(site / "index.html")
        return
    # The port is taken first, so that a busy one is reported before the slow part.
    with FolderServer(site, DEFAULT_PORT if port is None else port) as server:
        _build(folder, site, address)
        with suppress(KeyboardInterrupt):
            note(f"serving {site}; press Ctrl-C to stop")
            print(server.url, flush=True)
            server.serve_forever()


def _build(folder: Path, site: Path, base_url: str) -> None:
    with locked(folder, lambda: note(f"waiting for another run that is using {folder}")):
        published = read_addresses(site)
        renders = find_renders(folder, published, warn)
        with replacing(site, lambda: note(f"waiting for another run that is using {site}")) as stage:
            Site(stage, renders, course().title, base_url).write(note)
            (stage / RECORD).write_text(json.dumps(published | {each.film.id: each.slug for each in renders}))
    if not base_url:
        note("link previews will have no picture; for one, give the site's address with --base-url")


def _public_address(url: str) -> str:
    if not re.fullmatch(r"https?://[\w.:\[\]-]+(/[^?#]*)?", url.strip(), re.IGNORECASE):
        raise InputError(
            f"--base-url must be like https://example.edu/gpu/, with no ? or #; got {url[:80]!r}"
        )
    scheme, _, host, *path = url.strip().removesuffix("/index.html").rstrip("/").split("/")
    return "/".join([scheme, "", host, *(quote(part, safe="%", errors="replace") for part in path), ""])


def _nothing_to_publish(folder: Path, given: Given) -> str:
    flags = [
        word for name in ("gpu", "out") if given.get(name) for word in (f"--{name}", str(given.get(name)))
    ]
    message = f"there are no renders in {folder}; make some with `{shlex.join(['render', *flags])}`"
    others = folders_with()
    return message + (f", or choose one of these with --out: {', '.join(others)}" if others else "")
