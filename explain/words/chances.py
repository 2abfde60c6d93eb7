"""The numbers that a cell of a picture may have, by its pixels and by what codewords are like. No words are used."""

from collections import Counter, defaultdict
from dataclasses import replace

from solekey.model.findings.common import Cell
from solekey.model.sighting import HIGHEST_USUAL, SURE, SeenCell
from solekey.solvers.ranking.readings import Chances

# Most alphabets have at least this many letters, so any number up to it may stand in a grid just once.
_USUAL_HIGHEST = 26
# So many clear cells with numbers past the alphabet are not all slips of a pen.
_NO_SLIPS = 3
# How much less likely a number is that is too high.
_IMPLAUSIBLE = 0.03
# The chances that such a number is given, and each of its digits: with no letter to spare for it, and with one.
_AS_IT_LOOKS, _ONE_OF_ITS_DIGITS, _WITH_ROOM = 0.85, 0.05, 0.014
# The chance of each number that an unclear digit may be half of.
_HALF_LOST = 0.005
# However good its word, a number is not considered if the pixels make it this much less likely than another.
_LEAST_SHARE = 0.001
# Cells that every number is supposed to have beside those that are seen, with letters like the whole grid's.
_UNSEEN = 0.5
# Digits that a little blur turns into each other, even for a recogniser that is sure.
_ALIKE = ("68", "38", "56", "89", "08", "17")


def lookalikes(cell: SeenCell) -> list[int]:
    """The numbers with one similar digit, or one more, than its own. A PDF's text is certain, and has none."""
    if cell.chance in (0, 1):
        return []
    tens, unit = str(cell.number)[:-1], str(cell.number)[-1]
    others = [int(tens + pair.replace(unit, "")) for pair in _ALIKE if unit in pair]
    others += [] if tens else [int(first + unit) for first in "12"]
    return [number for number in others if 0 < number <= _USUAL_HIGHEST]


def highest_number(seen: dict[Cell, SeenCell], letters: int) -> int:
    """The highest that may stand just once. `letters` is the size of the alphabet, or 0 if that is not known."""
    highest = max(_USUAL_HIGHEST, letters)
    above = [cell.number for cell in seen.values() if cell.is_clear and cell.number and cell.number > highest]
    if len(above) < _NO_SLIPS:
        return highest
    # The setter's numbers go higher, and the next one up may be there too.
    return min(max(above), HIGHEST_USUAL) + 1


def with_high_numbers_in_doubt(seen: dict[Cell, SeenCell], highest: int) -> dict[Cell, SeenCell]:
    """However clear it looks, a lone number that is too high is likely one digit and the stroke of a pen."""
    uses = Counter(cell.number for cell in seen.values())
    # While the alphabet has room for every number, the setter may just have numbered it with gaps.
    of_digit = _ONE_OF_ITS_DIGITS if len(uses.keys() - {None}) > highest else _WITH_ROOM
    doubted = dict(seen)
    for place, cell in seen.items():
        # A PDF's text is certain.
        if cell.number and cell.number > highest and uses[cell.number] == 1 and cell.chance < 1:
            chances = {number: chance * _AS_IT_LOOKS for number, chance in cell.numbers}
            chances |= {int(digit): of_digit for digit in str(cell.number)}
            numbers = tuple(sorted(chances.items(), key=lambda each: -each[1]))
            doubted[place] = replace(cell, numbers=numbers, is_clear=False)
    return doubted


def weighed_by_writing(seen: dict[Cell, SeenCell]) -> dict[Cell, SeenCell]:
    """A solver gives a number's cells one letter, or none. So a spoilt number is likely that of the cells like it."""
    letters = {place: _letter_of(cell) for place, cell in seen.items()}
    usual = Counter(letters.values())
    pairs: dict[tuple[int, str], float] = defaultdict(float)
    cells: dict[int, float] = defaultdict(float)
    for place, cell in seen.items():
        for number, chance in cell.numbers:
            pairs[number, letters[place]] += chance
            cells[number] += chance

    weighed = dict(seen)
    for place, cell in seen.items():
        if cell.numbers and cell.written and not cell.is_clear:
            letter, weights = letters[place], {}
            for number, chance in cell.numbers:
                # The share of that number's other cells which have this letter.
                alike = pairs[number, letter] - chance + _UNSEEN * usual[letter] / len(seen)
                weights[number] = chance * alike / (cells[number] - chance + _UNSEEN)
            ranked = sorted(weights.items(), key=lambda each: -each[1])
            weighed[place] = replace(cell, numbers=tuple((n, weight / sum(weights.values())) for n, weight in ranked))
    return weighed


def _letter_of(cell: SeenCell) -> str:
    return cell.written[0][0] if cell.written else cell.letters


def plausible_chances(seen: dict[Cell, SeenCell], highest: int) -> dict[Cell, Chances]:
    """For each unclear cell, the numbers that it may have and that a codeword like this one could."""
    sure = Counter(cell.number for cell in seen.values() if cell.number and cell.is_sure)
    plausible = set(range(1, highest + 1))
    plausible.update(cell.numbers[0][0] for cell in seen.values() if cell.is_clear and cell.numbers)
    commonest_first = [number for number, _ in sure.most_common() if number in plausible]
    unseen = [number for number in range(1, _USUAL_HIGHEST + 1) if number not in sure]
    any_number = commonest_first + unseen
    return {place: _chances(cell, plausible, any_number) for place, cell in seen.items() if not cell.is_clear}


def _chances(cell: SeenCell, plausible: set[int], any_number: list[int]) -> Chances:
    weights = {
        number: chance if number in plausible else chance * _IMPLAUSIBLE
        for number, chance in cell.numbers
        if number in plausible or 0 < number <= HIGHEST_USUAL
    }
    total = sum(weights.values())
    if total < _LEAST_SHARE:
        return [(number, 1 / len(any_number)) for number in any_number]
    chances = sorted(((number, weight / total) for number, weight in weights.items()), key=lambda each: -each[1])
    best, best_chance = chances[0]
    if best_chance < SURE:
        # Ink that is this hard to read may be any number at all.
        least = _LEAST_SHARE * best_chance
        every = dict.fromkeys(any_number, least)
        every.update((number, max(chance, least)) for number, chance in chances)
        chances = sorted(every.items(), key=lambda each: -each[1])
    elif best < 10:
        # The rest of its number may be lost under a line or a pen.
        wholes = [number for number in any_number if number >= 10 and str(best) in str(number)]
        chances = list((dict(chances) | dict.fromkeys(wholes, _HALF_LOST)).items())
    return [(number, chance) for number, chance in chances if chance >= _LEAST_SHARE * best_chance]
