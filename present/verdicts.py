"""What a verdict means and what its search cost, in words that the terminal and the page share."""

from typing import Literal, TypeAlias

from solekey.formats.phrases import safe
from solekey.model.solver_names import SOLVERS
from solekey.present.result import WordedOutcome
from solekey.present.statement import assuming

Topic: TypeAlias = Literal["count", "check", "audit", "hint", "grade", "verdict"]

SOLVED = ("unique", "multiple", "probable")
NO_HINT = "Nothing more is forced by what is given."
# Past this many, a key's faults mostly repeat that its wrong letters spoil words.
MOST_FAULTS = 5
_CAVEATS = {"multiple": "The puzzle has more than one solution.", "probable": "This is from a best fit, not a proof."}
_GRADES = ("easy", "fairly easy", "medium", "hard", "very hard")


def topic_of(result: WordedOutcome) -> Topic:
    """What a result tells first: what its command was asked for, if that was found, and otherwise its verdict."""
    if result.command == "count" and result.count is not None:
        return "count"
    if result.command == "verify" and result.verdict != "error":
        return "check"
    if result.command == "audit" and result.passed is not None:
        return "audit"
    if result.command == "hint" and result.verdict in SOLVED:
        return "hint"
    return "grade" if result.grade else "verdict"


def assumed(result: WordedOutcome) -> list[str]:
    """What the result rests on. Help for someone who is still solving gives no word away, and needs no starters."""
    assumptions = result.assumptions
    is_help = result.command in ("hint", "verify", "grade")
    if is_help:
        assumptions = [assumption for assumption in assumptions if assumption.option != "given"]
    return [safe(assuming(assumptions, discreet=is_help))] if assumptions else []


def caveats(result: WordedOutcome) -> list[str]:
    """For a hint or a grade, which would otherwise seem to be about the only solution."""
    return [_CAVEATS[result.verdict]] if result.verdict in _CAVEATS else []


def answer_line(asked: str, values: list[str]) -> str:
    return f"{asked} = {values[0]}" if len(values) == 1 else f"{asked} is left open: {', '.join(values)}"


def grade_in_words(grade: int) -> str:
    return f"grade {grade} of 5, {_GRADES[grade - 1]}"


def _engine(result: WordedOutcome) -> str:
    return SOLVERS[result.solver] if result.solver else "the sieve"


def meaning(result: WordedOutcome) -> str:
    in_words = result.puzzle is not None and result.puzzle.uses_dictionary
    if result.verdict == "unique" and not result.reason:
        words = "the word list" if "words" in result.rules else "the dictionary"
        found = f"one solution in {words}" if in_words else "one solution"
        if result.command == "prove":
            return f"{found}, and {_engine(result)} refuted every other."
        return f"{found}, and the search was complete."
    if result.verdict == "multiple":
        found = f"{result.count:,} solutions" if result.count else "more than one solution"
        is_ranked = in_words and result.command == "solve" and len(result.solutions) > 1
        return f"{found}; the likeliest is shown first." if is_ranked else f"{found}."
    if result.verdict == "probable":
        return "the best fit, which is not a proof."
    if result.verdict == "none" and result.command == "prove":
        refuted = f"{_engine(result)} refuted every key."
        # A reason may end in options to copy, with no full stop.
        sentences = [result.reason, refuted] if result.reason.endswith(".") else [refuted, result.reason]
        return " ".join(sentences).strip()
    return result.reason


def cost(result: WordedOutcome) -> list[str]:
    """Empty unless statistics were asked for."""
    if not result.stats:
        return []
    counts = dict(result.stats)
    stages = [f"{stage} {seconds:.3f}" for stage, seconds in counts.pop("seconds").items()]
    sizes = [f"{count:,} {quantity.replace('_', ' ')}" for quantity, count in counts.items()]
    return [f"Seconds: {', '.join(stages)}", f"Search by {_engine(result)}: {', '.join(sizes)}"]
