"""Images and drawings as the bytes of files."""

from io import BytesIO
from itertools import pairwise

from PIL import ExifTags, Image
from reportlab.lib.pagesizes import A4, landscape
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from .drawing import Box, Drawing, Stroke, Text
from .fonts import PDF_NAMES, capital_height

# The EXIF orientation that undoes so many quarter turns anticlockwise.
ORIENTATIONS = {1: 6, 2: 3, 3: 8}


def image_bytes(image, suffix=".png", quality=88, exif_turns=0):
    """With `exif_turns` the pixels are stored turned, and the file says how to turn them back."""
    options = {
        ".png": {"format": "PNG", "compress_level": 1},
        ".jpg": {"format": "JPEG", "quality": quality},
        ".webp": {"format": "WEBP", "quality": quality, "method": 0},
        ".tiff": {"format": "TIFF", "compression": "packbits"},
    }[suffix]
    if exif_turns:
        image = image.rotate(90 * exif_turns, expand=True)
        options["exif"] = Image.Exif()
        options["exif"][ExifTags.Base.Orientation] = ORIENTATIONS[exif_turns]
    file = BytesIO()
    image.save(file, **options)
    return file.getvalue()


def pdf_of(*pages):
    """Each page is fitted to A4. A drawing gives lines and real text, and an image gives a scanned page."""
    file = BytesIO()
    canvas = Canvas(file, invariant=True)
    for page in pages:
        width, height = landscape(A4) if page.width > page.height else A4
        scale = min(width / page.width, height / page.height)
        canvas.setPageSize((width, height))
        canvas.translate((width - scale * page.width) / 2, height)
        if isinstance(page, Drawing):
            for mark in [Box(0, 0, page.width, page.height, page.paper), *page.marks]:
                _draw(canvas, mark, scale)
        else:
            scan = ImageReader(BytesIO(image_bytes(page, ".jpg")))
            canvas.drawImage(scan, 0, -scale * page.height, scale * page.width, scale * page.height)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _draw(canvas, mark, scale):
    x, y = mark.x * scale, -mark.y * scale
    if isinstance(mark, Box):
        canvas.setFillColor(_colour(mark.fill or (0, 0, 0)))
        canvas.setStrokeColor(_colour(mark.outline or (0, 0, 0)))
        canvas.setLineWidth(mark.line_width * scale)
        box = (x, y - mark.height * scale, mark.width * scale, mark.height * scale)
        paint = {"stroke": bool(mark.outline), "fill": bool(mark.fill)}
        if mark.rounding:
            canvas.roundRect(*box, mark.rounding * scale, **paint)
        else:
            canvas.rect(*box, **paint)
    elif isinstance(mark, Text):
        canvas.setFillColor(_colour(mark.colour))
        canvas.setFont(_font_name(mark.font), mark.height * scale / capital_height(mark.font))
        canvas.drawString(x - mark.align * canvas.stringWidth(mark.text), y, mark.text)
    elif isinstance(mark, Stroke):
        canvas.setStrokeColor(_colour(mark.colour))
        canvas.setLineWidth(mark.width * scale)
        points = [(x + dx * scale, y - dy * scale) for dx, dy in mark.points]
        canvas.lines([(*start, *end) for start, end in pairwise(points)])


def _colour(rgb):
    return tuple(channel / 255 for channel in rgb)


def _font_name(path):
    if path in PDF_NAMES:
        return PDF_NAMES[path]
    if path not in pdfmetrics.getRegisteredFontNames():
        pdfmetrics.registerFont(TTFont(path, path))
    return path
