"""A codeword as one-hot CNF over number-letter pairs, with a disjunction of words for each entry.

A word implies its letters. In the other direction a letter implies one of the words that have it there, so that unit
propagation keeps every entry consistent with every number.
"""

from collections.abc import Callable, Sequence
from math import isqrt

import numpy as np

from solekey.encoders.cnf import Formula
from solekey.encoders.words.tables import CodewordAssumption, EntryTable, Tables
from solekey.model.deadline import Deadline


def encode_words(tables: Tables, symbols: Sequence[str], alphabet: str, deadline: Deadline) -> Formula:
    """The whole puzzle."""
    formula = Formula(symbols, alphabet)
    _add_one_to_one(formula, Formula.at_most_one, deadline)
    for table in tables.tables:
        deadline.check()
        numbers = " ".join(symbols[slot] for slot in table.slots)
        formula.begin("entry", numbers, table.word_count)
        add_entry(formula, table)
    _add_assumptions(formula, tables)
    return formula


def encode_without_entries(
    tables: Tables, symbols: Sequence[str], alphabet: str, deadline: Deadline, compact: bool
) -> Formula:
    """For a solver that gets the entries later, by `add_entry`. `compact` trades clauses for more variables."""
    formula = Formula(symbols, alphabet)
    _add_one_to_one(formula, _at_most_one_by_product if compact else Formula.at_most_one, deadline)
    _add_assumptions(formula, tables)
    return formula


def _add_assumptions(formula: Formula, tables: Tables) -> None:
    if tables.assumptions:
        formula.begin("assumptions")
    for assumption in tables.assumptions:
        formula.assumptions[assumption.assertion] = _add_assumption(formula, assumption)


def _at_most_one_by_product(formula: Formula, literals: list[int]) -> None:
    """The product encoding: laid out in a square, each literal implies its row and its column, and at most one of
    each is true. For 26 literals that is 77 clauses, where a clause for each pair makes 325.
    """
    width = isqrt(len(literals) - 1) + 1
    rows = [formula.fresh() for _ in literals[::width]]
    columns = [formula.fresh() for _ in range(width)]
    formula.clauses += [[-literal, rows[place // width]] for place, literal in enumerate(literals)]
    formula.clauses += [[-literal, columns[place % width]] for place, literal in enumerate(literals)]
    formula.at_most_one(rows)
    formula.at_most_one(columns)


def _add_one_to_one(formula: Formula, at_most_one: Callable[[Formula, list[int]], None], deadline: Deadline) -> None:
    """Each slot has exactly one letter, and no two slots have the same."""
    slots, letters = len(formula.symbols), len(formula.alphabet)
    variables = np.arange(1, formula.pairs + 1).reshape(slots, letters)
    by_slot = variables.tolist()
    by_letter = variables.T.tolist()
    if slots > letters:
        formula.contradict("pigeonhole")
    formula.begin("some-letter")
    formula.clauses += by_slot
    if slots >= letters:
        formula.begin("some-number")
        formula.clauses += by_letter
    formula.begin("one-to-one")
    for group in by_slot + by_letter:
        deadline.check()
        at_most_one(formula, group)


def add_entry(formula: Formula, table: EntryTable) -> None:
    """A variable for each word, of which one is true."""
    count = table.word_count
    word_variables = formula.fresh(count) + np.arange(count)
    if count:
        formula.clauses.append(word_variables.tolist())
    for slot, letters in zip(table.slots, table.words):
        # A word implies its letter in this slot.
        letter_variables = formula.variable(slot, 0) + letters.astype(int)
        formula.clauses += np.column_stack([-word_variables, letter_variables]).tolist()
        # A letter implies one of its supports: the words that have it here. Sorting puts those side by side.
        sorted_words = word_variables[letters.argsort(kind="stable")].tolist()
        support_counts = np.bincount(letters, minlength=len(formula.alphabet)).tolist()
        start = 0
        for letter, support_count in enumerate(support_counts):
            supports = sorted_words[start : start + support_count]
            formula.clauses.append([-formula.variable(slot, letter), *supports])
            start += support_count


def _add_assumption(formula: Formula, assumption: CodewordAssumption) -> int:
    """A new literal that implies the assumption."""
    literal = formula.fresh()
    placements = []
    for placement in assumption.placements:
        placements.append([formula.variable(slot, letter) for slot, letter in placement.items()])
    if assumption.wanted:
        selectors = [formula.fresh() for _ in placements]
        formula.clauses.append([-literal, *selectors])
        for selector, variables in zip(selectors, placements):
            formula.clauses += [[-selector, variable] for variable in variables]
    else:
        for variables in placements:
            negated = [-variable for variable in variables]
            formula.clauses.append([-literal, *negated])
    return literal
