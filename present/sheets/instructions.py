"""A puzzle's task, rules and grade, in its own language."""

import re
from collections.abc import Sequence

from solekey.formats.digit_sets import written_set
from solekey.model.codeword import ACROSS
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.letters import capitals
from solekey.model.puzzle import Puzzle
from solekey.present.sheets.phrases import PHRASES, Phrases, RulePhrases
from solekey.present.statement import Assumption, assumptions_of
from solekey.present.view import View

_WORD_AT = re.compile(r"(.*)@r(\d+)c(\d+)(.)")


def phrases_for(languages: Sequence[str]) -> Phrases:
    return next((PHRASES[code] for code in languages if code in PHRASES), PHRASES["en"])


def grade_in(phrases: Phrases, grade: int) -> str:
    return f"{phrases.grade.format(grade)}, {phrases.grades[grade - 1]}"


def view_in(phrases: Phrases, view: View, puzzle: Puzzle) -> View:
    """With its task, and with the rules that the view states."""
    rules = [_rule(phrases.rules, each) for each in assumptions_of(puzzle) if each.text in view.rules]
    task = _sum_task(phrases, puzzle) if isinstance(puzzle, Cryptarithm) else _word_task(phrases, view, puzzle.lang)
    return view._replace(task=task, rules=rules)


def _word_task(phrases: Phrases, view: View, languages: Sequence[str]) -> str:
    sentences = [phrases.fill_rows if view.panels[0].is_list else phrases.fill_grid, phrases.numbers]
    names = [PHRASES[code].language for code in languages if code in PHRASES]
    if len(names) > 1:
        sentences.append(phrases.languages.format(", ".join(names)))
    return " ".join(sentences)


def _sum_task(phrases: Phrases, puzzle: Cryptarithm) -> str:
    letters = phrases.shared_letters if puzzle.shared_digits else phrases.letters
    task = f"{letters}."
    if puzzle.blanks:
        task = f"{letters}{phrases.and_boxes}." if puzzle.letters else phrases.boxes
    return task if puzzle.leading_zeros else f"{task} {phrases.no_zero}"


def _rule(rules: RulePhrases | None, assumption: Assumption) -> str:
    option, value, in_english = assumption
    if rules is None or option == "given":
        return in_english
    if option == "min_length" and value <= 2:
        return rules.all_words
    if option in ("confirm", "reject") and (at := _WORD_AT.fullmatch(value)):
        sentence = rules.confirm_at if option == "confirm" else rules.reject_at
        way = rules.across if at[4] == ACROSS else rules.down
        return sentence.format(word=capitals(at[1]), row=at[2], column=at[3], way=way)
    if option in ("confirm", "reject", "allow"):
        value = capitals(value)
    return str(getattr(rules, option)).format(written_set(value) if option == "digits" else value)
