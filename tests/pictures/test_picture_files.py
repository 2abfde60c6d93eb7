"""Kinds of file, and files that are refused."""

import random
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import numpy as np
import pytest
from drawn import PLAIN, assert_read, page_of, saved, small_puzzle, solve
from PIL import ExifTags, Image, ImageFile, ImageOps, PngImagePlugin
from pypdfium2 import PdfPage
from rendering import image_bytes, lay_out_page, pdf_of
from reportlab.lib.colors import black, white
from reportlab.pdfgen.canvas import Canvas
from slow_cases import slow_after

import solekey
from solekey import PuzzleError
from solekey.formats.picture_files import pages_in
from solekey.model import limits
from solekey.pictures.cells import network

FILES = {
    "jpeg": lambda: saved(page_of(), "JPEG", quality=90),
    "png": lambda: saved(page_of(), "PNG"),
    "webp": lambda: saved(page_of(), "WEBP", quality=90),
    "tiff": lambda: saved(page_of(), "TIFF"),
    "gif": lambda: saved(page_of(), "GIF"),
    "bmp": lambda: saved(page_of(), "BMP"),
    "avif": lambda: saved(page_of(), "AVIF", speed=10),
    "heic": lambda: saved(page_of(), "HEIF", quality=90),
    "pdf": lambda: pdf_of(lay_out_page([small_puzzle()], PLAIN)),
    "scan": lambda: pdf_of(page_of()),
}


def pdf_with(*lines, pages=1, **how):
    file = BytesIO()
    canvas = Canvas(file, **how)
    for index, line in enumerate(lines):
        canvas.drawString(50, 700 - 20 * index, line)
    for _ in range(pages):
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def pixels_in(data):
    (image,) = [page.image for page in pages_in(data)]
    return image


def assert_looks_like(data, expected):
    pixels, expected = pixels_in(data), np.asarray(expected.convert("L"))
    assert pixels.shape == expected.shape
    assert np.abs(pixels.astype(int) - expected).mean() < 4


@pytest.fixture
def grey():
    """Wider than it is high, and from black to white."""
    return ImageOps.autocontrast(page_of().convert("L").crop((0, 0, 300, 200)))


@pytest.fixture
def no_decoding(monkeypatch):
    def refuse(*arguments, **keywords):
        pytest.fail("pixels were decoded")

    monkeypatch.setattr(ImageFile.ImageFile, "load", refuse)
    monkeypatch.setattr(PdfPage, "render", refuse)


@pytest.mark.parametrize("kind", slow_after(2, FILES))
def test_a_file_is_told_by_its_content(kind, file):
    assert_read(solve(file(FILES[kind](), "puzzle.csv")))


def test_text_is_no_picture_whatever_its_name(file):
    assert solekey.solve(file("BMW + BMW = CARS", "sum.bmp")).solutions


def test_a_photo_that_mentions_pdf_is_a_photo(grey):
    assert_looks_like(saved(grey, "JPEG", quality=95, comment=b"made from %PDF-1.4"), grey)


@pytest.mark.parametrize("stray", [b"\xef\xbb\xbf", b"Content-Type: application/pdf\r\n\r\n", bytes(1000)], ids=len)
def test_a_pdf_may_follow_stray_bytes(stray):
    assert solekey.solve(stray + pdf_with("SEND + MORE = MONEY")).verdict == "unique"


def test_a_text_that_mentions_pdf_is_a_text():
    assert solekey.solve(b"# copied from a file that began %PDF-1.4\nSEND + MORE = MONEY\n").verdict == "unique"


def test_the_fields_of_a_form_are_drawn():
    file = BytesIO()
    canvas = Canvas(file)
    canvas.acroForm.textfield(value="WWW", x=50, y=700, fontSize=24, borderWidth=0, fillColor=white, textColor=black)
    canvas.showPage()
    canvas.save()
    # With no ready-made appearance, the value is drawn only by a reader that knows forms.
    assert b"/AP" in file.getvalue()
    assert pixels_in(file.getvalue().replace(b"/AP", b"/XX")).min() < 50


