import re
from importlib import import_module

import pytest
from conftest import PUZZLES, ROOT

import solekey
from solekey.model.findings import audits, checks, new_codewords, pictures
from solekey.present.wording.findings.common import Wording
from solekey.present.wording.findings.reading import _NOTES

CORNER = "1;2;3\n4;#;#\n5;#;#\n"


@pytest.mark.parametrize("module", [path.stem for path in (ROOT / "model" / "findings").glob("[a-z]*.py")])
def test_every_finding_has_a_sentence_and_a_type_of_its_own(module):
    source = (ROOT / "present" / "wording" / "findings" / f"{module}.py").read_text()
    findings = import_module(f"solekey.model.findings.{module}")
    classes = [each for each in vars(findings).values() if getattr(each, "__module__", "") == findings.__name__]
    leaves = [each for each in classes if not each.__subclasses__() and each.type != "error"]
    assert leaves
    assert [each for each in leaves if not re.search(rf"case (\w+\.)?{each.__name__}\(", source)] == []
    assert len({each.type for each in leaves}) == len(leaves)


def test_every_note_has_a_row_and_every_row_a_note():
    sources = "".join(path.read_text() for path in (ROOT / "formats").rglob("*.py"))
    assert set(re.findall(r'\b(?:Note|noting)\(\s*"([^"]+)"', sources)) == set(_NOTES)


@pytest.mark.parametrize(
    ("puzzle", "options", "reason"),
    [
        ("ABCDEF + GHIJK = ABCDEF", {}, "There are 11 different letters, and base 10 has only 10 digits."),
        ("ABCD + ABCD = EF", {}, "The total EF is too short for its terms."),
        ("A + B = CDE", {}, "The total CDE is too long for its terms."),
        ("A + B = C; A < B; D = 1; B < A", {}, "These cannot all hold: A < B and B < A."),
        (
            CORNER,
            {"given": "2=o", "confirm": "cat@r1c1a"},
            "These cannot all hold: 2=O and confirmed CAT (row 1, column 1, across).",
        ),
    ],
)
def test_reasons(puzzle, options, reason):
    assert solekey.solve(puzzle, **options).reason.startswith(reason)


@pytest.mark.parametrize(
    ("puzzle", "options", "keyword", "flag"),
    [
        ("X + X = X", {}, "lone_zero=True", "--lone-zero"),
        (PUZZLES / "crossword.csv", {}, "allow=['acciaccatura', ", "--allow acciaccatura --allow "),
        (PUZZLES / "crossword.csv", {"lang": "en"}, "add_words=", "--add-words"),
        (CORNER, {"lang": "xx"}, "use words=", "use --words"),
        (CORNER, {"lang": "en", "given": "1=я"}, "with lang=", "with --lang"),
        ("УДАР + УДАР = ДРАКА".encode("cp1251"), {}, "with charset=", "with --charset"),
        ("?" * 60 + " * " + "?" * 60 + " = " + "7" * 119, {"timeout": 1e-9}, "timeout= allows", "--timeout allows"),
    ],
    ids=range(7),
)
def test_a_program_is_told_of_keywords_and_a_shell_of_flags(puzzle, options, keyword, flag):
    (for_program,) = solekey.batch([puzzle], **options)
    (for_shell,) = solekey.batch([puzzle], advice="flags", **options)
    assert keyword in str(for_program) and "--" not in "".join(each.text for each in for_program.findings)
    assert flag in str(for_shell)


@pytest.mark.parametrize(
    "finding",
    [audits.FailedProof(), checks.Unsolvable(), new_codewords.LettersLeftOut("q"), pictures.UnsureReading()],
    ids=repr,
)
def test_a_finding_is_worded_by_the_module_of_its_own_name(finding):
    assert Wording("flags").sentence(finding).endswith(".")
