"""A picture's file or a PDF as pages of pixels. Nothing of its metadata is kept but which way is up."""

import io
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import c_double
from dataclasses import dataclass
from functools import cached_property, partial
from math import degrees
from typing import Any, NamedTuple

import numpy as np
import pillow_heif
from PIL import ExifTags, ImageSequence, PngImagePlugin
from PIL import Image as Pillow

from solekey.model import limits
from solekey.model.errors import PuzzleError
from solekey.pictures.arrays import Array, Image

# Pillow has readers for many more, which a puzzle never needs and a stranger's file should not reach.
_FORMATS = ("JPEG", "PNG", "HEIF", "WEBP", "TIFF", "GIF", "BMP", "AVIF")
# Pixels along the longer side. A 12-megapixel photo of a whole newspaper page still needs all that it has.
_LONGEST_PHOTO = 4096
# This share of it will do: half the side of a 48- or 50-megapixel photo, which is much quicker to decode at that size.
_LONG_ENOUGH = 0.97
# An A4 page then has 256 dots to the inch, and a number in 5-point type is 13 pixels high.
_LONGEST_PDF_PAGE = 3000
# Half of that still shows a hairline, and where each character is.
_LONGEST_PREVIEW = 1500
# As a share of its page. A smaller picture is a bullet or a logo, and has no room for a puzzle.
_SMALLEST_INSET = 0.004
# In colour, where only a sum's much larger print is sought.
_LONGEST_IN_COLOUR = 2000
# PDFium crashes if two threads use it at once, even on different files.
_PDFIUM_LOCK = threading.RLock()
# What sets a picture upright, by its EXIF orientation.
_UPRIGHT = {
    2: Pillow.Transpose.FLIP_LEFT_RIGHT,
    3: Pillow.Transpose.ROTATE_180,
    4: Pillow.Transpose.FLIP_TOP_BOTTOM,
    5: Pillow.Transpose.TRANSPOSE,
    6: Pillow.Transpose.ROTATE_270,
    7: Pillow.Transpose.TRANSVERSE,
    8: Pillow.Transpose.ROTATE_90,
}
_JPEG_END = b"\xff\xd9"
# More than a JPEG decoder reads ahead, and far less than a row of pixels takes.
_JPEG_PADDING = bytes(16)

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
# An editor's history can pass Pillow's 1 MB for one text of a PNG. Its limit on all of them together still holds.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY


class Character(NamedTuple):
    """One of a PDF's own, and its box in pixels."""

    text: str
    left: int
    top: int
    right: int
    bottom: int
    # Quarter turns anticlockwise that would set it upright.
    turns: int
    starts_word: bool
    # As is the text that some other program has recognised in a scan.
    is_hidden: bool


@dataclass
class Page:
    """Nothing of it is decoded until it is asked for, which works only until the next page is taken."""

    in_grey: Callable[[], Image]
    # Decodes it again, smaller and in red, green and blue.
    in_colour: Callable[[], Array]
    # How many pages its file has.
    total: int = 1
    own_characters: Callable[[], tuple[Character, ...]] = tuple
    # A PDF's text, in reading order.
    text: str = ""
    # The same page drawn smaller, if it is a PDF's and has no picture in it.
    preview: "Page | None" = None

    @cached_property
    def image(self) -> Image:
        return self.in_grey()

    @cached_property
    def characters(self) -> tuple[Character, ...]:
        return self.own_characters()


def _check_page_count(count: int) -> None:
    if count > limits.PAGES:
        raise PuzzleError(f"its {count:,} pages are past the limit of {limits.PAGES}")


def _too_many_pixels() -> PuzzleError:
    return PuzzleError(f"the picture is past the limit of {limits.PIXELS // 10**6} megapixels")


