"""The starters that were seen in a picture, settled into givens by the alphabet and the words."""

from collections import Counter
from typing import NamedTuple

from solekey.formats.grids.transcript import marks_of
from solekey.formats.settings import Settings
from solekey.formats.text import lower_case
from solekey.model.findings.common import Finding
from solekey.model.findings.pictures import ManyStarters, OverruledStarter, UnsureStarter, UnusedStarter
from solekey.model.sighting import MOST_STARTERS, UNREAD, SeenCell
from solekey.solvers.ranking.readings import Chooser
from solekey.vocabulary.binding import stated_languages
from solekey.vocabulary.languages import alphabet_of, languages_to_try, spell


class Starters(NamedTuple):
    letters: dict[int, str]
    findings: list[Finding]
    # The numbers whose printed letter is in doubt.
    unsure: list[int]


def settled_starters(
    shown: list[tuple[int, SeenCell]],
    numbers: set[int],
    chooser: Chooser | None,
    key: dict[int, str],
    settings: Settings,
) -> Starters:
    """Of two that clash, the one that the words agree with is kept, or else the one that is shown more often.

    The user's own givens come before any, since the picture may have been misread.
    """
    stated = {mark.number: lower_case(mark.letter.strip()) for mark in marks_of(settings.given)}
    pairs, sure = _letters_shown(shown, stated, chooser, settings)
    starters = Starters({}, [], [])
    for number, letter in sorted(pairs, key=lambda pair: (key.get(pair[0]) != pair[1], -pairs[pair])):
        symbols = (str(number),)
        is_new = number not in starters.letters and letter not in starters.letters.values()
        if letter == UNREAD:
            # Another copy of it may have been read.
            if number in numbers and number not in stated and (number, key.get(number)) not in pairs:
                starters.findings.append(UnsureStarter(None, symbols=symbols))
                starters.unsure.append(number)
        elif any((number == other) != (letter == its_letter) for other, its_letter in stated.items()):
            starters.findings.append(OverruledStarter(letter, symbols=symbols))
        elif is_new and number in numbers:
            starters.letters[number] = letter
            if (number, letter) not in sure:
                starters.findings.append(UnsureStarter(letter, symbols=symbols))
                starters.unsure.append(number)
        else:
            starters.findings.append(UnusedStarter(letter, symbols=symbols))
    if len(starters.letters) > MOST_STARTERS:
        starters.findings.append(ManyStarters(len(starters.letters)))
    return starters._replace(letters=dict(sorted(starters.letters.items())))


def _letters_shown(
    shown: list[tuple[int, SeenCell]], stated: dict[int, str], chooser: Chooser | None, settings: Settings
) -> tuple[Counter[tuple[int, str]], set[tuple[int, str]]]:
    """How often each number is shown with each letter, and those pairs that are sure."""
    languages = stated_languages(settings)
    any_alphabet = bool(settings.words) and not languages
    alphabet = chooser.alphabet if chooser and any_alphabet else alphabet_of(languages or languages_to_try())

    pairs: Counter[tuple[int, str]] = Counter()
    sure = set()
    for number, cell in shown:
        options = [each for each in dict.fromkeys(cell.letters + cell.lookalikes) if each in alphabet]
        if any_alphabet and not options and cell.letters != UNREAD:
            options = [cell.letters[0]]
        # A stated letter settles which of its look-alikes was printed.
        stated_letter = spell(stated.get(number, ""), languages)
        if stated_letter in options:
            letter, is_sure = stated[number], True
        else:
            letter, is_sure = _letter(number, cell, options, chooser)
            if cell.may_be_written:
                is_sure = False
                letter = letter if chooser is None or chooser.fits(number, letter) else UNREAD
        pairs[number, letter] += 1
        if is_sure:
            sure.add((number, letter))
    return pairs, sure


def _letter(number: int, cell: SeenCell, options: list[str], chooser: Chooser | None) -> tuple[str, bool]:
    """The likest option that makes words, and whether it is sure: the likest of all, and the only one that does."""
    if len(options) == 1 and cell.letters != UNREAD:
        return options[0], True
    fitting = [letter for letter in options if chooser and chooser.fits(number, letter)]
    if cell.letters == UNREAD or not options:
        return (fitting[0] if fitting else UNREAD), False
    return (fitting or options)[0], fitting == options[:1] or chooser is None
