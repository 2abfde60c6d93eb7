"""A row that was skipped when a grid was typed. The words across survive that, and the words down lose a letter."""

from solekey.model.assertions import Key
from solekey.model.codeword import DOWN
from solekey.model.findings.words import MissingRow
from solekey.solvers.word_problem import WordProblem

# One or two unknown words are often a letter short of a word by chance. Three at the same height are not.
_FEWEST_MENDED = 3
# Nearly any run shorter than this is a word with one letter more.
_TELLING_LENGTH = 4


def missing_row(problem: WordProblem, key: Key) -> MissingRow | None:
    puzzle, lexicon = problem.puzzle, problem.lexicon
    # For each place that a row could go, counted by the rows above it: the words that it would mend.
    mended = [0] * (len(puzzle.grid) + 1)
    for entry in puzzle.checked:
        word = entry.word(key)
        if entry.direction != DOWN or len(word) < _TELLING_LENGTH or lexicon.look_up(word).attested:
            continue
        for place in range(len(word) + 1):
            top, bottom = word[:place], word[place:]
            # The row may have had a letter there, or a block that parted two words.
            is_two_words = min(len(top), len(bottom)) >= _TELLING_LENGTH - 1 and top in lexicon and bottom in lexicon
            if is_two_words or any(top + letter + bottom in lexicon for letter in problem.alphabet):
                mended[entry.row - 1 + place] += 1
    if max(mended) < _FEWEST_MENDED:
        return None
    above = mended.index(max(mended))
    beside = [row for row in (above, above + 1) if 1 <= row <= len(puzzle.grid)]
    cells = tuple((row, column) for row in beside for column in range(1, len(puzzle.grid[0]) + 1))
    return MissingRow(above, mended[above], cells=cells, line=puzzle.lines[beside[0] - 1] if puzzle.lines else None)
