"""Random pictures that a careful person could read."""

import random
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from PIL import Image

from .camera import frame_for, photograph
from .files import image_bytes, pdf_of
from .fonts import fits_in_pdf, system_fonts
from .pages import lay_out_answers, lay_out_page
from .puzzles import random_puzzle
from .raster import rasterise
from .style import Style, random_style
from .surroundings import in_app, in_newspaper

# The least height of a digit, in pixels. A photo's blur and noise call for more than a screen does.
LEAST_ON_SCREEN, LEAST_IN_PHOTO = 9.5, 11


@dataclass(frozen=True)
class Case:
    data: bytes
    suffix: str
    puzzles: list  # In reading order.
    about: dict


def random_case(seed, kind=None, fonts=None, size=(1500, 2000)):
    """A "photo", "screenshot" or "pdf". `size` is a photo's, either way up. `fonts` are by default the system's."""
    rng = random.Random(seed)
    usual_kind = rng.choices(["photo", "screenshot", "pdf"], [6, 3, 1])[0]
    kind, fonts = kind or usual_kind, fonts or system_fonts()
    if kind == "photo":
        return _photo(rng, fonts, size)
    return {"screenshot": _screenshot, "pdf": _pdf}[kind](rng, fonts)


def _photo(rng, fonts, size):
    puzzles = _puzzles(rng, 2 if rng.random() < 0.08 else 1)
    for _ in range(50):
        style = replace(random_style(rng, fonts), handwriting=rng.choice([0, 0, 0, 0, 0.1, 0.3, 0.8]))
        if rng.random() < 0.35:
            page = in_newspaper(lay_out_page(puzzles, style, rng, margin=rng.uniform(0.3, 0.7)), style, rng)
        else:
            page = lay_out_page(puzzles, style, rng, margin=rng.choice([0.6, 1, 1.5, 3]))
        left, top, right, bottom = needed = page.needed_box()
        frame, damage = frame_for(needed, size), _damage(rng)
        # The page is drawn at about the size at which it will be seen.
        cell = round(damage["fill"] * min(frame[0] / (right - left), frame[1] / (bottom - top)))
        digit = page.least_digit_height() * cell
        if 0.8 * digit < LEAST_IN_PHOTO:
            continue
        damage["blur"] = round(digit * rng.uniform(0.02, 0.065), 2)
        photo = photograph(rasterise(page, cell), rng, size=frame, **damage)
        digit *= photo.info["scale"]
        if digit < LEAST_IN_PHOTO:
            continue
        suffix = rng.choices([".jpg", ".webp", ".png", ".tiff"], [88, 6, 3, 3])[0]
        saving = {
            "quality": rng.randint(60, 93),
            "exif_turns": rng.choice([0, 0, 0, 1, 1, 2, 3]) if suffix == ".jpg" else 0,
        }
        about = _about("photo", style, digit_pixels=round(digit), **damage, **saving)
        return Case(image_bytes(photo, suffix, **saving), suffix, puzzles, about)
    raise ValueError(f"a photo of {size} pixels is too small to be read")


def _damage(rng):
    def sometimes(chance):
        return round(rng.uniform(0.2, 1), 2) if rng.random() < chance else 0

    return {
        "tilt": round(rng.gauss(0, rng.choice([2, 3, 9])), 1),
        "perspective": sometimes(0.85),
        "curl": sometimes(0.6),
        "crease": sometimes(0.25),
        "shadow": sometimes(0.85),
        "hard_shadow": sometimes(0.3),
        "show_through": sometimes(0.55),
        "noise": round(rng.uniform(1, 6), 1),
        "fill": round(rng.uniform(0.68, 0.97), 2),
        "turns": rng.choices(range(4), [76, 10, 4, 10])[0],
    }


def _screenshot(rng, fonts):
    puzzles = _puzzles(rng, 2 if rng.random() < 0.05 else 1)
    style = random_style(rng, fonts, screen=True)
    page = lay_out_page(puzzles, style, rng, margin=rng.choice([0.1, 0.3, 1, 3]))
    if rng.random() < 0.35:
        page = in_app(page, style, rng)
    height = page.least_digit_height()
    cell = max(rng.randint(32, 90), int(LEAST_ON_SCREEN / height) + 1)
    if rng.random() < 0.3:  # Scaled by a browser or a messenger, which softens the lines.
        large = rasterise(page, cell * 1.37)
        image = large.resize((round(page.width * cell), round(page.height * cell)), Image.Resampling.BICUBIC)
    else:
        image = rasterise(page, cell)
    suffix = rng.choices([".png", ".jpg", ".webp", ".tiff"], [70, 18, 9, 3])[0]
    about = _about("screenshot", style, cell=cell, digit_pixels=round(height * cell))
    return Case(image_bytes(image, suffix, rng.randint(75, 95)), suffix, puzzles, about)


def _pdf(rng, fonts):
    style = random_style(rng, [font for font in fonts if fits_in_pdf(font)])
    groups = [_puzzles(rng, count) for count in rng.choice([[1], [1], [1], [2], [1, 1], [2, 1]])]
    puzzles = [puzzle for group in groups for puzzle in group]
    pages = [lay_out_page(group, style, rng, margin=1.5) for group in groups]
    answers = rng.choice([None, None, None, "letters", "letters and numbers"])
    if answers:
        pages.append(lay_out_answers(puzzles, style, numbers=answers != "letters"))
    scanned = rng.random() < 0.3
    if scanned:
        cell = max(55, 14 / min(page.least_digit_height() for page in pages[: len(groups)]))
        pages = [_scan(rasterise(page, cell), rng) for page in pages]
    return Case(pdf_of(*pages), ".pdf", puzzles, _about("pdf", style, scanned=scanned, answers=answers))


def _scan(image, rng):
    image = image.convert(rng.choice(["L", "RGB"]))
    return image.rotate(rng.uniform(-1.5, 1.5), Image.Resampling.BILINEAR, fillcolor="white")


def _puzzles(rng, count):
    barred = rng.random() < 0.06
    highest = rng.choices([26, None, 30], [70, 23, 7])[0]
    starters = rng.choices(range(6), [5, 7, 28, 48, 8, 4])[0]
    shape = rng.choice([(9, 9), (11, 11), (9, 11)]) if barred else None
    return [random_puzzle(rng, shape, starters, barred, highest) for _ in range(count)]


def _about(kind, style, **facts):
    """The facts, and whatever in the style is not the default."""
    usual = asdict(Style())
    about = {"kind": kind, **facts}
    for name, value in asdict(style).items():
        if value == usual[name]:
            continue
        if name.endswith("font"):
            value = Path(value).stem
        about[name] = round(value, 3) if isinstance(value, float) else value
    return about
