"""A picture's file or a PDF as pages of pixels. Nothing of its metadata is kept but which way is up."""

import io
import threading
import warnings
from collections.abc import Callable, Iterator
from functools import partial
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


class Page(NamedTuple):
    image: Image
    # Decodes it again, smaller and in red, green and blue. For a PDF this works only until the next page is taken.
    in_colour: Callable[[], Array]
    characters: tuple[Character, ...] = ()
    # A PDF's text, in reading order.
    text: str = ""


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
        _check_page_count(getattr(picture, "n_frames", 1) if is_paged else 1)
        for frame in ImageSequence.Iterator(picture) if is_paged else [picture]:
            if frame.width * frame.height > limits.PIXELS:
                raise _too_many_pixels()
            yield Page(_pixels(frame, "L", _LONGEST_PHOTO), partial(_in_colour, data, frame))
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


def pdf_pages(data: bytes) -> Iterator[Page]:
    import pypdfium2  # slow to load, and a photo has no need of it

    try:
        with _PDFIUM_LOCK, pypdfium2.PdfDocument(data) as document:
            _check_page_count(len(document))
            # Without this, what was typed into a form's fields is not drawn.
            document.init_forms()
            for page in document:
                yield _pdf_page(page)
                page.close()
    except pypdfium2.PdfiumError as error:
        is_locked = "password" in str(error).lower()
        raise PuzzleError("the PDF needs a password" if is_locked else "a damaged PDF, which cannot be read") from None


def _pdf_page(page: Any) -> Page:
    import pypdfium2

    for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
        width, height = picture.get_px_size()
        if width * height > limits.PIXELS:
            raise _too_many_pixels()
    bitmap = page.render(scale=_LONGEST_PDF_PAGE / max(page.get_size()), grayscale=True)
    to_pixels = bitmap.get_posconv(page).to_bitmap
    text = page.get_textpage()
    characters = []
    starts_word = True
    for index in range(min(text.count_chars(), limits.PUZZLE_CHARACTERS)):
        character = chr(min(pypdfium2.raw.FPDFText_GetUnicode(text, index), 0x10FFFF))
        if not character.isspace():
            left, bottom, right, top = text.get_charbox(index)
            xs, ys = zip(to_pixels(left, top), to_pixels(right, bottom))
            angle = np.degrees(pypdfium2.raw.FPDFText_GetCharAngle(text, index)) + page.get_rotation()
            turns = round(angle / 90) % 4
            mode = pypdfium2.raw.FPDFTextObj_GetTextRenderMode(pypdfium2.raw.FPDFText_GetTextObject(text, index))
            is_hidden = mode == pypdfium2.raw.FPDF_TEXTRENDERMODE_INVISIBLE
            characters.append(Character(character, min(xs), min(ys), max(xs), max(ys), turns, starts_word, is_hidden))
        starts_word = character.isspace()
    pixels = np.array(bitmap.to_numpy()).reshape(bitmap.height, bitmap.width)
    return Page(pixels, partial(_pdf_colours, page), tuple(characters), text.get_text_range())


def _pdf_colours(page: Any) -> Array:
    return np.array(
        page.render(scale=_LONGEST_IN_COLOUR / max(page.get_size()), rev_byteorder=True).to_numpy()[..., :3]
    )
