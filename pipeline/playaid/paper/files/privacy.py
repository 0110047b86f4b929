"""Copy a picture or a PDF without what a camera writes in it, such as where it was taken."""

import mmap
import re
import shutil
from pathlib import Path
from typing import Any

from PIL import ExifTags, Image, ImageOps, ImageSequence

from playaid.paper.files.kinds import PaperKind
from playaid.paper.files.picture import opened

# What Pillow may report of a picture that says only how to draw it.
_ONLY_DRAWING = re.compile(
    r"jfif\w*|adobe\w*|dpi|aspect|gamma|srgb|chromaticity|icc_profile|transparency|interlace"
    r"|progressi\w+|background|loop|duration|timestamp|version|compression|resolution"
)
_TIFF_TAGS_OF_A_CAMERA = {
    ExifTags.IFD.GPSInfo,
    ExifTags.IFD.Exif,
    ExifTags.Base.XMLPacket,
    ExifTags.Base.IPTCNAA,
    ExifTags.Base.ImageResources,
    ExifTags.Base.ImageDescription,
}
_HOW_TO_SAVE: dict[PaperKind, dict[str, Any]] = {
    PaperKind.WEBP: {"quality": 95},
    PaperKind.AVIF: {"quality": 90, "speed": 9},
    PaperKind.TIFF: {"compression": "tiff_adobe_deflate"},
}

_START_OF_SCAN, _END_OF_PICTURE = b"\xff\xda", b"\xff\xd9"
# The segments of a JPEG that hold no notes: JFIF, the colour profile, and Adobe's colour model.
_FOR_DRAWING = re.compile(
    rb"\xff\xe0..JFIF|\xff\xe2..ICC_PROFILE|\xff\xee|\xff[^\xe0-\xef\xfe]", re.S
)
# A JPEG's EXIF or XMP inside a PDF, with its length; and a place in the PDF's own XMP.
_NOTES_IN_PDF = re.compile(rb"\xff\xe1(..)(?=Exif\0|http://ns\.adobe\.com/x)", re.S)
_PLACE_IN_XMP = re.compile(rb"exif:GPS\w+(?:=[\"']|>)([^\"'<]*)")


def copy_without_location(path: Path, kind: PaperKind, copy: Path) -> None:
    """A file that holds nothing of the kind is copied byte for byte."""
    if kind is PaperKind.PDF:
        shutil.copyfile(path, copy)
        _blank_notes_in_pdf(copy)
        return
    with opened(path, kind) as picture:
        if kind is PaperKind.JPEG:
            copy.write_bytes(_bare_jpeg(path.read_bytes(), picture.getexif()))
        elif _has_notes(picture, kind):
            _save_pixels_alone(picture, kind, copy)
        else:
            shutil.copyfile(path, copy)


def _bare_jpeg(data: bytes, exif: Image.Exif) -> bytes:
    """The same coded pixels and the same orientation. A phone's film after them is left out."""
    kept = [data[:2]]
    orientation = exif.get(ExifTags.Base.Orientation, 1)
    if orientation != 1:
        only_orientation = Image.Exif()
        only_orientation[ExifTags.Base.Orientation] = orientation
        notes = only_orientation.tobytes()
        kept.append(b"\xff\xe1" + (len(notes) + 2).to_bytes(2) + notes)
    at = 2
    while at < len(data) and data[at : at + 2] != _START_OF_SCAN:
        if data[at] != 0xFF or data[at + 1] == 0xFF:  # Padding.
            at += 1
            continue
        end = at + 2 + int.from_bytes(data[at + 2 : at + 4])
        if _FOR_DRAWING.match(data, at):
            kept.append(data[at:end])
        at = end
    coded, end_mark, _ = data[at:].partition(_END_OF_PICTURE)
    return b"".join((*kept, coded, end_mark))


def _has_notes(picture: Image.Image, kind: PaperKind) -> bool:
    if kind is PaperKind.TIFF:
        frames = ImageSequence.Iterator(picture)
        return any(_TIFF_TAGS_OF_A_CAMERA & set(frame.getexif()) for frame in frames)
    picture.load()  # A PNG's notes may come after its pixels.
    return not all(_ONLY_DRAWING.fullmatch(str(key)) for key in picture.info)


def _save_pixels_alone(picture: Image.Image, kind: PaperKind, copy: Path) -> None:
    def bare(frame: Image.Image) -> Image.Image:
        upright = ImageOps.exif_transpose(frame)
        upright.info = {key: upright.info[key] for key in ("transparency",) if key in upright.info}
        return upright

    options = _HOW_TO_SAVE.get(kind, {})
    if kind is not PaperKind.TIFF:
        bare(picture).save(copy, kind.name, **options)
        return
    from PIL.TiffImagePlugin import AppendingTiffWriter

    with AppendingTiffWriter(copy, new=True) as pages:
        for frame in ImageSequence.Iterator(picture):
            bare(frame).save(pages, kind.name, **options)
            pages.newFrame()


def _blank_notes_in_pdf(copy: Path) -> None:
    """A phone's scanner puts its photos in a PDF whole. Blanks keep every offset as it was."""
    with copy.open("r+b") as file, mmap.mmap(file.fileno(), 0) as data:
        for start, length in [(each.end(), each[1]) for each in _NOTES_IN_PDF.finditer(data)]:
            end = min(start + max(int.from_bytes(length) - 2, 0), len(data))
            data[start:end] = bytes(end - start)
        for start, end in [each.span(1) for each in _PLACE_IN_XMP.finditer(data)]:
            data[start:end] = b" " * (end - start)
