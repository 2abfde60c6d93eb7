"""A formula as a DIMACS file, with a comment above each group of clauses."""

from collections.abc import Sequence
from textwrap import shorten

from solekey.encoders.cnf import Formula, Group, dimacs
from solekey.model.assertions import Key
from solekey.model.puzzle import Puzzle

# drat-trim refuses a very long comment, and a clue can be of any length.
_LONGEST = 200
_COMMENTS = {
    "asserted": "what is asserted: each clue, if there are several, and what is given",
    "other-key": "some symbol differs from the solution",
    "other-keys": "for each solution, some symbol differs from it",
    "pigeonhole": "a contradiction, since there are more symbols that must differ than values",
    # Cryptarithms.
    "true": "variable {} is always true",
    "symbol": "{} has exactly one digit, of those that it may have",
    "digit": "at most one letter is {}",
    "used-digit": "exactly one letter is {}",
    "clue": "{}",
    "assumed-clue": "if variable {} is true: {}",
    "definition": "{} = {}: {} to {} for {}",
    "column": "column {}: {} = {}",
    "sign": "{} is one of {}",
    "binary": "{} = {}: {} to {} are its bits, lowest first",
    "total": "{} is {}",
    "bound": "implied: {} to {} are lower bounds on {}",
    "sizes": "implied: the sum of the logarithms is at most 0",
    "bits": "the integer arithmetic, turned into bits by Z3",
    "simplified": "a contradiction, which Z3 found in simplifying",
    "one-value": "each symbol has at most one digit",
    # Codewords.
    "some-letter": "each number has a letter",
    "some-number": "each letter has a number",
    "one-to-one": "no number has two letters, and no letter has two numbers",
    "entry": "the entry with the numbers {} is one of {} words",
    "assumptions": "a variable for each given, confirmed word and rejected word",
}


def _comment_on(group: Group) -> str:
    return shorten(_COMMENTS[group.topic].format(*group.details), _LONGEST)


def dimacs_text(puzzle: Puzzle, formula: Formula, keys: Sequence[Key] = ()) -> str:
    """The last clauses rule out the keys, one each."""
    values = [str(puzzle.value_of(character)) for character in formula.alphabet]
    return "\n".join([*dimacs(formula, values, keys, _comment_on), ""])
