import io
import json
import random
import zipfile

import pytest
from conftest import SAMPLES, parse
from oracle import RandomCodeword

import solekey
from solekey import PuzzleError
from solekey.formats.wordlists import read_words
from solekey.model.findings.reading import ReadAsBlock

EXPECTED = json.loads((SAMPLES / "forms.expected.json").read_text())
ROWS = [row.split(",") for row in (SAMPLES / "forms" / "commas-x-blocks.csv").read_text().split("\n")[:7]]
MONEY = "9567 + 1085 = 10652"


def model(source):
    (draft,) = solekey.read(source)
    return parse(draft)


def content(puzzle):
    return puzzle.grid, puzzle.entries, puzzle.bars, set(puzzle.givens), set(puzzle.words), set(puzzle.allowed)


@pytest.mark.parametrize("path", sorted((SAMPLES / "forms").iterdir()), ids=lambda path: path.name)
def test_every_form(path):
    result = solekey.solve(path)
    assert (result.givens, result.solutions[0].words) == (EXPECTED["givens"], EXPECTED["words"])


@pytest.mark.parametrize("seed", range(200))
def test_separators_blocks_and_givens_combine_freely(seed, file):
    rng = random.Random(seed)
    separator = rng.choice([";", ",", "\t", " ", ", ", " | ", "\xa0"])
    block = rng.choice(["#", "x", "X", "0", "00", "-", "_", ".", "*", "█", "##", *[""] * (separator in ";,\t")])
    rows = [[block if cell == "x" else cell for cell in row] for row in ROWS]
    before, after = rng.choice([[], ["Saturday codeword no. 12", ""], ["# from the paper"], ["9", "7"], ["9x7"]]), []
    if rng.random() < 0.4:
        style = rng.choice(["({0},'{1}')", "{0}={1}", "{0}{1}", "{0}({1})", '({0}, "{1}")'])
        rows[0][:2] = style.format(1, "a"), style.format(15, "L")
    else:
        lines = [
            "15=L, 1=A",
            "15 l\n1 a",
            "L=15\nA=1",
            "15,l\n1,a",
            "15 = L\n1 = A",
            "given: 15=l 1=a",
            "Clues: 15:L 1:A",
        ]
        rng.choice([before, after]).append(rng.choice(lines))
    text = rng.choice(["\n", "\r\n", "\r", "\n\n"]).join([*before, *map(separator.join, rows), *after])
    puzzle = model(file(text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))))
    assert content(puzzle) == content(model(SAMPLES / "forms" / "header-lines.txt")), text


@pytest.mark.parametrize("form", ["csv", "ipuz"])
@pytest.mark.parametrize("seed", range(60))
def test_what_is_written_reads_back_the_same(seed, form):
    rng = random.Random(seed)
    made = RandomCodeword(rng)
    title = rng.choice(["Plain", 'a, "b"; =1+1', "№ 5: 1;2;3", "<b>&"])
    stated = "".join(f"{name}: {' '.join(getattr(made, name))}\n" for name in ("confirm", "reject", "allow"))
    text = f"title: {title}\nlang: it\nmin-length: 3\n{stated}given: {made.numbers[0]}=è\n{made.text}"
    if form == "csv" and seed % 3 == 0:
        text = "form: entries\n" + "\n".join(map(" ".join, made.entries))
    written = solekey.export(text, form)
    assert (content(model(written)), model(written).title) == (content(model(text)), model(text).title)
    assert solekey.export(written, form) == written
    assert "answer" not in written and "solution" not in written