def test_the_text_of_a_pdf_is_read_without_the_network(monkeypatch):
    monkeypatch.setattr(network, "_network", lambda: pytest.fail("the network was loaded"))
    result = solve(FILES["pdf"]())
    assert_read(result)
    assert result.reading["doubtful"] == result.reading["mended"] == []


def test_pdfs_may_be_opened_by_several_threads():
    data = pdf_with(*["SEND + MORE = MONEY"] * 30, pagesize=(200, 3000))
    with ThreadPoolExecutor(4) as pool:
        texts = list(pool.map(lambda _: [page.text for page in pages_in(data)], range(12)))
    assert [text.count("MONEY") for (text,) in texts] == [30] * 12


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".tiff"])
@pytest.mark.parametrize("turns", [1, 2, 3])
def test_exif_says_which_way_is_up(suffix, turns, grey):
    assert_looks_like(image_bytes(grey, suffix, 95, exif_turns=turns), grey)


def test_a_mirrored_photo_is_set_right_by_its_exif():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 2
    assert_read(solve(saved(ImageOps.mirror(page_of()), "JPEG", quality=90, exif=exif)))


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("format", ["JPEG", "TIFF", "HEIF", "AVIF"])
def test_every_orientation_is_applied_once(format, orientation, grey):
    exif = grey.getexif()
    exif[ExifTags.Base.Orientation] = orientation
    grey.info["exif"] = exif.tobytes()
    options = {"JPEG": {"quality": 95}, "TIFF": {}, "HEIF": {"quality": 95}, "AVIF": {"quality": 95, "speed": 10}}
    assert_looks_like(saved(grey, format, exif=exif.tobytes(), **options[format]), ImageOps.exif_transpose(grey))


def test_an_odd_tag_beside_the_orientation_costs_nothing(grey):
    # Tag, type, count and value: upside down, and where the GPS tags are. There, an altitude of -5/1 m.
    main = struct.pack(">H HHIHH HHII I", 2, 274, 3, 1, 3, 0, 0x8825, 4, 1, 38, 0)
    gps = struct.pack(">H HHII I ii", 1, 6, 10, 1, 56, 0, -5, 1)
    exif = b"Exif\0\0MM\0*\0\0\0\x08" + main + gps
    assert_looks_like(saved(grey.rotate(180), "JPEG", quality=95, exif=exif), grey)


@pytest.mark.parametrize("exif", [b"MM\0*\0\0\0\x08\xff\xffnonsense", b"nonsense", b"MM\0*"])
@pytest.mark.parametrize("how", [{}, {"dpi": (72, 72)}])
def test_damaged_exif_costs_nothing(exif, how, grey):
    assert_looks_like(saved(grey, "JPEG", quality=95, exif=b"Exif\0\0" + exif, **how), grey)


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_needs_no_end_marker(progressive, grey):
    assert_looks_like(saved(grey, "JPEG", quality=95, progressive=progressive)[:-2], grey)


def test_a_png_may_have_a_long_history(grey):
    texts = PngImagePlugin.PngInfo()
    texts.add_itxt("XML:com.adobe.xmp", "<edit/>" * 300_000, zip=True)
    assert_looks_like(saved(grey, "PNG", pnginfo=texts), grey)


@pytest.mark.parametrize(("format", "mode"), [("JPEG", "CMYK"), ("PNG", "P"), ("PNG", "RGBA"), ("TIFF", "CMYK")])
def test_colour_modes(format, mode, grey):
    assert_looks_like(saved(grey.convert(mode), format, quality=95 if format == "JPEG" else None), grey)


def test_lab_colour(grey):
    neutral = Image.new("L", grey.size, 128)
    assert_looks_like(saved(Image.merge("LAB", [grey, neutral, neutral]), "TIFF"), grey)


@pytest.mark.parametrize(
    ("format", "depth", "white"),
    [("PNG", "u2", 65535), ("TIFF", "u2", 4095), ("TIFF", "i4", 65535), ("TIFF", "f4", 1)],
)
def test_more_than_eight_bits(format, depth, white, grey):
    deep = (np.asarray(grey) / 255 * white).astype(depth)
    assert_looks_like(saved(Image.fromarray(deep), format), grey)


