"""`playaid init`: start a repository of one's own games, with its settings and its CI."""

import shlex
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from playaid.club.files import REQUIREMENTS
from playaid.club.origin import VENDOR, WHEEL, Origin, this_origin
from playaid.club.start import start_club

_NEXT = """
Next:{cd}
  playaid import FILE --game NAME    add a game from photos, PDFs, pages or sheets
  playaid serve                      look at the site
README.md says how to publish it."""

_OUT_OF_REACH = """
CI CANNOT INSTALL PLAYAID YET, so the workflow will fail. This copy came from
  {place}
and GitHub cannot get it from there: {obstacle}.
Do one of these before you push:
- Put playaid's public git address in {requirements}: playaid @ git+https://HOST/PATH@COMMIT
- Or commit a wheel of it. In the new repository, run
    pip wheel --no-deps --wheel-dir {vendor} {source}
  and put this in {requirements}: ./{vendor}/{wheel}"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path(),
        metavar="DIR",
        help="the folder to make, or to add to (default: this one)",
    )
    parser.add_argument("--title", metavar="T", help="the site's name (default: the folder's)")


def run(args: Namespace) -> int:
    folder: Path = args.folder.expanduser()  # Windows' shells leave a ~ as it is.
    origin = this_origin()
    started = start_club(folder, args.title, args.tables, origin)
    for name in started.written:
        print(f"wrote {folder / name}")
    for name in started.kept:
        print(f"kept  {folder / name}, which was there already")
    cd = "" if folder.samefile(".") else f"\n  cd {shlex.quote(str(folder))}"
    print(_NEXT.format(cd=cd), flush=True)

    # A requirements file that was kept may name any playaid, so nothing is said of this one.
    if REQUIREMENTS in started.written:
        print(_about(origin), file=sys.stderr)
    for caution in started.cautions:
        print(f"\n{caution}", file=sys.stderr)
    return 0


def _about(origin: Origin) -> str:
    if not origin.obstacle:
        return "\n".join([f"\nThis playaid came from {origin.place}", *origin.cautions])
    return _OUT_OF_REACH.format(
        place=origin.place,
        obstacle=origin.obstacle,
        requirements=REQUIREMENTS,
        vendor=VENDOR,
        wheel=WHEEL,
        source=shlex.quote(origin.source),
    )
