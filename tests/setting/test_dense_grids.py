"""Italian grids have the shape of published ones."""

import pytest

import solekey
from solekey.setting.codewords.layout import BLOCK, EMPTY, Layout


@pytest.mark.slow
@pytest.mark.parametrize(("height", "width"), [(13, 13), (11, 13), (12, 9)])
def test_an_italian_grid_has_few_blocks_and_a_long_entry(height, width):
    [made] = solekey.make("codeword", lang="it", size=f"{height}x{width}", seed=1)
    rows = [line.split(";") for line in made.file.splitlines() if ":" not in line]
    layout = Layout("".join(cell if cell == BLOCK else EMPTY for row in rows for cell in row), width)
    assert list(map(len, rows)) == [width] * height
    assert layout.cells.count(BLOCK) <= 0.174 * height * width
    assert max(map(len, made.words)) >= 11
    assert sorted(map(len, set(made.words))) == sorted(map(len, layout.runs()))
    assert solekey.prove(made.file).passed


@pytest.mark.slow
def test_an_italian_grid_has_its_theme_and_its_rare_starter():
    theme = {"cometa", "pianeta", "orbita", "galassia"}
    [made] = solekey.make("codeword", lang="it", theme=sorted(theme), starters="q", seed=1)
    assert theme & set(made.words)
    assert "q" in made.key.values()