def test_bars_end_entries():
    cells = [[{"cell": 1}, {"cell": 2, "style": {"barred": "R"}}, 3, 4], [5, 6, {"cell": "7", "style": "top"}, None]]
    ipuz = {"kind": ["http://crosswordnexus.com/ipuz/coded#1"], "puzzle": cells, "styles": {"top": {"barred": "T"}}}
    ipuz["saved"] = [["Z"] * 4] * 2
    places = [
        (1, 1, ""),
        (2, 1, ""),
        (3, 1, 'left-bar="true" bottom-bar="true"'),
        (4, 1, ""),
        (1, 2, ""),
        (2, 2, ""),
        (3, 2, ""),
    ]
    xml = "".join(
        f'<cell x="{x}" y="{y}" number="{n}" {bars}/>' for n, (x, y, bars) in list(enumerate(places, 1))[::-1]
    )
    for puzzle in (model(json.dumps(ipuz)), model(f"<coded><grid>{xml}</grid></coded>")):
        assert [entry.word("1234567") for entry in puzzle.entries] == ["12", "34", "567", "15", "26"]
        assert not puzzle.givens
    assert content(model(solekey.export(json.dumps(ipuz), "ipuz"))) == content(puzzle)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1;2;3\n4;#\n5;#;6\n", ":2: row 2 has 2 cells, and the others have 3"),
        ("1 2 3 4\n5 6 7\n8 9 1 2\n3 4 5 6\n", ":2: .*form: entries"),
        ("1;2;3\n4;#;1O!\n5;#;6\n", ":2: cell 3, '1O!', is not a number"),
        ("1;2;3\n4;#;n\n5;#;6\n", ":2: cell 3.*with its number"),
        ("1;2;3\n4;;\n;;\n5;;6\n7;8;9\n", ":3: is this empty row a row of blocks"),
        ("1=a;2;3\n4;#;1=b\n", r":2: one number has two letters: 1=A \(row 1, column 1\) and 1=B \(row 2, column 3\)"),
        (
            "1;2;3\n4;#;#\n2=a\n4=a\n",
            r":4: two numbers have one letter: 2=A \(row 1, column 2\) and 4=A \(row 2, column 1\)",
        ),
        ("1;2;3\n4;#;#\n9=a\n", ":3: 9=A, but 9 is not in the grid"),
        (
            "lang: en\n" + " ".join(map(str, [*range(1, 27), 62])),
            ":2: there are 27 different numbers.* 62 at row 1, column 27",
        ),
        ("confirm: cat@r2c2a\n1;2;3\n4;#;#\n", ":1: no entry starts at 'r2c2a'"),
        ("lang: xx\n1;2;3\n4;#;#\n", ":1: there is no dictionary for 'xx'"),
        ("1;2;3\n4;#;__import__('os')\n5;6;7\n", ":2: cell 3"),
        ('{"grid": [[1, 2],\n [3, ]]}', ":2: not valid JSON"),
        ('{"kind": ["http://ipuz.org/crossword#1"], "puzzle": [[1]]}', "not a codeword"),
        ("<coded>\n<cell></coded>", ":2: not valid XML"),
        (b"\x7fELF\x02\x01\x01\0\0\0", "not a text file"),
        (b"PK\x03\x04 broken", "damaged"),
        ("", "no puzzle"),
    ],
)
def test_a_slip_is_pointed_at(text, message, file):
    with pytest.raises(PuzzleError, match=message):
        solekey.solve(file(text))


def test_spreadsheet_numbers_and_code_fences():
    rows = ((1, 2, 10), (4, 0, 0))
    for text in ("```csv\n1.0;2E+00;1.0E+01\n4;#;#\n```\n", '// mine\n{"grid": [[1.0, 2, 10], [4, 0, null]]}'):
        assert model(text).grid == rows
    assert model("1;2;10\n4;#;\n5;#;#").findings == (ReadAsBlock(cells=((2, 3),)),)


def test_no_line_is_dropped_silently():
    assert solekey.solve("1;2;3\n4;#;#\nFrom the paper\n").notes == [
        "Line 3, 'From the paper', is not part of the puzzle."
    ]
    assert "Line 2 has no effect" in solekey.solve("A + B = C\nbase: 5\n").notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffSEND + MORE = MONEY\r\n".encode(),
        "SEND\xa0+\xa0MORE\xa0=\xa0MONEY".encode("cp1252"),
        "SEND + MORE = MONEY".encode("utf-16"),
        "Our puzzles\n\n1. SEND + MORE = MONEY  # the first\n",
        "(1) SEND + MORE = MONEY",
        "Puzzle 1: SEND + MORE = MONEY",
        '"SEND + MORE = MONEY",,\n,,\n',
        "1,SEND + MORE = MONEY\n",
        "SEND + MORE = MONEY\t\t\n",
        "Classics\n--------\nSEND + MORE\u200b = MONEY\n",
        "SEND,MORE,MONEY\n",
    ],
)
def test_cryptarithms_as_people_save_them(text, file):
    assert solekey.solve(file(text)).solutions[0].text == MONEY


