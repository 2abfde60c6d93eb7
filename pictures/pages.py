"""A picture's file or a PDF as pages of grey pixels. Nothing of its metadata is kept but which way is up."""

import io
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pi_heif
import pypdfium2
from PIL import Image as Pillow
from PIL import ImageOps, ImageSequence

from solekey.model import limits
from solekey.model.errors import PuzzleError
from solekey.pictures.arrays import Image

# Pillow has readers for many more, which a puzzle never needs and a stranger's file should not reach.
_FORMATS = ("JPEG", "PNG", "HEIF", "WEBP", "TIFF")
# Pixels along the longer side. A 12-megapixel photo of a whole newspaper page still needs all that it has.
_LONGEST_PHOTO = 4096
# An A4 page then has 256 dots to the inch, and a number in 5-point type is 13 pixels high.
_LONGEST_PDF_PAGE = 3000


class Character(NamedTuple):
    """One of a PDF's own, and its box in pixels."""

    text: str
    left: int
    top: int
    right: int
    bottom: int
    # Quarter turns anticlockwise that would set it upright.
    turns: int


class Page(NamedTuple):
    image: Image
    characters: tuple[Character, ...] = ()
    # A PDF's text, in reading order.
    text: str = ""


def pages_in(data: bytes) -> Iterator[Page]:
    return _pdf_pages(data) if b"%PDF-" in data[:1024] else _picture_pages(data)


def _check_page_count(count: int) -> None:
    if count > limits.PAGES:
        raise PuzzleError(f"its {count:,} pages are past the limit of {limits.PAGES}")


def _too_many_pixels() -> PuzzleError:
    return PuzzleError(f"the picture is past the limit of {limits.PIXELS // 10**6} megapixels")


def _picture_pages(data: bytes) -> Iterator[Page]:
    pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Pillow.open(io.BytesIO(data), formats=_FORMATS)
        # The other frames of other formats are previews and animations.
        is_paged = picture.format == "TIFF"
        _check_page_count(getattr(picture, "n_frames", 1) if is_paged else 1)
        for frame in ImageSequence.Iterator(picture) if is_paged else [picture]:
            if frame.width * frame.height > limits.PIXELS:
                raise _too_many_pixels()
            with warnings.catch_warnings(action="ignore"):
                image = _grey(frame)
            yield Page(image)
    except PuzzleError:
        raise
    except Pillow.DecompressionBombError:
        raise _too_many_pixels() from None
    except Exception:  # decoders report damage as whatever error they first meet
        raise PuzzleError("a damaged picture, which cannot be decoded") from None


def _grey(picture: Pillow.Image) -> Image:
    shrink = -(-max(picture.size) // _LONGEST_PHOTO)
    # A JPEG can be decoded straight to grey, and to a fraction of its size.
    picture.draft("L", (picture.width // shrink or 1, picture.height // shrink or 1))
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I;16"):
        picture = Pillow.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        grey, opacity = picture.convert("RGBA").convert("LA").split()
        picture = Pillow.new("L", picture.size, 255)
        picture.paste(grey, mask=opacity)
    picture = picture.convert("L")
    return np.asarray(picture.reduce(-(-max(picture.size) // _LONGEST_PHOTO)))


def _pdf_pages(data: bytes) -> Iterator[Page]:
    try:
        with pypdfium2.PdfDocument(data) as document:
            _check_page_count(len(document))
            for page in document:
                yield _pdf_page(page)
                page.close()
    except pypdfium2.PdfiumError as error:
        is_locked = "password" in str(error).lower()
        raise PuzzleError("the PDF needs a password" if is_locked else "a damaged PDF, which cannot be read") from None


def _pdf_page(page: Any) -> Page:
    for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
        width, height = picture.get_px_size()
        if width * height > limits.PIXELS:
            raise _too_many_pixels()
    bitmap = page.render(scale=_LONGEST_PDF_PAGE / max(page.get_size()), grayscale=True)
    to_pixels = bitmap.get_posconv(page).to_bitmap
    text = page.get_textpage()
    characters = []
    for index in range(min(text.count_chars(), limits.PUZZLE_CHARACTERS)):
        character = chr(min(pypdfium2.raw.FPDFText_GetUnicode(text, index), 0x10FFFF))
        if character.isalnum():
            left, bottom, right, top = text.get_charbox(index)
            xs, ys = zip(to_pixels(left, top), to_pixels(right, bottom))
            angle = np.degrees(pypdfium2.raw.FPDFText_GetCharAngle(text, index)) + page.get_rotation()
            turns = round(angle / 90) % 4
            characters.append(Character(character, min(xs), min(ys), max(xs), max(ys), turns))
    pixels = np.array(bitmap.to_numpy()).reshape(bitmap.height, bitmap.width)
    return Page(pixels, tuple(characters), text.get_text_range())
