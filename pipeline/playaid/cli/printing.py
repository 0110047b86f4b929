import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from playaid.core.files import write_whole
from playaid.publish.pdf.choice import chosen_aid
from playaid.publish.pdf.paper import PAPER_SIZES
from playaid.publish.pdf.picture import aid_picture
from playaid.publish.pdf.press import print_aid

_OTHER_PICTURES = (".avif", ".bmp", ".gif", ".jpeg", ".jpg", ".svg", ".tif", ".tiff", ".webp")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "charts", nargs="+", metavar="GAME[/CHART]", help="whole games or single charts, in order"
    )
    parser.add_argument("--battle", metavar="B", help="only this battle's charts and headings")
    parser.add_argument(
        "--paper", type=str.lower, choices=PAPER_SIZES, default="letter", help="(default: letter)"
    )
    parser.add_argument("--large", action="store_true", help="cells of 12 pt or more, not 9")
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        type=Path,
        required=True,
        help="the PDF to write, or FILE.png for a cropped picture",
    )


def run(args: Namespace) -> int:
    output: Path = args.output
    if output.is_dir():
        args.parser.error(f"{output} is a folder. Name a file, such as {output / 'aid.pdf'}")
    suffix = output.suffix.lower()
    if suffix in _OTHER_PICTURES:
        args.parser.error(f"pictures are written as PNG. Name it {output.with_suffix('.png')}")
    if suffix not in (".pdf", ".png") and output.exists():
        args.parser.error(f"{output} exists and is not named as a PDF or PNG, so it is left alone")
    warn = partial(print, file=sys.stderr)
    with chosen_aid(args.charts, args.battle, args.tables, warn) as aid:
        if suffix == ".png":
            write_whole(output, aid_picture(aid, args.large))
        else:
            write_whole(output, print_aid(aid, [args.paper], args.large)[args.paper])
    print(f"wrote {output}")
    return 0
