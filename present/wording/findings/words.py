"""Sentences about codewords."""

from collections.abc import Iterable
from typing import Any

from solekey.formats.options import Advice
from solekey.formats.phrases import cell_name, listed
from solekey.model.assertions import Assertion, Word
from solekey.model.codeword import Codeword
from solekey.model.findings import words
from solekey.model.findings.common import Finding
from solekey.model.letters import capitals
from solekey.model.steps import Step
from solekey.present.wording.entries import entry_name
from solekey.present.wording.findings.common import Wording

# More letters than this for one number tell a reader nothing.
_MOST_LETTERS = 5

SMT_LEGEND = "The Boolean n5=u says that 5 is U. The others choose words, or switch assertions on."


def _in_capitals(texts: Iterable[str]) -> str:
    return listed(map(capitals, texts))


class CodewordWording(Wording):
    def __init__(self, advice: Advice, puzzle: Codeword) -> None:
        super().__init__(advice, puzzle)
        self._codeword = puzzle

    def describe(self, assertion: Assertion) -> str:
        if not isinstance(assertion, Word):
            return super().describe(assertion)
        word = f"{'confirmed' if assertion.confirmed else 'rejected'} {capitals(assertion.text)}"
        if assertion.entry is None:
            return word
        return f"{word} ({entry_name(self._codeword.entries[assertion.entry])})"

    def worded_step(self, step: Step) -> Step:
        # Most results have no steps, and so need not load their wording.
        from solekey.present.wording.steps.word_steps import worded_step

        return worded_step(self._codeword, step)

    def change(self, finding: Finding) -> dict[str, Any] | None:
        match finding:
            case words.HowToProve() if finding.entries:
                return {"confirm": [f"{word}@{entry.place}" for word, entry in zip(finding.words, finding.entries)]}
            case words.HowToProve() | words.NeedsUnknownWords() if finding.words:
                return {"allow": list(finding.words)}
            case words.DoubtedGiven() | words.GivenTypo() if finding.better:
                return {"given": {finding.better.symbol: finding.better.value}}
            case words.Typo() if finding.number:
                return {"number": finding.number}
        return None

    def sentence(self, finding: Finding) -> str:
        found = self._why_none(finding) or self._doubt(finding) or self._fault(finding) or self._for_setters(finding)
        return found or super().sentence(finding)

    def _why_none(self, finding: Finding) -> str | None:
        match finding:
            case words.TooManyNumbers():
                numbers = len(self._codeword.symbols)
                return f"There are {numbers} numbers, and the words have only {finding.letters} letters."
            case words.WordDoesNotFit():
                return f"The {self.describe(finding.word)} does not fit: its length or its repeated letters are wrong."
            case words.NeedsUnknownWords(words=()):
                return "The likeliest key needs a word that the dictionary lacks."
            case words.NeedsUnknownWords():
                advice = self.options(self.change(finding) or {})
                return f"The likeliest key needs what the dictionary lacks: {_in_capitals(finding.words)}. Try {advice}"
            case words.DictionaryConflict():
                together = " together" if len(finding.assertions) > 1 else ""
                return f"The dictionary has no key with {self.describe_all(finding.assertions)}{together}."
            case words.NoCredibleKey():
                return self._no_credible_key(finding)
        return None

    def _no_credible_key(self, finding: words.NoCredibleKey) -> str:
        needed = "one word" if finding.fewest_unknown == 1 else f"{finding.fewest_unknown} words"
        reason = (
            f"Every key needs at least {needed} that the dictionary lacks, "
            "and the likeliest that was found does not read as the language."
        )
        if finding.stuck:
            reason += f" No word has the repeated letters of {entry_name(finding.stuck)}."
        if self.advice == "page":
            return f"{reason} Check the numbers and the language."
        return (
            f"{reason} Check the numbers, name the language with {self.option('lang')}, "
            f"or add words with {self.option('add_words')}."
        )

    def _doubt(self, finding: Finding) -> str | None:
        match finding:
            case words.TypedOver():
                pairs = listed(f"{number}={letter}" for number, letter in zip(finding.symbols, finding.letters))
                whence = "those that the words suggest" if finding.by_words else "stand-ins"
                return f"Letters in place of numbers are read as givens, whose numbers are {whence}: {pairs}."
            case words.GuessedWords():
                return f"Not in the dictionary, and so in lower case: {', '.join(map(capitals, finding.words))}"
            case words.OpenLetter():
                letters = list(capitals(finding.letters[:_MOST_LETTERS]))
                if len(finding.letters) > _MOST_LETTERS:
                    letters.append("others")
                return f"Open, and marked ?: {finding.symbols[0]} may be {' or '.join(letters)}"
            case words.Rival():
                changes = ", ".join(f"{capitals(new)} for {capitals(old)}" for old, new in finding.changes)
                return f"Nearly as likely, if {capitals(finding.word)} is a word: {changes}"
            case words.Typo():
                return self._typo(finding)
            case words.LikelySlip(symbols=[number]):
                return f"Check the given for {number} against the page: it may be mistyped."
            case words.LikelySlip():
                (cell,) = finding.cells
                place = cell_name(cell, self._codeword.is_list)
                return f"Check the {self._codeword.number_at(cell)} at {place} against the page: it may be mistyped."
            case words.MissingRow():
                place = f"after row {finding.rows_above}" if finding.rows_above else "at the top"
                return f"A row seems to be missing {place}: {finding.mended} entries down break there."
            case words.GivenTypo():
                change = f"{self.describe(finding.better)} instead of {self.describe(finding.given)}"
                return f"The given {change} would make {_in_capitals(finding.made)}."
            case words.DoubtedGiven() if finding.better:
                given, better = self.describe(finding.given), self.describe(finding.better)
                return f"The given {given} is in doubt: this grid has {better}."
            case words.DoubtedGiven():
                return f"The given for {finding.given.symbol} looks wrong, and is left out of account."
            case words.WeakEvidence():
                return (
                    f"With under {finding.entries} entries a good fit is weak evidence: random numbers often have one."
                )
            case words.HowToProve():
                return self._how_to_prove(finding)
        return None

    def _typo(self, typo: words.Typo) -> str:
        (cell,) = typo.cells
        place = cell_name(cell, self._codeword.is_list).capitalize()
        new = typo.number or f"a new number for {capitals(typo.letter)}"
        catch = "".join(f", though not {capitals(word)}" for word in typo.unmended)
        return (
            f"{place}: {new} instead of {self._codeword.number_at(cell)} would make {_in_capitals(typo.made)}{catch}."
        )

    def _how_to_prove(self, finding: words.HowToProve) -> str:
        subject = "this word is" if len(finding.words) == 1 else "these words are"
        aim = "prove it the only solution" if finding.is_only_solution else "make it one of the solutions"
        if finding.doubts_a_given:
            aim = f"mend the given and {aim}"
        elif finding.has_typo:
            aim = f"mend the typo and {aim}"
        return f"If {subject} right, {aim} with: {self.options(self.change(finding) or {})}"

    def _fault(self, finding: Finding) -> str | None:
        match finding:
            case words.UnknownWord():
                return f"{capitals(finding.word)} ({entry_name(finding.entry)}) is not in the dictionary."
            case words.BrokenWord():
                state = "missing from" if finding.word.confirmed else "in"
                return f"The {self.describe(finding.word)} is {state} the grid."
        return None

    def _for_setters(self, finding: Finding) -> str | None:
        match finding:
            case words.UnlistedWords():
                return f"Not in the dictionary: {_in_capitals(finding.words)}."
            case words.UnusedLetters():
                return f"Letters never used: {' '.join(capitals(finding.letters))}."
            case words.GivenAway():
                return f"The starters give away {_in_capitals(finding.words)}."
            case words.ListsNotSaved():
                return "The file cannot name word lists, so give them again when it is solved."
        return None
