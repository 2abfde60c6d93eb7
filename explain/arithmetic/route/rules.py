"""Every deduction that a puzzle offers, from the simplest to the hardest."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, count, product, repeat
from operator import itemgetter
from string import ascii_lowercase

from solekey.explain.arithmetic.route import letter_techniques
from solekey.explain.arithmetic.route.clue_techniques import ClueTechniques, ending
from solekey.explain.arithmetic.route.column_techniques import Column
from solekey.explain.arithmetic.route.equations import ColumnForm, combined, in_columns, simplified
from solekey.explain.arithmetic.route.inference import Inference, Technique
from solekey.model.assertions import Clue
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deadline import Deadline
from solekey.model.deductions import Carry, CluePart, Domains, Equation, one_digit_product
from solekey.model.expressions import Expression, Relation, Sum, parts

# How hard each kind of deduction is for a person. The order is what matters.
READING_OFF, ADDING_UP, ONE_COLUMN, WHOLE_CLUE, LISTING, TWO_COLUMNS, TRYING = range(7)

# A person pairs up the columns of no wider a sum, and works with no more of a product's last digits.
_WIDEST_PAIRED, _MOST_LAST_DIGITS = 12, 3


class Rule:
    """One technique on one part of the puzzle."""

    def __init__(self, level: int, place: CluePart, unknowns: Sequence[str], technique: Technique) -> None:
        self.level = level
        self.place = place
        self.unknowns = unknowns
        self.technique = technique
        # What it made of the domains that it has met, by those of its own unknowns. Cases meet the same ones often.
        self.domains_of: Callable[[Domains], object] = itemgetter(*unknowns) if unknowns else lambda _: ()
        self.memory: dict[object, list[Inference]] = {}

    def infer(self, domains: Domains) -> list[Inference]:
        seen = self.domains_of(domains)
        if seen not in self.memory:
            self.memory[seen] = self.technique(domains)
        return self.memory[seen]


class Rulebook:
    def __init__(self, puzzle: Cryptarithm, deadline: Deadline) -> None:
        self.puzzle = puzzle
        # Those that must differ. The techniques treat any other letter as they do a blank.
        self.letters = frozenset(puzzle.distinct)
        self.nonzero = puzzle.nonzero
        self.carries: dict[str, Carry] = {}
        # The rules of each level.
        self.levels: list[list[Rule]] = [[] for _ in range(TRYING + 1)]
        self._equations: list[Equation] = []
        # Each column of a sum, with its number and the rules that use it with another.
        self._paired: list[tuple[Column, int, list[Rule]]] = []
        # Each clue that has carries gives them a letter of its own, unless it is the only clue.
        suffixes = _suffixes() if len(puzzle.rules) > 1 else repeat("")
        suffix = next(suffixes)
        # A multiplier with a digit twice gives the same row twice, and it is worked only once.
        distinct: dict[Relation, Clue] = {}
        for clue in puzzle.rules:
            distinct.setdefault(clue.relation, clue)
        for clue in distinct.values():
            deadline.check()
            columns = in_columns(clue, puzzle.base, suffix)
            if columns and columns.carries:
                suffix = next(suffixes)
            if columns:
                self.carries |= {carry.name: carry for carry in columns.carries}
                self._equations += columns.equations
                self._add(self._column_rules(clue, columns))
            if columns and not columns.multiplies:
                self._add(self._pair_rules(clue, columns))
            else:
                self._add(self._clue_rules(clue, bool(columns)))
        self._add(self._letter_rules())
        # The values that each unknown could have in any puzzle of this shape.
        self.ranges: Domains = dict.fromkeys(puzzle.symbols, tuple(puzzle.allowed_digits))
        self.ranges |= {name: carry.values for name, carry in self.carries.items()}
        # How many columns and clues each unknown is in, plus one.
        uses = Counter(
            name for rule in self.levels[LISTING] + self.levels[TRYING] for name in rule.unknowns if rule.place.clue
        )
        self.degree = {name: 1 + uses[name] for name in self.ranges}

    def carries_under(self, digits: dict[str, int]) -> dict[str, int]:
        """What is carried in a solution."""
        values = dict(digits)
        for equation in self._equations:
            # Each column's carry out is all that the columns before it leave unknown.
            left, right = simplified(equation, values)
            for times, unknowns in right:
                if unknowns:
                    total = sum(term.times for term in left) - sum(term.times for term in right if not term.unknowns)
                    values[unknowns[0]] = total // times
        return {name: values[name] for name in self.carries}

    def linked_rules(self, domains: Domains) -> list[Rule]:
        """Two columns are as easy as one, once all that is left of either is a link such as N = E + 1."""
        return [rule for column, number, rules in self._paired if column.link(number, domains) for rule in rules]

    def _add(self, rules: Iterator[Rule]) -> None:
        for rule in rules:
            self.levels[rule.level].append(rule)

    def _column_rules(self, clue: Clue, columns: ColumnForm) -> Iterator[Rule]:
        turned = _subtracts(clue)
        # From the left, where a person starts.
        for number, equation in reversed(list(enumerate(columns.equations, 1))):
            place = CluePart(clue, (number,), (equation,), turned=turned)
            column = Column(equation, self.puzzle.base, self.letters)
            yield Rule(ADDING_UP, place, column.unknowns, column.solve)
            yield Rule(ONE_COLUMN, place, column.unknowns, column.remainder)
            yield Rule(ONE_COLUMN, place, column.unknowns, column.alike)
            # The size of a product is easier to see as a whole than carry by carry.
            yield Rule(LISTING if columns.multiplies else ONE_COLUMN, place, column.unknowns, column.size)
            yield Rule(LISTING, place, column.unknowns, column.ways)

    def _pair_rules(self, clue: Clue, columns: ColumnForm) -> Iterator[Rule]:
        """Two columns are worth adding or subtracting if that gets rid of more letters than it brings in."""
        if len(columns.equations) > _WIDEST_PAIRED:
            return
        every_letter = set(self.puzzle.letters)
        singles = {n: Column(each, self.puzzle.base, self.letters) for n, each in enumerate(columns.equations, 1)}
        using: dict[int, list[Rule]] = {number: [] for number in singles}
        for (first, one), (second, other) in combinations(enumerate(columns.equations, 1), 2):
            letters = [every_letter.intersection(singles[number].unknowns) for number in (first, second)]
            if not letters[0] & letters[1]:
                continue
            for subtracted in (False, True):
                column = Column(combined(one, other, subtracted), self.puzzle.base, self.letters)
                left = every_letter.intersection(column.unknowns)
                cancelled = (letters[0] | letters[1]) - left
                if len(cancelled) > 1 or (cancelled and len(left) <= max(map(len, letters))):
                    place = CluePart(clue, (first, second), (one, other), subtracted, _subtracts(clue))
                    for technique in (column.solve, column.remainder, column.alike, column.size, column.ways):
                        rule = Rule(TWO_COLUMNS, place, column.unknowns, technique)
                        using[first].append(rule)
                        using[second].append(rule)
                        yield rule
            place = CluePart(clue, (first, second), (one, other), turned=_subtracts(clue))
            unknowns = list(dict.fromkeys(singles[first].unknowns + singles[second].unknowns))
            for own, linked in ((first, second), (second, first)):
                ways = partial(singles[own].linked_ways, singles[linked], linked)
                using[linked].append(Rule(TWO_COLUMNS, place, unknowns, ways))
        self._paired += [(singles[number], number, rules) for number, rules in using.items() if rules]

    def _clue_rules(self, clue: Clue, has_columns: bool) -> Iterator[Rule]:
        whole = ClueTechniques(clue.relation, self.puzzle)
        yield Rule(READING_OFF, CluePart(clue), whole.unknowns, whole.work_out)
        yield Rule(WHOLE_CLUE, CluePart(clue), whole.unknowns, whole.size)
        if written := one_digit_product(clue.relation, self.puzzle.base):
            yield Rule(READING_OFF, CluePart(clue), whole.unknowns, partial(whole.times_one, written))
            yield Rule(WHOLE_CLUE, CluePart(clue), whole.unknowns, partial(whole.multiples, written))
        if has_columns:
            return
        yield Rule(TRYING, CluePart(clue), whole.unknowns, whole.ways)
        for digits in range(1, _MOST_LAST_DIGITS + 1):
            if relation := ending(clue.relation, digits, self.puzzle.base):
                last = ClueTechniques(relation, self.puzzle)
                place = CluePart(clue, tuple(range(1, digits + 1)))
                yield Rule(LISTING if digits == 1 else TRYING, place, last.unknowns, last.ways)

    def _letter_rules(self) -> Iterator[Rule]:
        letters, digits = self.puzzle.distinct, self.puzzle.allowed_digits
        if len(letters) == len(digits):
            for digit in digits:
                yield Rule(LISTING, CluePart(), letters, partial(letter_techniques.only_place, letters, digit))
        yield Rule(LISTING, CluePart(), letters, partial(letter_techniques.reserved, letters))


def _suffixes() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ascii_lowercase, repeat=length))


def _subtracts(clue: Clue) -> bool:
    def has_minus(node: "Expression | Relation") -> bool:
        return (isinstance(node, Sum) and bool(node.subtracted)) or any(map(has_minus, parts(node)))

    return has_minus(clue.relation)
