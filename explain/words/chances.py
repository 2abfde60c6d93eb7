"""The numbers that a cell of a picture may have, by its pixels and by what codewords are like. No words are used."""

from collections import Counter

from solekey.model.findings.common import Cell
from solekey.model.sighting import HIGHEST_USUAL, SeenCell
from solekey.solvers.ranking.readings import Chances

# Most alphabets have at least this many letters, so any number up to it may stand in a grid just once.
_USUAL_HIGHEST = 26
# The chance from which a number is sure.
_SURE = 0.9
# How much less likely a number is that would be the grid's highest by more than one.
_IMPLAUSIBLE = 0.03
# The chance of each number that an unclear digit may be half of.
_HALF_LOST = 0.005
# However good its word, a number is not considered if the pixels make it this much less likely than another.
_LEAST_SHARE = 0.001
# Digits that a little blur turns into each other, even for a recogniser that is sure.
_ALIKE = ("68", "38", "56", "89", "08", "17")


def is_sure_by_pixels(cell: SeenCell) -> bool:
    return cell.chance >= _SURE


def lookalikes(cell: SeenCell) -> list[int]:
    """The numbers that differ from its own by one similar digit. A PDF's text is certain, and has none."""
    if cell.chance in (0, 1):
        return []
    tens, unit = str(cell.number)[:-1], str(cell.number)[-1]
    others = [int(tens + pair.replace(unit, "")) for pair in _ALIKE if unit in pair]
    return [number for number in others if 0 < number <= _USUAL_HIGHEST]


def plausible_chances(seen: dict[Cell, SeenCell]) -> dict[Cell, Chances]:
    """For each unclear cell, the numbers that it may have and that a codeword like this one could."""
    sure = Counter(cell.number for cell in seen.values() if cell.number and is_sure_by_pixels(cell))
    repeated = [number for number, uses in sure.items() if uses > 1 and number <= HIGHEST_USUAL]
    highest = max([_USUAL_HIGHEST, *repeated])
    # The next number up may be there too, just once.
    plausible = set(range(1, highest + 2))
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
    if best_chance < _SURE:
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
