"""Equations in a batch that share letters are also solved together."""

import pytest
from conftest import types

import solekey

SYSTEM = ["AB * C = DE", "DE + FG = HI"]


@pytest.mark.parametrize("puzzles", [SYSTEM, "\n".join(SYSTEM)], ids=["arguments", "lines"])
def test_equations_that_are_one_system_say_so(puzzles):
    first, last = solekey.batch(puzzles)
    (finding,) = last.findings
    assert (first.findings, last.verdict, finding.type) == ([], "multiple", "solved-together")
    [system] = solekey.together(puzzles)
    assert finding.solution in [solution.text.replace("\n", " ") for solution in solekey.solutions(system)]
    assert "together=True" in finding.text


@pytest.mark.parametrize("text", ["TO + GO = OUT\nT + T = A", "A + A = B\nB + B = A"], ids=["one is unique", "none"])
def test_a_system_is_offered_if_any_equation_has_several_solutions(text):
    *_, last = solekey.batch(text)
    assert "solved-together" in types(last)


@pytest.mark.parametrize(
    "text",
    ["A + A = B\nC + C = D", "TO + GO = OUT\nGO + TO = OUT", "A + A = B\n\nB + B = C"],
    ids=["no shared letter", "each is unique", "set apart"],
)
def test_equations_that_are_not(text):
    assert all("solved-together" not in types(result) for result in solekey.batch(text))
