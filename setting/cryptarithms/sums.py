"""Sums of words. Few words give few enough sums to list them all, and from many they are drawn at random."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, zip_longest
from math import inf
from random import Random
from typing import NamedTuple

import numpy as np

from solekey.model.deadline import Deadline
from solekey.setting.additions import AdditionRequest, Candidates, candidates, unique_among
from solekey.setting.cryptarithms.phrases import DIGIT_COUNT
from solekey.setting.cryptarithms.proposals import Aim, Maker, NoneLeftError, Proposal
from solekey.setting.cryptarithms.supply import Supply

_TERM_COUNTS = range(2, 5)
# Up to this many words are tried for a full list, and up to this many of their candidates: under a second of sieving.
_MOST_LISTED_WORDS, _MOST_LISTED_CANDIDATES = 150, 25_000
# The candidates in one random try. Of short sums 1 in 200 has just one solution, and of long ones 1 in 15.
_DRAWN_AT_ONCE = 128
# Of so many words, the one with most of a phrase's missing letters is taken.
_CHOICES = 4


class _Shape(NamedTuple):
    terms: int
    total_lengths: range
    # A total that is longer than its terms starts with a carry, which gives the solver a way in.
    starts_with_carry: bool
    # How many letters its three sparsest columns have between them. Few make a corner that is easy to work out.
    corner: range = range(DIGIT_COUNT + 1)


# By grade.
_SHAPES = {
    1: (_Shape(2, range(4, 6), True), _Shape(2, range(5, 8), True), _Shape(3, range(4, 7), True, range(5))),
    2: (_Shape(2, range(5, 9), True), _Shape(2, range(4, 8), False, range(5)), _Shape(3, range(4, 8), True, range(5))),
    3: (_Shape(2, range(6, 9), True), _Shape(2, range(5, 9), False), _Shape(3, range(5, 8), True, range(5))),
    4: (
        _Shape(2, range(6, 9), False, range(5, 7)),
        _Shape(3, range(6, 8), True, range(5, 6)),
        _Shape(3, range(5, 8), False, range(5, 6)),
    ),
    5: (_Shape(3, range(6, 8), True, range(6, 7)), _Shape(3, range(6, 8), False, range(6, 7))),
}
_AIMS = {
    1: Aim(0, 100, 3_000),
    2: Aim(0, 3e6, 15_000),
    3: Aim(1e5, 1e9, 50_000),
    4: Aim(1e8, inf, 150_000),
    5: Aim(1e9, inf, 500_000),
}


def _request(supply: Supply, base: int, repeats: bool) -> AdditionRequest:
    return AdditionRequest(
        tuple(supply.words),
        (),
        repeats,
        base,
        leading_zeros=False,
        lone_zero=False,
        digits=tuple(range(base)),
        shared_digits=False,
        sieve=True,
    )


def _proposal(text: str) -> Proposal:
    """With the longest term on top, as sums are set out."""
    *terms, total = text.replace("=", "+").split(" + ")
    terms.sort(key=len, reverse=True)
    return Proposal(f"{' + '.join(terms)} = {total}", (*terms, total))


def _has_right_letters(words: list[str], supply: Supply) -> bool:
    letters = set("".join(words))
    return letters.issuperset(supply.phrase.letters) and len(letters) <= supply.most_letters


def _corner(words: list[str]) -> int:
    """For a total and its terms. A letter that is in one term and in the total drops out of its column."""
    columns = []
    for total, *terms in zip_longest(*map(reversed, words)):
        cancels = terms.count(total) == 1
        columns.append({total, *terms} - {None, total if cancels else None})
    return min((len(one | two | three) for one, two, three in combinations(columns, 3)), default=0)


class _ListedSums:
    usual_grades = (1, 2, 3)

    def __init__(self, sums: list[Proposal], supply: Supply) -> None:
        self._sums = sums
        self._supply = supply

    def _staleness(self, proposal: Proposal) -> tuple[int, int]:
        """How often the batch has had its words, and how often it repeats its own."""
        return sum(self._supply.uses[word] for word in proposal.words), len(proposal.words) - len(set(proposal.words))

    def aim(self, grade: int) -> None:
        return None

    def propose(self, grade: int, deadline: Deadline) -> Proposal:
        if not self._sums:
            raise NoneLeftError
        freshest = min(self._sums, key=self._staleness)
        self._sums.remove(freshest)
        return freshest


class _RandomSums:
    usual_grades = (1, 2, 3)

    def __init__(self, supply: Supply, base: int, random: Random) -> None:
        self._supply = supply
        self._random = random
        self._request = _request(supply, base, repeats=False)
        self._place_of = {word: place for place, word in enumerate(supply.words)}

    def _lengths(self, shape: _Shape) -> list[int]:
        """Of the total, and then of each term."""
        random = self._random
        # A user's words may have other lengths than the shape prefers.
        lengths = self._supply.lengths_among(shape.total_lengths)
        if not lengths or (self._supply.are_users_own and self._supply.allows_reuse):
            lengths = [len(random.choice(self._supply.words))]
        total = random.choice(lengths)
        longest = total - 1 if shape.starts_with_carry else total
        others = self._supply.lengths_among(range(longest - 2, longest + 1)) or [longest]
        # A much shorter term leaves the first columns nearly copied, so it is the rarer.
        return [total, longest, *(max(random.choices(others, k=2)) for _ in range(shape.terms - 1))]

    def _draw(self, lengths: list[int], most_letters: int) -> list[str] | None:
        words: list[str] = []
        for length in lengths:
            missing = set(self._supply.phrase.letters).difference(*words)
            picks = [self._supply.pick(length, words, most_letters) for _ in range(_CHOICES if missing else 1)]
            word = max(filter(None, picks), key=lambda word: len(missing.intersection(word)), default=None)
            if word is None:
                return None
            words.append(word)
        return words if _has_right_letters(words, self._supply) else None

    def aim(self, grade: int) -> Aim:
        return _AIMS[grade]

    def propose(self, grade: int, deadline: Deadline) -> Proposal | None:
        shape = self._random.choice(_SHAPES[grade])
        lengths = self._lengths(shape)
        # A narrow sum has too few columns to settle ten letters.
        most_letters = min(lengths[0] + self._random.randint(2, 4), self._supply.most_letters)
        if self._supply.phrase.letters or grade == 5:
            most_letters = self._supply.most_letters
        drawn = [words for _ in range(_DRAWN_AT_ONCE) if (words := self._draw(lengths, most_letters))]
        if self._supply.phrase.letters or self._supply.are_users_own or self._supply.most_letters < DIGIT_COUNT:
            # These leave too few sums to drop any.
            drawn.sort(key=lambda words: _corner(words) not in shape.corner)
        else:
            drawn = [words for words in drawn if _corner(words) in shape.corner]
        rows = [[self._place_of[word] for word in words] for words in drawn]
        if not rows:
            return None
        return next(map(_proposal, unique_among(self._request, np.array(rows), deadline)), None)


def _all_candidates(request: AdditionRequest, deadline: Deadline) -> Iterator[Candidates]:
    for terms in _TERM_COUNTS:
        yield from candidates(request, terms, range(len(request.words)), deadline)


def _may_cover_phrase(supply: Supply, deadline: Deadline) -> bool:
    """Whether any words have all the phrase's letters between them, and not too many in all."""
    phrase = frozenset(supply.phrase.letters)
    words = {frozenset(word) for word in supply.words}
    with_letter = {letter: [word for word in words if letter in word] for letter in phrase}

    @cache
    def completes(letters: frozenset[str]) -> bool:
        deadline.check()
        if phrase <= letters:
            return True
        rarest = min(phrase - letters, key=lambda letter: len(with_letter[letter]))
        joined = (letters | word for word in with_letter[rarest])
        fitting = (each for each in joined if len(phrase | each) <= supply.most_letters)
        return any(map(completes, fitting))

    return bool(words) and completes(frozenset())


def _all_sums(supply: Supply, base: int, deadline: Deadline) -> list[Proposal] | None:
    """Those with one solution and all the phrase's letters. None if there are too many candidates to try."""
    if not _may_cover_phrase(supply, deadline):
        return []
    if len(supply.words) > _MOST_LISTED_WORDS:
        return None
    request = _request(supply, base, repeats=True)
    chunks = []
    for chunk in _all_candidates(request, deadline):
        chunks.append(chunk)
        if sum(map(len, chunks)) > _MOST_LISTED_CANDIDATES:
            return None
    sums: list[Proposal] = []
    for chunk in chunks:
        covering = [_has_right_letters([supply.words[place] for place in row], supply) for row in chunk.tolist()]
        if any(covering):
            sums += map(_proposal, unique_among(request, chunk[covering], deadline))
    return sums


def sum_maker(supply: Supply, base: int, random: Random, deadline: Deadline) -> Maker:
    sums = _all_sums(supply, base, deadline)
    if sums is None:
        return _RandomSums(supply, base, random)
    random.shuffle(sums)
    return _ListedSums(sums, supply)
