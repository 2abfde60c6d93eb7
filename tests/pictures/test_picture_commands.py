"""Pictures through the command line and the API."""

import json
import subprocess
import sys
from io import BytesIO

import pytest
from conftest import PUZZLES, shell
from drawn import PLAIN, assert_read, page_of, saved, small_puzzle, solve
from drawn_sums import lines_drawn
from PIL import ExifTags, Image
from rendering import lay_out_page, pdf_of
from slow_cases import slow_after

import solekey
from solekey import PuzzleError


@pytest.fixture
def picture(file):
    return file(saved(page_of()), "puzzle.png")


@pytest.fixture
def pair(file):
    return file(pdf_of(lay_out_page([small_puzzle(1), small_puzzle(2)], PLAIN)), "pair.pdf")


def python(code, *arguments):
    command = [sys.executable, "-P", "-c", code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=100)


def test_the_reading_is_shown_above_the_solution(picture, cli):
    code, out, _ = cli(picture, "--lang", "en")
    lines = [line.replace("■", "#").split() for line in out.splitlines()]
    assert code == 0 and out.startswith("Read from the picture:")
    assert lines[1:8] == [[str(number or "#") for number in row] for row in small_puzzle().grid]
    assert ["".join(line).lower() for line in lines[9:16]] == small_puzzle().solution.split()


def test_json_has_a_reading_only_for_a_picture(picture, cli):
    code, out, _ = cli("prove", picture, "--json")
    assert code == 0
    assert json.loads(out)["reading"] == {"grid": small_puzzle().grid, "doubtful": [], "mended": [], "so_far": {}}
    assert "reading" not in solve(small_puzzle().grid).to_dict()


def test_count_hint_and_verify(picture, cli):
    number, letter = min(pair for pair in small_puzzle().key.items() if pair[0] not in small_puzzle().starters)
    assert cli("count", picture)[:2] == (0, "1\n")
    assert "giving" in cli("hint", picture)[1]
    assert cli("verify", picture, "--key", f"{number}={letter}")[0] == 0
    assert cli("verify", picture, "--key", f"{number}=q")[0] == 1


def test_an_exported_file_is_the_same_puzzle(picture, cli, tmp_path):
    assert cli("export", picture, "--to", "csv", "-o", tmp_path / "grid.csv")[0] == 0
    typed, seen = solve(tmp_path / "grid.csv"), solve(picture)
    assert [list(row) for row in typed.puzzle.grid] == small_puzzle().grid
    assert typed.to_dict()["givens"] == seen.to_dict()["givens"] != {}


@pytest.mark.slow
def test_standard_input(picture):
    with picture.open("rb") as stream:
        done = shell("-", "--json", "--lang", "en", stdin=stream)
    assert json.loads(done.stdout)["reading"]["grid"] == small_puzzle().grid


@pytest.mark.slow
def test_a_folder_of_pictures_and_text_with_workers(pair, file):
    file(b"\x89PNG and no more", "broken.png")
    file("SEND + MORE = MONEY", "sum.txt")
    done = shell(pair.parent, "--jobs", 2, "--json", "--lang", "en")
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 2
    assert [record["verdict"] for record in records] == ["error", "unique", "unique", "unique"]
    assert [record["puzzle"] for record in records[1:3]] == [f"{pair}, page 1, puzzle {place}" for place in (1, 2)]


def test_one_of_several_puzzles_can_be_picked(pair, cli):
    refusal = f"solekey: {pair}: there are 2 puzzles here, and hint takes one; choose it with --pick N\n"
    assert cli("hint", pair) == (2, "", refusal)
    for command in ("hint", "solve"):
        assert json.loads(cli(command, pair, "--pick", 2, "--json")[1])["reading"]["grid"] == small_puzzle(2).grid
    assert cli("hint", pair, "--pick", 3) == (2, "", "solekey: there is no puzzle 3 to pick: the last is 2\n")


def test_a_picked_puzzle_is_not_exported_over_its_file(pair, cli):
    before = pair.read_bytes()
    code, _, err = cli("export", pair, "--pick", 1, "--to", "csv", "-o", pair)
    assert code == 2 and "would be lost" in err
    assert pair.read_bytes() == before


def test_an_error_says_which_puzzle_of_a_picture(pair):
    _, second = solekey.batch(pair, given="99=q")
    assert f"{pair}, page 1, puzzle 2: 99=Q" in str(second)


@pytest.mark.slow
def test_bytes_and_open_files(picture):
    data = picture.read_bytes()
    assert_read(solve(bytearray(data)))
    assert_read(solve(BytesIO(data)))
    with picture.open("rb") as stream:
        (result,) = solekey.batch(stream, lang="en")
    assert_read(result)


@pytest.mark.parametrize("name", ["photo.jpg", "IMG_0001.HEIC", "Screenshot (2).png"])
def test_a_name_is_not_opened(name):
    with pytest.raises(PuzzleError, match=r"pass a pathlib\.Path"):
        solekey.solve(name)


@pytest.mark.slow
def test_a_picture_where_only_text_will_do(picture, cli):
    grid = PUZZLES / "crossword.csv"
    for arguments in (["encode"], [grid, "--words"], ["verify", grid, "--answer"]):
        code, _, err = cli(*arguments, picture)
        assert code == 2 and f"{picture}: this is a picture or a PDF" in err


def test_no_metadata_is_written(file, cli, tmp_path):
    exif = Image.Exif()
    for tag in ("Artist", "ImageDescription", "Make", "DocumentName"):
        exif[ExifTags.Base[tag]] = "PRIVATE"
    photo = file(saved(page_of(), "JPEG", quality=95, exif=exif, comment="PRIVATE", xmp=b"PRIVATE"), "photo.jpg")
    assert b"PRIVATE" in photo.read_bytes()
    (draft,) = solekey.read(photo)
    result = solekey.prove(draft, certificate=tmp_path / "proof")
    assert result.passed
    written = [repr(draft), str(result), str(result.to_dict()), *cli(photo)[1:]]
    written += [solekey.export(draft, to) for to in ("csv", "ipuz", "svg", "smt2")]
    written += [path.read_text("latin-1") for path in (tmp_path / "proof").iterdir()]
    assert "private" not in "".join(written).lower()


@pytest.mark.parametrize(
    "library",
    slow_after(1, ["cv2", "onnxruntime", "PIL", "pillow_heif", "pypdfium2", "rapidocr"]),
)
def test_a_missing_library_says_how_to_install_the_extra(library, picture):
    if library == "pypdfium2":
        picture = picture.with_suffix(".pdf")
        picture.write_bytes(saved(page_of(), "PDF"))
    if library == "rapidocr":
        picture.write_bytes(saved(lines_drawn("SEND + MORE = MONEY")))
    code = f"import sys; sys.modules[{library!r}] = None; from solekey.cli.main import main; sys.exit(main())"
    done = python(code, picture)
    assert done.returncode == 2
    assert f"{picture}: pictures need the extra `app`" in done.stderr and 'pip install ".[app]"' in done.stderr


def test_text_puzzles_load_no_library_for_pictures():
    code = "import sys; from solekey.cli.main import run; run(sys.argv[1:]); print(*sys.modules)"
    done = python(code, "SEND + MORE = MONEY", PUZZLES / "crossword.csv")
    loaded = set(done.stdout.splitlines()[-1].split())
    assert {"solekey.kinds.codeword", "solekey.kinds.cryptarithm"} <= loaded
    assert not loaded & {"cv2", "onnxruntime", "PIL", "pillow_heif", "pypdfium2", "solekey.pictures"}
