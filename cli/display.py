"""Results as text for people."""

import re
from collections.abc import Iterator, Sequence

from solekey import Codeword, Cryptarithm, Result, Solution, Step, capitals, set_out

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_COLOURS = {"unique": "green", "multiple": "yellow", "probable": "cyan", "none": "red", "undecided": "magenta"}
_ENGINES = {"sieve": "the sieve", "z3": "Z3", "sat": "CaDiCaL"}
_PAGE = 100


def safe(text: str) -> str:
    """With nothing in it that a terminal would obey."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(wcswidth(text), 0)


def _pairs(key: dict[str, object]) -> list[str]:
    return [f"{capitals(symbol)}={capitals(str(value))}" for symbol, value in key.items()]


def _wrapped(items: Sequence[str], per_line: int = 13) -> list[str]:
    return ["  " + " ".join(items[i : i + per_line]) for i in range(0, len(items), per_line)]


def label(result: Result) -> str:
    return "not proved" if result.verdict == "unique" and result.passed is False else result.verdict


def one_line(solution: Solution) -> str:
    if isinstance(solution.puzzle, Codeword):
        return " ".join(solution.words)
    if not solution.puzzle.drawn:
        return solution.text.replace("\n", " ")
    return " | ".join(row.strip() for row in solution.text.split("\n") if any(map(str.isalnum, row)))


def step_text(step: Step) -> str:
    finds = " ".join(_pairs(step.finds))
    if not step.word:
        return f"{finds}, forced by {step.where}"
    choice = "the only word that fits" if step.candidates == 1 else f"one of {step.candidates:,} words that fit"
    choice = choice if step.candidates else "not in the dictionary"
    return f"{step.where}: {step.pattern} is {capitals(step.word)} ({choice}), giving {finds}"


class Display:
    def __init__(self, command: str, colour: bool, named: bool, unicode: bool) -> None:
        """`named` is for a run over several puzzles, where each is named and a cryptarithm takes one line."""
        self._command, self._colour, self._named, self._block = command, colour, named, "■" if unicode else "#"

    def _paint(self, text: str, colour: str | None = None) -> str:
        if not self._colour:
            return text
        from termcolor import colored

        return colored(text, colour, attrs=["bold"], force_color=True)

    def _label(self, result: Result) -> str:
        return self._paint(label(result), _COLOURS.get(label(result), "red"))

    def verdict(self, result: Result) -> str:
        meaning = result.reason
        if result.verdict == "unique" and not meaning:
            words = " in the dictionary" * isinstance(result.puzzle, Codeword)
            by = (
                f"{_ENGINES[result.engine or 'sieve']} refuted every other"
                if self._command == "prove"
                else "the search was complete"
            )
            meaning = f"one solution{words}, and {by}."
        elif result.verdict == "multiple":
            ranked = isinstance(result.puzzle, Codeword) and self._command == "solve" and len(result.solutions) > 1
            meaning = f"{result.count:,} solutions" if result.count else "more than one solution"
            meaning += "; the likeliest is shown first." if ranked else "."
        elif result.verdict == "probable":
            meaning = "the best fit, which is not a proof."
        language = f" [{result.lang}]" if result.lang else ""
        return f"{self._label(result)}{language}: {safe(meaning)}"

    def asides(self, result: Result, language: bool = True) -> list[str]:
        """What was made of the file, for output that has no other place for it."""
        name = f"{result.name}: " if self._named else ""
        lines = [f"Title: {result.puzzle.title}"] if result.puzzle and result.puzzle.title else []
        if language and result.lang not in (None, "en"):
            lines.append(f"Language: {result.lang}")
        return [safe(name + line) for line in [*lines, *result.notes]]

    def _remarks(self, result: Result) -> Iterator[str]:
        for text, values in result.answers.items():
            if values:
                yield f"{text} = {values[0]}" if len(values) == 1 else f"{text} is left open: {', '.join(values)}"
        if result.solutions and (unknown := result.solutions[0].unknown_words):
            yield f"Not in the dictionary, and in lower case above: {', '.join(map(capitals, unknown))}"
        for number, letters in result.open_letters.items():
            options = " or ".join([*capitals(letters[:5]), *["others"] * (len(letters) > 5)])
            yield f"Open, and marked ?: {number} may be {options}"
        for rival in result.rivals:
            changes = ", ".join(f"{b} for {a}" for _, (a, b) in _differences([result.solutions[0], rival]))
            yield f"Nearly as likely, if {capitals(rival.unknown_words[0])} is a word: {changes}"
        yield from (f"Possible typo: {typo}" for typo in result.typos)
        yield from result.faults
        yield from result.notes

    def _sums(self, puzzle: Cryptarithm, solutions: Sequence[Solution]) -> Iterator[str]:
        lines = set_out(puzzle)
        panels = [[puzzle.shown(line) for line in lines]]
        panels += [[capitals(puzzle.filled(s.spelling, line or " ")) for line in lines] for s in solutions[:2]]
        panels = [panels[0]] + [[_signs_as(a, b) for a, b in zip(lines, panel)] for panel in panels[1:]]
        widths = [max(map(_width, panel)) for panel in panels]
        if sum(widths) + 6 * len(widths) > _PAGE:
            yield from (line for panel in panels for line in [*(f"  {row}" for row in panel), ""])
        else:
            for rows in zip(*panels):
                yield (
                    "  " + "      ".join(row + " " * (width - _width(row)) for row, width in zip(rows, widths)).rstrip()
                )
            yield ""
        keys = [solution.key for solution in solutions[:2]]
        for key in keys if puzzle.letters else ():
            yield from _wrapped(_pairs(key), 18)
        if len(keys) > 1:
            first, second = (solution.spelling for solution in solutions[:2])
            differing = [puzzle.name_of(s) for s, a, b in zip(puzzle.symbols, first, second) if a != b]
            yield f"  They differ in {' '.join(map(capitals, differing))}."
        yield from (f"  {one_line(solution)}" for solution in solutions[2:])

    def _grid(self, puzzle: Codeword, result: Result) -> Iterator[str]:
        best = result.solutions[0]
        letters = dict(zip(map(int, puzzle.symbols), best.spelling))
        guessed = {cell for e in puzzle.entries if e.word(best.spelling) in best.unknown_words for cell in e.cells}
        givens = dict(best.puzzle.givens)
        for i, row in enumerate(puzzle.grid.tolist(), 1):
            cells = []
            for j, number in enumerate(row, 1):
                after = "?" if str(number) in result.open_letters else "|" if (i, j, "a") in puzzle.bars else " "
                if not number:
                    cells.append((" " if puzzle.is_list else self._block) + after)
                elif (i, j) in guessed:
                    cells.append(self._paint(letters[number], "cyan") + after)
                else:
                    letter = capitals(letters[number])
                    cells.append((self._paint(letter) if str(number) in givens else letter) + after)
            yield "  " + "".join(cells).rstrip()
        yield ""
        yield from _wrapped([f"{pair:>4}" for pair in _pairs(best.key)])
        if len(result.solutions) > 1:
            yield "\n  What decides between them:"
            rows = _differences(result.solutions)
            place = max((len(where) for where, _ in rows), default=0)
            wide = max((len(words[0]) for _, words in rows), default=0)
            yield from (
                f"  {where:{place}}  {' / '.join(w.ljust(wide) for w in words)}".rstrip() for where, words in rows
            )

    def text(self, result: Result) -> str:
        puzzle, remarks = result.puzzle, [safe(remark) for remark in self._remarks(result)]
        name = f"{safe(result.name)}: " * self._named
        if self._command == "count" and result.count is not None:
            return f"{name}{result.count}"
        if self._command in ("verify", "hint"):
            remarks = list(dict.fromkeys([*remarks, *self.asides(result)]))
        if self._command == "verify":
            outcome = {True: ("right", "green"), False: ("wrong", "red"), None: ("undecided", "magenta")}[result.passed]
            return "\n".join([f"{self._paint(*outcome)}: {safe(result.reason)}".rstrip(": "), *remarks])
        if self._command == "hint" and result.verdict not in ("none", "undecided"):
            hints = [step_text(step) for step in result.steps] or ["Nothing more is forced by what is given."]
            caveat = {
                "multiple": ["The puzzle has more than one solution."],
                "probable": ["This is from a best fit, not a proof."],
            }
            return "\n".join([*hints, *caveat.get(result.verdict, []), *remarks])
        steps = [f"{i:3}. {step_text(step)}" for i, step in enumerate(result.steps, 1)]
        if self._named and isinstance(puzzle, Cryptarithm) and not puzzle.drawn:
            told = "  or  ".join(map(one_line, result.solutions)) + f" {safe(result.reason)}"
            return "\n".join([f"{name}{self._label(result)}: {told.strip()}", *steps, *remarks])
        lines = [self._paint(safe(name + puzzle.title).rstrip(": ")), ""] if puzzle and (name or puzzle.title) else []
        if isinstance(puzzle, Cryptarithm) and result.solutions:
            lines += [*self._sums(puzzle, result.solutions), ""]
        elif isinstance(puzzle, Codeword) and result.solutions:
            lines += [*self._grid(puzzle, result), ""]
        lines += [*steps, *[""] * bool(steps), self.verdict(result), *remarks, *[""] * self._named]
        return re.sub("\n\n\n+", "\n\n", "\n".join(lines))


def _signs_as(template: str, filled: str) -> str:
    """Digits above 9 in capitals, but not a times sign or the name of a condition."""
    return "".join(mark.lower() if "A" <= mark <= "Z" else shown for mark, shown in zip(template, filled))


def _differences(solutions: Sequence[Solution]) -> list[tuple[str, tuple[str, ...]]]:
    """The entries on which codeword solutions disagree."""
    puzzle = solutions[0].puzzle
    assert isinstance(puzzle, Codeword)
    rows = zip(puzzle.entries, zip(*(solution.words for solution in solutions)))
    return [(entry.where, tuple(map(capitals, words))) for entry, words in rows if len(set(words)) > 1]
