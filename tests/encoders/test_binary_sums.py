import random
from itertools import permutations, product

import pytest
from numpy import base_repr
from other_solvers import dimacs_models

import solekey
from solekey.encoders.arithmetic.cnf import binary as cnf_binary


@pytest.mark.parametrize("count", [1, 2, 3])
def test_an_adder_allows_just_the_right_sums(count):
    clauses = cnf_binary._adder(list(range(3, count + 3)), bit=1, carry=2)
    for values in product((0, 1), repeat=count + 2):
        true = {variable if value else -variable for variable, value in enumerate(values, 1)}
        bit, carry, *inputs = values
        assert all(true.intersection(clause) for clause in clauses) == (sum(inputs) == bit + 2 * carry)


def planted_sum(rng, base, letters):
    """Its two sides, which are equal if each letter is its place in `letters`. Any higher digits are shown."""
    left = [rng.randrange(base, base**4) for _ in range(rng.randint(2, 16))]
    part = rng.randrange(sum(left))
    table = str.maketrans("01234"[: len(letters)], letters)
    return [[base_repr(number, base).translate(table) for number in side] for side in (left, [part, sum(left) - part])]


@pytest.mark.parametrize("seed", range(24))
def test_a_sum_has_the_models_that_brute_force_finds(seed):
    rng = random.Random(seed)
    base, shared = rng.randint(2, 5), seed % 3 == 0
    sides = planted_sum(rng, base, "abcde"[: rng.randint(2, base)])
    if seed % 4 == 0:
        sides[0].pop(0)
    text = " = ".join(map(" + ".join, sides))
    letters = sorted(set(filter(str.isalpha, text)))
    keys = product(range(base), repeat=len(letters)) if shared else permutations(range(base), len(letters))
    expected = []
    for digits in keys:
        table = str.maketrans("".join(letters), "".join(map(str, digits)))
        left, right = (sum(int(word.translate(table), base) for word in side) for side in sides)
        if left == right:
            expected.append(digits)

    dimacs = solekey.export(text, "dimacs", base=base, shared_digits=shared, leading_zeros=True, encoding="binary")
    assert "c -- column" not in dimacs
    models = [tuple(int(model[letter]) for letter in letters) for model in dimacs_models(dimacs)]
    assert sorted(models) == expected


@pytest.mark.parametrize("total", ["1", "999", "B - 1 - B"])
def test_a_total_out_of_reach_has_no_model(total):
    assert dimacs_models(solekey.export(f"A + A = {total}", "dimacs", encoding="binary")) == []


def test_a_long_sum_has_a_certificate(tmp_path):
    text = "SO + MANY + MORE + MEN + SEEM + TO + SAY + THAT + THEY + MAY + SOON + TRY + TO + STAY + AT + HOME + SO + AS"
    text += " + TO + SEE + OR + HEAR + THE + SAME + ONE + MAN + TRY + TO + MEET + THE + TEAM + ON + THE + MOON + AS"
    text += " + HE + HAS + AT + THE + OTHER + TEN = TESTS"
    assert solekey.prove(text, certificate=tmp_path / "proof").passed
    assert "are its bits" in (tmp_path / "proof" / "formula.cnf").read_text()
    assert solekey.audit(tmp_path / "proof").passed
