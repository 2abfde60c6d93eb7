from itertools import product
from math import prod
from random import Random

from solekey.explain.arithmetic.route.fillings import few_fillings
from solekey.explain.arithmetic.route.inference import MOST_WAYS
from solekey.model.deductions import Term


def test_fillings_are_those_of_brute_force():
    random = Random(0)
    listed = 0
    for _ in range(1000):
        shapes = random.sample(["a", "b", "c", "d", "ab", "cb", "aa", "cd"], random.randint(1, 4))
        terms = [Term(random.choice([-10, -2, -1, 1, 2]), tuple(shape)) for shape in shapes]
        number, names = random.randint(-20, 20), sorted(set("".join(shapes)))
        domains = {name: tuple(sorted(random.sample(range(10), random.randint(2, 6)))) for name in names}
        expected = []
        for values in product(*domains.values()):
            way = dict(zip(names, values))
            digits = [way[name] for name in names if name in "abc"]
            total = number + sum(times * prod(map(way.get, unknowns)) for times, unknowns in terms)
            if total == 0 and len(set(digits)) == len(digits):
                expected.append(values)
        found = few_fillings(terms, number, domains, "abc")
        if len(expected) > MOST_WAYS:
            assert found is None
        else:
            assert sorted(tuple(map(way.get, names)) for way in found) == expected
            listed += bool(expected)
    assert listed > 100
