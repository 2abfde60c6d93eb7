"""Headings and rules put together, and what is said of the sheets to the one who prints them."""

from collections.abc import Collection

from solekey.formats.draft import Draft
from solekey.formats.phrases import listed, listed_briefly
from solekey.present.sheets.paper import Paper
from solekey.present.sheets.printed import Printed
from solekey.present.statement import Assumption, assuming
from solekey.present.view import View

NOT_GRADED = "It is printed without a grade. {}"
NO_STEPS = "Time ran out before the steps were found."
# For a setter who is about to hand the puzzle out.
DOUBTS = {
    "multiple": "It has more than one solution.",
    "probable": "It has no solution in the dictionary, only a best fit.",
    "none": "It has no solution.",
    "undecided": "Time ran out before it was checked and graded.",
}
_MOST_NAMED = 10


def name_of(printed: Printed) -> str:
    kind = printed.phrases.codeword if printed.view.panels[0].is_grid else printed.phrases.cryptarithm
    return f"{printed.number}. {printed.view.title or kind}"


def rules(view: View) -> str:
    return " ".join(rule[:1].upper() + rule[1:] + "." for rule in view.rules)


def assumed(assumptions: list[Assumption]) -> list[str]:
    """For a setter whose puzzle may have one solution only because of what they said about its words."""
    about_words = [each for each in assumptions if each.option in ("confirm", "reject", "words", "add_words")]
    if not about_words:
        return []
    is_printed = all(each.option == "reject" for each in about_words)
    where = "That is printed with it." if is_printed else "Confirmed words and lists are printed only with the answers."
    return [f"{assuming(about_words)} {where}"]


def about_puzzle(number: int, draft: Draft, note: str) -> str:
    return f"Puzzle {number} ({draft.name}): {note}" if draft.source else f"Puzzle {number}: {note}"


def cramped(numbers: list[int], millimetres: float, paper: Paper) -> str:
    which = listed_briefly(list(map(str, numbers)), _MOST_NAMED)
    subject = f"Puzzles {which} fit" if len(numbers) > 1 else f"Puzzle {which} fits"
    trouble = "small for large print" if paper.is_large_print else "hard to write in"
    return f"{subject} the page only with cells of {millimetres:.1f} mm, which are {trouble}."


def no_room(paper: Paper, what: str = "the puzzles", cause: str = "too little is left within the margins") -> str:
    how, remedy = (" in large print", ", or ordinary print") if paper.is_large_print else ("", "")
    return f"{paper.name} paper cannot hold {what}{how}: {cause}. Choose larger paper{remedy}"


def stood_in(number: int, stand_ins: dict[str, str]) -> str:
    pairs = listed(f"{letter} for {symbol}" for symbol, letter in stand_ins.items())
    return f"Puzzle {number} is printed with {pairs}, which the font lacks."


def not_in_font(characters: Collection[str]) -> str:
    named = [f"{character} (U+{ord(character):04X})" for character in sorted(characters)]
    return f"The font lacks {listed_briefly(named, _MOST_NAMED)}. A box is printed for each."
