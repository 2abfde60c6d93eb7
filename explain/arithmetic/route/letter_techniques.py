"""What follows from the rule that different letters have different digits."""

from collections.abc import Sequence

from solekey.explain.arithmetic.route.inference import Inference
from solekey.model.deductions import Domains, LeftOver, OnlyPlace, Reserved

# A person notices no larger group of letters that share as many digits.
_LARGEST_GROUP = 3


def left_over(symbol: str, domains: Domains) -> list[Inference]:
    return [Inference(LeftOver(), {symbol: domains[symbol]})] if len(domains[symbol]) <= 1 else []


def only_place(letters: Sequence[str], digit: int, domains: Domains) -> list[Inference]:
    """For a puzzle that uses every digit."""
    places = [letter for letter in letters if digit in domains[letter]]
    if len(places) > 1 or (places and len(domains[places[0]]) == 1):
        return []
    return [Inference(OnlyPlace(digit), dict.fromkeys(places, (digit,)))]


def reserved(letters: Sequence[str], domains: Domains) -> list[Inference]:
    """Two letters that can only be 4 or 5 leave neither digit to any other."""
    undecided = [letter for letter in letters if len(domains[letter]) > 1]
    few = [letter for letter in undecided if len(domains[letter]) <= _LARGEST_GROUP]
    for digits in sorted({domains[letter] for letter in few}, key=lambda digits: (len(digits), digits)):
        group = tuple(letter for letter in few if set(domains[letter]) <= set(digits))
        if len(group) > len(digits):
            return [Inference(Reserved(group, digits), {})]
        if len(group) < len(digits):
            continue
        found = []
        for letter in undecided:
            kept = tuple(value for value in domains[letter] if value not in digits)
            if letter not in group and kept != domains[letter]:
                found.append(Inference(Reserved(group, digits), {letter: kept}))
        if found:
            return found
    return []