@pytest.mark.parametrize("ink", [0, 255])
def test_ink_on_a_transparent_ground_shows(ink, grey):
    opacity = ImageOps.invert(grey)
    picture = Image.merge("LA", [Image.new("L", grey.size, ink), opacity])
    assert_looks_like(saved(picture), opacity if ink else grey)


def test_only_the_first_frame_of_an_animation_is_read(grey):
    frames = {"save_all": True, "append_images": [ImageOps.invert(grey)]}
    assert_looks_like(saved(grey, "WEBP", lossless=True, **frames), grey)


@pytest.mark.slow
def test_every_page_of_a_tiff_is_read():
    pages = [Image.new("L", (400, 400), 255), page_of(small_puzzle(2))]
    first, second = solekey.batch(saved(page_of(), "TIFF", save_all=True, append_images=pages), lang="en")
    assert_read(first)
    assert_read(second, small_puzzle(2))
    assert second.name == "picture, page 3, puzzle 1"


@pytest.mark.parametrize("format", ["JPEG", "PNG"])
@pytest.mark.parametrize("width", [4032, 4160, 5712, 8160, 12000])
def test_a_larger_photo_keeps_as_much_as_one_of_12_megapixels(format, width):
    assert 4000 <= pixels_in(saved(Image.new("L", (width, 64)), format)).shape[1] <= 4096


@pytest.mark.parametrize("size", [(10**6, 10**6), (10**6, 1)])
def test_a_huge_pdf_page_is_drawn_small(size):
    assert max(pixels_in(pdf_with(pagesize=size)).shape) <= 4096


def test_the_limits_admit_a_large_photo_and_a_book():
    assert limits.PIXELS >= 8192 * 6144 and limits.PAGES >= 300


@pytest.mark.parametrize("side", [11_000, 100_000])
def test_too_many_pixels_are_refused_before_decoding(side, request):
    data = saved(Image.new("L", (1, 1)))
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    request.getfixturevalue("no_decoding")
    with pytest.raises(PuzzleError, match="past the limit of 110 megapixels"):
        solve(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_too_many_pixels_in_a_pdf_are_refused_before_decoding(request, monkeypatch):
    data = FILES["scan"]()
    monkeypatch.setattr(limits, "PIXELS", 1000)
    request.getfixturevalue("no_decoding")
    with pytest.raises(PuzzleError, match="megapixels"):
        solve(data)


def test_too_many_pages_are_refused_before_decoding(request):
    dot = Image.new("L", (1, 1))
    tiff = saved(dot, "TIFF", save_all=True, append_images=[dot] * limits.PAGES)
    request.getfixturevalue("no_decoding")
    for data in (tiff, pdf_with(pages=limits.PAGES + 1)):
        with pytest.raises(PuzzleError, match="its 501 pages are past the limit of 500"):
            solve(data)


@pytest.mark.parametrize("kind", FILES)
def test_a_damaged_file_is_an_error(kind, file, cli):
    data = FILES[kind]()
    for damaged in (data[: len(data) // 2], data[:12], data[:12] + random.Random(0).randbytes(2000)):
        path = file(damaged, "broken")
        code, out, err = cli(path)
        assert (code, out) == (2, "")
        assert err.startswith(f"solekey: {path}: a damaged ")


def test_a_damaged_heic_is_an_error():
    with pytest.raises(PuzzleError, match="a damaged picture"):
        solve(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(100))


def test_a_locked_pdf_says_so():
    with pytest.raises(PuzzleError, match="needs a password"):
        solve(pdf_with("SEND + MORE = MONEY", encrypt="sesame"))


def test_a_letter_is_no_puzzle():
    with pytest.raises(PuzzleError, match="no codeword grid and no cryptarithm"):
        solve(pdf_with("Dear reader,", "your 3 + 4 issues are on their way."))