def test_bullets_are_not_minus_signs():
    assert [r.count for r in solekey.batch("- A + 1 = 9\n- A + 2 = 9\n", "count", lone_zero=True)] == [1, 1]
    assert [r.solutions[0].key for r in solekey.batch("- A = - 1\n- A = -2\n")] == [{"a": 1}, {"a": 2}]


def test_options_hold_for_the_rest_of_a_file(file):
    path = file("A + A = B\nbase: 5\nA + A = B\nA + B = C;\n\nA < B\nA +\nlone-zero: yes\nA * B = A\n")
    assert [(r.name[-2:], r.count) for r in solekey.batch(path, "count")] == [
        (":1", 4),
        (":3", 2),
        (":4", 2),
        (":7", None),
        (":9", 7),
    ]
    assert next(iter(solekey.batch(solekey.read(path)[1], "count", base=10))).count == 4


@pytest.mark.parametrize(
    "data",
    [
        "\ufeffCAFÉ;60\r\nice-cream\r\n\r\no'clock;50\r\n".encode(),
        '# mine\ncafé,60\n"Ice\xa0Cream",,\no’clock\n'.encode("cp1252"),
        "word\tscore\ncafé\t60\nice cream\t50\no'clock\t50\n".encode("utf-16"),
        "1. cafe\u0301;60\n2. ice cream\n3. o'clock\n".encode(),
    ],
)
def test_word_lists_as_people_save_them(data):
    assert read_words(data) == (["café", "icecream", "oclock"], [60, 50, 50], [])


def test_bad_word_lists(file):
    with pytest.raises(PuzzleError, match=r"words.txt:2: 'dog;high' is not WORD or WORD;SCORE"):
        solekey.solve("1 2 3", words=file("cat\ndog;high\n", "words.txt"))
    with pytest.raises(PuzzleError, match="save it as UTF-8"):
        solekey.solve("1 2 3", lang="ru", words=file("кот\nдом\n".encode("cp1251"), "words.txt"))
    assert "left out 1 line" in solekey.solve("1 2 3", words=file("cat\nr2d2\n", "words.txt")).notes[0]


def zipped(data):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("puzzle.xml", data)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: b" " * 50_000_001, "limit of 50 MB"),
        (lambda: zipped(b" " * 50_000_001), "limit of 50 MB"),
        (lambda: "1;#;2\n" * 101, "limit of 100 x 100"),
        (lambda: "1;" * 101 + "2\n", "limit of 100 x 100"),
        (lambda: '<coded><cell x="999999" y="999999" number="1"/></coded>', "limit of 100 x 100"),
        (lambda: json.dumps({"grid": [[1] * 101]}), "limit of 100 x 100"),
        (lambda: "A+" * 50_000 + "A=B", "limit of 100,000 characters"),
        (lambda: "A=B;\n" * 30_000, "limit of 100,000 characters"),
        (lambda: "A" * 1001 + "=B", "limit of 1,000 digits"),
        (lambda: "(" * 101 + "A" + ")" * 101 + "=B", "limit of 100 levels"),
        (lambda: "A^" * 200 + "A=B", "limit of 100 levels"),
        (lambda: "A" + "//B" * 2000 + "=C", "limit of 100 levels"),
        (lambda: "base: 37\nA=B", "limit of 36"),
        (lambda: "A^B^C^D = D^C^B^A", "limit of 4,000 digits"),
        (lambda: "9^9^9^9 % A = B", "limit of 4,000 digits"),
        (lambda: '<!DOCTYPE a [<!ENTITY b "c">]><coded>&b;</coded>', "entities are not read"),
        (lambda: '{"grid":' + "[" * 100_000, "not valid JSON"),
    ],
)
def test_limits(make, limit, file):
    with pytest.raises(PuzzleError, match=limit):
        solekey.solve(file(make()))


@pytest.mark.parametrize(
    "text", ["(" * 100 + "A" + ")" * 100 + "=B+8", "A" * 1000 + "+" + "A" * 1000 + "=" + "B" * 1000 + ";A=1"]
)
def test_up_to_the_limits(text):
    assert solekey.solve(text).verdict == "unique"


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_damaged_zip_file_is_bad_input_however_it_was_packed(method):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        archive.writestr("a.xml", "".join(f"<cell x='{number}'/>" for number in range(100)))
    data = bytearray(stream.getvalue())
    data[44:54] = b"\xff" * 10
    with pytest.raises(solekey.PuzzleError, match="damaged"):
        solekey.solve(data)
