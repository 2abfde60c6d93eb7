"""Pictures of puzzles whose answers are known: photos, screenshots and PDFs, for tests and the benchmark."""

from .camera import photograph
from .cases import Case, random_case
from .files import image_bytes, pdf_of
from .fonts import bundled_fonts, system_fonts
from .pages import draw_page, lay_out_answers, lay_out_page
from .puzzles import Puzzle, puzzle_from, random_puzzle
from .raster import rasterise
from .style import Style, random_style
from .sums import sum_screenshot

__all__ = [
    "Case", "Puzzle", "Style", "bundled_fonts", "draw_page", "image_bytes", "lay_out_answers", "lay_out_page", "pdf_of",
    "photograph", "puzzle_from", "random_case", "random_puzzle", "random_style", "rasterise", "sum_screenshot",
    "system_fonts",
]  # fmt: skip
