"""Each refusal says what to do, and writes nothing."""

import io
import struct
import zlib
from pathlib import Path
from random import Random

import pytest
from PIL import Image, ImageFilter
from pypdf import PdfWriter

from papers import RAID, drawn, html_table, write_pdf


def test_a_blank_picture(paper):
    Image.new("RGB", (900, 700), "white").save("blank.png")
    assert "crop the picture to that chart" in paper.refusal("blank.png")


@pytest.mark.parametrize("shrink", [4, 6])
def test_a_picture_that_is_too_coarse(paper, shrink):
    drawn(notes=["AE = Attacker eliminated"]).reduce(shrink).save("thumbnail.png")
    message = paper.refusal("thumbnail.png")
    assert ("too coarse" in message, "150 dpi" in message) == (True, True)


def test_a_picture_that_is_too_blurred(paper):
    drawn().filter(ImageFilter.GaussianBlur(4.5)).save("shaken.png")
    assert "shaken.png" in paper.refusal("shaken.png")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "AVIF", "TIFF", "PDF"])
def test_a_file_that_is_cut_short(paper, kind):
    file = io.BytesIO()
    drawn().save(file, kind)
    Path("card").write_bytes(file.getvalue()[: file.tell() // 2])
    assert f"card is a damaged {kind}" in paper.refusal("card")


def test_a_pdf_with_bytes_changed_never_gives_a_traceback(paper):
    whole = Path(write_pdf("whole.pdf", html_table(RAID))).read_bytes()
    for seed in range(12):
        random = Random(seed)
        at = random.randrange(9, len(whole) - 40)
        Path("torn.pdf").write_bytes(whole[:at] + random.randbytes(40) + whole[at + 40 :])
        ran = paper.run("import", "torn.pdf", "--game", f"game-{seed}")
        assert ran.status == 0 or "torn.pdf" in ran.err


def test_an_encrypted_pdf(paper):
    writer = PdfWriter(write_pdf("open.pdf", html_table(RAID)))
    writer.encrypt("secret", algorithm="RC4-128")
    writer.write("locked.pdf")
    assert "locked.pdf is encrypted. Open it with its password" in paper.refusal("locked.pdf")


@pytest.mark.parametrize("side", [9_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(paper, side):
    def chunk(name, data):
        return (
            struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
    Path("vast.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", b""))
    assert "limit of 65 megapixels" in paper.refusal("vast.png")


def test_too_many_bytes(paper):
    with open("vast.pdf", "wb") as file:
        file.write(b"%PDF-1.7\n")
        file.truncate(400_000_001)
    assert "limit of 400 MB" in paper.refusal("vast.pdf")


def test_too_many_pages(paper):
    writer = PdfWriter(write_pdf("one.pdf", html_table(RAID)))
    for _ in range(1_000):
        writer.add_blank_page()
    writer.write("tome.pdf")
    assert "limit of 1,000 pages. Choose some with --pages" in paper.refusal("tome.pdf")
    paper.add("tome.pdf", "--pages", "1")
    assert paper.rows == [RAID]


@pytest.mark.parametrize(
    ("pages", "message"),
    [
        ("2", "has no page 2: its last is 1"),
        *((bad, "such as 3,7-9") for bad in ("0", "3-1", "x", "")),
    ],
)
def test_pages_that_are_not_there(paper, pages, message):
    assert message in paper.refusal(write_pdf("one.pdf", html_table(RAID)), "--pages", pages)


def test_one_bad_file_stops_the_whole_import(paper):
    Path("torn.pdf").write_bytes(b"%PDF-1.7\n")
    assert "torn.pdf" in paper.refusal(write_pdf("good.pdf", html_table(RAID)), "torn.pdf")