def _opened(data: bytes) -> Pillow.Image:
    file = io.BytesIO(data)
    with warnings.catch_warnings(action="ignore"):
        picture = Pillow.open(file, formats=_FORMATS)
    if picture.format == "JPEG" and not data.endswith(_JPEG_END):
        # Some cameras leave the end marker out. Only a progressive JPEG is given one: in any other, it would turn
        # rows that are really missing to grey, and hide the damage.
        file.seek(0, io.SEEK_END)
        file.write(_JPEG_END if picture.info.get("progressive") else _JPEG_PADDING)
    return picture


def picture_pages(data: bytes) -> Iterator[Page]:
    try:
        picture = _opened(data)
        # The other frames of other formats are previews and animations.
        is_paged = picture.format == "TIFF"
        total = getattr(picture, "n_frames", 1) if is_paged else 1
        _check_page_count(total)
        for frame in ImageSequence.Iterator(picture) if is_paged else [picture]:
            if frame.width * frame.height > limits.PIXELS:
                raise _too_many_pixels()
            # Decoded at once, since only that shows damage.
            yield Page(_pixels(frame, "L", _LONGEST_PHOTO).view, partial(_in_colour, data, frame), total)
    except PuzzleError:
        raise
    except Pillow.DecompressionBombError:
        raise _too_many_pixels() from None
    except Exception:  # decoders report damage as whatever error they first meet
        raise PuzzleError("a damaged picture, which cannot be decoded") from None


def _in_colour(data: bytes, decoded: Pillow.Image) -> Array:
    # A JPEG's colours were never decoded.
    return _pixels(_opened(data) if decoded.format in ("JPEG", "MPO") else decoded, "RGB", _LONGEST_IN_COLOUR)


