"""A codeword as one-hot CNF over number-letter pairs, with a disjunction of words for each entry.

A word implies its letters. In the other direction a letter implies one of the words that have it there, so that unit
propagation keeps every entry consistent with every number.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from solekey.encoders.cnf import Formula
from solekey.encoders.words.tables import Assumption, Table, Tables
from solekey.model.deadline import Deadline


def encode(tables: Tables, symbols: Sequence[str], alphabet: str, deadline: Deadline) -> Formula:
    formula = Formula(symbols, alphabet)
    pairs = np.arange(1, formula.pairs + 1).reshape(tables.slots, tables.letters)
    formula.clauses += pairs.tolist()
    if tables.slots >= tables.letters:
        formula.clauses += pairs.T.tolist()
    for group in (*(-pairs).tolist(), *(-pairs).T.tolist()):
        deadline.check()
        formula.clauses += map(list, combinations(group, 2))
    for table in tables.tables:
        deadline.check()
        _add_entry(formula, table)
    for assumption in tables.assumptions:
        formula.assumptions[assumption.assertion] = _literal(formula, assumption)
    return formula


def _add_entry(formula: Formula, table: Table) -> None:
    count = table.words.shape[1]
    words = np.arange(count) + formula.fresh(count)
    if count:
        formula.clauses.append(words.tolist())
    for slot, letters in zip(table.slots, table.words):
        first = formula.variable(slot, 0)
        formula.clauses += np.column_stack([-words, letters.astype(int) + first]).tolist()
        ends = np.bincount(letters, minlength=len(formula.alphabet)).cumsum().tolist()
        grouped = words[letters.argsort(kind="stable")].tolist()
        formula.clauses += [[-first - i, *grouped[start:end]] for i, (start, end) in enumerate(zip([0, *ends], ends))]


def _literal(formula: Formula, assumption: Assumption) -> int:
    placements = [[formula.variable(*pair) for pair in placement.items()] for placement in assumption.placements]
    literal = formula.fresh()
    if not assumption.wanted:
        formula.clauses += [[-literal, *(-pair for pair in placement)] for placement in placements]
        return literal
    chosen = [formula.fresh() for _ in placements]
    formula.clauses.append([-literal, *chosen])
    formula.clauses += [[-choice, pair] for choice, placement in zip(chosen, placements) for pair in placement]
    return literal
