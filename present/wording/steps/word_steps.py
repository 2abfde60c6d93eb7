"""A step through a codeword in words: where to look and why, and the reasoning."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from solekey.formats.phrases import listed
from solekey.model.codeword import Codeword
from solekey.model.letters import capitals
from solekey.model.steps import Step
from solekey.model.word_reasons import Choice, FirstLetter, WordReason
from solekey.present.wording.entries import entry_name


def worded_step(puzzle: Codeword, step: Step) -> Step:
    """Its cells and symbols are those that the nudge speaks of."""
    reason: WordReason = step.reason
    first = reason.first_letter
    because = f"{_cells(puzzle, reason.choice)} is {capitals(step.word)} ({_grounds(puzzle, reason)})"
    if first:
        because = f"{_first_letter(puzzle, first)}; then {because}"
    step = replace(step, where=entry_name(reason.choice.entry), because=because)
    if first and not first.shared_by:
        cells = puzzle.cells_of(first.number)
        nudge = f"{first.number} is the commonest number still open, in {len(cells)} cells. Try the commonest letters."
        return replace(step, start="the commonest number", nudge=nudge, cells=cells, symbols=(first.number,))
    choice = first.shared_by if first and first.shared_by else reason.choice
    looked_at = [choice, reason.crossing] if reason.crossing and not first else [choice]
    nudge = f"Look at {_shown(puzzle, choice)}. {_repeats(puzzle, choice)}{_why_there(puzzle, reason)}"
    cells = tuple(dict.fromkeys(cell for each in looked_at for cell in each.entry.cells))
    numbers = tuple(dict.fromkeys(_open_numbers(puzzle, choice)))
    return replace(step, start=entry_name(choice.entry), nudge=nudge, cells=cells, symbols=numbers)


def _open_numbers(puzzle: Codeword, choice: Choice) -> list[str]:
    return [puzzle.symbols[slot] for slot, letter in zip(choice.entry.slots, choice.pattern) if letter == "?"]


def _cells(puzzle: Codeword, choice: Choice) -> str:
    """The entry as its solver sees it: `E 4 4 7`."""
    pairs = zip(choice.entry.slots, choice.pattern)
    return " ".join(puzzle.symbols[slot] if letter == "?" else capitals(letter) for slot, letter in pairs)


def _shown(puzzle: Codeword, choice: Choice) -> str:
    return f"{entry_name(choice.entry)} ({_cells(puzzle, choice)})"


def _repeats(puzzle: Codeword, choice: Choice) -> str:
    numbers = _open_numbers(puzzle, choice)
    for slot, next_slot in pairwise(choice.entry.slots):
        if slot == next_slot and puzzle.symbols[slot] in numbers:
            return f"{puzzle.symbols[slot]} is doubled, as few letters are. "
    number, times = Counter(numbers).most_common(1)[0]
    return f"{number} comes {'twice' if times == 2 else f'{times} times'}. " if times > 1 else ""


def _sort(choice: Choice) -> str:
    return "familiar " if choice.weighed < choice.fitting else ""


def _words(choice: Choice) -> str:
    return f"{choice.weighed:,} {_sort(choice)}words"


def _why_there(puzzle: Codeword, reason: WordReason) -> str:
    choice, first = reason.choice, reason.first_letter
    if first and first.shared_by:
        return f"Only {_words(first.shared_by)} fit, and they have the same letter for {first.number}."
    if reason.crossing:
        meeting = "shares numbers with it" if puzzle.is_list else "crosses it"
        return f"Only {_words(choice)} fit, and one suits {_shown(puzzle, reason.crossing)}, which {meeting}."
    if reason.grounds == "alone":
        return f"Only one {_sort(choice)}word fits."
    if reason.grounds == "trial":
        return f"This is the easiest entry to try words in: {_words(choice)} fit."
    return "The dictionary is no help here: it may be a name, a phrase or initials."


def _examples(choice: Choice) -> str:
    return listed(map(capitals, choice.examples)) if choice.examples else _words(choice)


def _first_letter(puzzle: Codeword, first: FirstLetter) -> str:
    found = f"{first.number}={capitals(first.letter)}"
    if first.shared_by is None:
        return f"try {found}, a common letter for the commonest number"
    choice = first.shared_by
    return f"{_examples(choice)} fit {_shown(puzzle, choice)}, and each has {found}"


def _grounds(puzzle: Codeword, reason: WordReason) -> str:
    choice = reason.choice
    if reason.crossing:
        return f"{_examples(choice)} fit, and only this suits {_shown(puzzle, reason.crossing)}"
    if reason.grounds == "alone":
        return f"the only {_sort(choice)}word that fits"
    if reason.grounds == "trial":
        return f"one of {_words(choice)} that fit, found by trying them"
    return "too short to have to be a word" if reason.grounds == "short" else "not in the dictionary"