def _pixels(picture: Pillow.Image, mode: str, longest: int) -> Array:
    with warnings.catch_warnings(action="ignore"):
        # A JPEG can be decoded straight to grey, and to a half or a quarter of its size.
        shrink = max(int(max(picture.size) / (_LONG_ENOUGH * longest)), 1)
        picture.draft(mode, (picture.width // shrink or 1, picture.height // shrink or 1))
        picture.load()
        turn = _turn_for(picture)
        if picture.mode.startswith(("I", "F")):
            picture = _in_eight_bits(picture)
        elif picture.mode == "LAB":
            picture = picture.getchannel("L")
        elif picture.has_transparency_data:
            picture = _flattened(picture, mode)
        picture = picture.convert(mode)
    picture.thumbnail((longest, longest), Pillow.Resampling.HAMMING)
    return np.asarray(picture if turn is None else picture.transpose(turn))


def _turn_for(picture: Pillow.Image) -> Pillow.Transpose | None:
    """Pillow's `exif_transpose` would write all the other tags anew, and fail on any odd one."""
    try:
        return _UPRIGHT.get(picture.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # the pixels are good, whatever is wrong with the metadata
        return None


def _in_eight_bits(picture: Pillow.Image) -> Pillow.Image:
    """Deeper pixels have no one value for white, so the lightest of them is taken for it."""
    levels = np.array(picture, np.float32)
    levels *= 255 / (levels.max() or 1)
    return Pillow.fromarray(levels.clip(0, 255, out=levels).astype(np.uint8))


def _flattened(picture: Pillow.Image, mode: str) -> Pillow.Image:
    """On white, unless all of its ink is light and so was meant for a dark page."""
    picture = picture.convert("RGBA")
    grey, opacity = picture.convert("LA").split()
    has_dark_ink = np.any((np.asarray(grey) < 128) & (np.asarray(opacity) >= 128))
    ground = Pillow.new(mode, picture.size, "white" if has_dark_ink else "black")
    ground.paste(picture, mask=opacity)
    return ground


@contextmanager
def _using_pdfium() -> Iterator[None]:
    import pypdfium2  # slow to load, and a photo has no need of it

    try:
        with _PDFIUM_LOCK:
            yield
    except pypdfium2.PdfiumError as error:
        is_locked = "password" in str(error).lower()
        raise PuzzleError("the PDF needs a password" if is_locked else "a damaged PDF, which cannot be read") from None


def pdf_pages(data: bytes) -> Iterator[Page]:
    import pypdfium2

    with _using_pdfium():
        document = pypdfium2.PdfDocument(data)
    try:
        with _using_pdfium():
            total = len(document)
            _check_page_count(total)
            # Without this, what was typed into a form's fields is not drawn.
            document.init_forms()
        # The lock is not held between pages, when the caller may be solving for a long time.
        for index in range(total):
            with _using_pdfium():
                opened = document[index]
                page = _pdf_page(opened, total)
            yield page
            with _using_pdfium():
                opened.close()
    finally:
        with _using_pdfium():
            document.close()


def _pdf_page(page: Any, total: int) -> Page:
    text = page.get_textpage()
    colours = partial(_drawn, page, _LONGEST_IN_COLOUR, in_colour=True)

    def sized(longest: int, preview: Page | None = None) -> Page:
        characters = partial(_characters, page, text, longest)
        return Page(partial(_drawn, page, longest), colours, total, characters, text.get_text_range(), preview)

    has_insets = _inset_area(page) > _SMALLEST_INSET * np.prod(page.get_size())
    return sized(_LONGEST_PDF_PAGE, None if has_insets else sized(_LONGEST_PREVIEW))


def _inset_area(page: Any) -> float:
    """That of all its pictures, in square points."""
    import pypdfium2

    area = 0.0
    for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
        width, height = picture.get_px_size()
        if width * height > limits.PIXELS:
            raise _too_many_pixels()
        left, bottom, right, top = picture.get_bounds()
        # A picture within a group has bounds in the group's own units, so its pixels have to stand in for points.
        area += width * height if picture.level else (right - left) * (top - bottom)
    return area


@_using_pdfium()
def _drawn(page: Any, longest: int, in_colour: bool = False) -> Array:
    bitmap = page.render(scale=longest / max(page.get_size()), grayscale=not in_colour, rev_byteorder=in_colour)
    pixels = bitmap.to_numpy()
    pixels = np.array(pixels[..., :3] if in_colour else pixels.reshape(bitmap.height, bitmap.width))
    bitmap.close()
    return pixels


@_using_pdfium()
def _characters(page: Any, text: Any, longest: int) -> tuple[Character, ...]:
    from pypdfium2 import raw

    # A page has thousands, so PDFium is called with no wrapper, and a word's first speaks for the way that it is set.
    handle, rotation = text.raw, page.get_rotation()
    left, right, bottom, top = c_double(), c_double(), c_double(), c_double()
    found, corners = [], []
    starts_word, turns, is_hidden = True, 0, False
    for index in range(min(text.count_chars(), limits.PUZZLE_CHARACTERS)):
        character = chr(min(raw.FPDFText_GetUnicode(handle, index), 0x10FFFF))
        if not character.isspace():
            if starts_word:
                turns = round((degrees(raw.FPDFText_GetCharAngle(handle, index)) + rotation) / 90) % 4
                mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(handle, index))
                is_hidden = mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE
            raw.FPDFText_GetCharBox(handle, index, left, right, bottom, top)
            corners.append((left.value, top.value, right.value, bottom.value))
            found.append((character, turns, starts_word, is_hidden))
        starts_word = character.isspace()
    boxes = np.sort(_in_pixels(np.reshape(corners, (-1, 2, 2)), page, longest), axis=1).reshape(-1, 4).tolist()
    return tuple(Character._make((each[0], *box, *each[1:])) for each, box in zip(found, boxes))


def _in_pixels(points: Array, page: Any, longest: int) -> Array:
    """Where points of a page fall when it is drawn. The last axis is x and y."""
    left, bottom, right, top = page.get_bbox()
    x, y = (points[..., 0] - left) / (right - left), (top - points[..., 1]) / (top - bottom)
    for _ in range(page.get_rotation() // 90):
        x, y = 1 - y, x
    size = np.ceil(np.multiply(page.get_size(), longest / max(page.get_size())))
    return np.asarray(np.nan_to_num(np.stack([x, y], axis=-1) * size).clip(-longest, 2 * longest).round().astype(int))
