"""Long multiplications and divisions in letters: two words get digits, and the working is spelt by the same key."""

import re
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from solekey.model.deadline import Deadline
from solekey.model.letters import capitals
from solekey.setting.cryptarithms.drawing import is_long, worked_out
from solekey.setting.cryptarithms.phrases import DIGIT_COUNT
from solekey.setting.cryptarithms.proposals import Aim, NoneLeftError, Proposal
from solekey.setting.cryptarithms.supply import Supply
from solekey.setting.orders import Sort
from solekey.vocabulary.languages import Language, alphabet_of, language_of
from solekey.vocabulary.setters_list import setters_list

_NUMBER = re.compile("[0-9]+")
# On a sheet they are taken for digits, or for a times sign.
_LOOKALIKES = "ioxзох"
# What no list of words has, but letters at random can come to.
_OFFENSIVE_INITIALS = ("kkk", "fck", "fk", "sht", "cnt", "nig", "ngr", "fgt", "kys", "dik", "cok", "kum", "azz", "naz")
_LONGEST_WORD = 10
# The tries at two words to start from, after which a number is any letters. The later half may repeat a word.
_TRIES_FOR_WORDS = 10


class _Shape(NamedTuple):
    # The digits of the multiplicand or dividend.
    first: range
    # The digits of the multiplier or quotient.
    steps: range
    # The share of the working's rows that are blanks. With all of it in letters, hardly any puzzle passes grade 3.
    hidden: float = 0


# By sort and grade.
_SHAPES = {
    "multiplication": {
        1: (_Shape(range(3, 7), range(2, 5)),),
        2: (_Shape(range(3, 7), range(2, 4)),),
        3: (_Shape(range(3, 6), range(2, 4)), _Shape(range(3, 6), range(2, 4), hidden=0.4)),
        4: (_Shape(range(3, 5), range(2, 3), hidden=1), _Shape(range(3, 4), range(2, 4), hidden=1)),
        5: (_Shape(range(4, 7), range(2, 4), hidden=1),),
    },
    "division": {
        1: (_Shape(range(4, 9), range(2, 5)),),
        2: (_Shape(range(4, 8), range(2, 4)),),
        3: (_Shape(range(4, 7), range(2, 4), hidden=0.4), _Shape(range(4, 7), range(2, 4), hidden=0.7)),
        4: (_Shape(range(5, 6), range(2, 3), hidden=0.7), _Shape(range(5, 6), range(2, 4), hidden=1)),
        5: (_Shape(range(5, 7), range(2, 4), hidden=1), _Shape(range(7, 8), range(3, 4), hidden=1)),
    },
}
_AIMS = {
    "multiplication": {
        1: Aim(0, 1, 6_000),
        2: Aim(10, 1e9, 25_000),
        3: Aim(1e7, 1e14, 45_000),
        # Of 120 candidates, 6 in 10 with these keys had grade 4. With more keys, most had grade 5.
        4: Aim(1e10, 5e14, 65_000),
        5: Aim(1e20),
    },
    "division": {
        1: Aim(0, 1, 6_000),
        2: Aim(10, 1e9, 25_000),
        3: Aim(1e9, 1e18, 45_000),
        4: Aim(1e16, 1e24, 85_000),
        5: Aim(1e25),
    },
}


class Lettered:
    # These have no blanks, and the shapes of grade 2 give grade 3 too.
    usual_grades = (1, 2, 2, 2)

    def __init__(self, sort: Sort, supply: Supply, languages: Sequence[Language], random: Random) -> None:
        self._sort = sort
        self._supply = supply
        self._random = random
        # Where a user's words are in another script, so are the other letters.
        own_letters = "".join(sorted(set("".join(supply.words) + supply.phrase.letters)))
        alphabet = alphabet_of(languages) or (own_letters if not own_letters.isascii() else "")
        if len(set(alphabet) - set(_LOOKALIKES)) < DIGIT_COUNT:
            alphabet = "".join(dict.fromkeys(alphabet + language_of("en").alphabet))
        self._spare_letters = [letter for letter in alphabet if letter not in _LOOKALIKES]
        self._reserve = supply.reserve(languages or ([language_of("en")] if alphabet.isascii() else []))
        offensive = set(_OFFENSIVE_INITIALS)
        for language in {*languages, language_of("en")}:
            offensive |= setters_list(language).offensive
        self._offensive = offensive

    def _lengths(self, shape: _Shape) -> tuple[int, int]:
        """Of the multiplicand and multiplier, or of the dividend and divisor."""
        supply = self._supply
        lengths = supply.lengths_among(shape.first)
        if supply.are_users_own:
            # Their longer words get a turn too.
            lengths = supply.lengths_among(range(3 if self._sort == "multiplication" else 4, _LONGEST_WORD + 1))
            if not lengths:
                raise NoneLeftError
            unused = list(filter(supply.has_unused, lengths))
            if not unused:
                supply.allows_reuse = True
            if not supply.allows_reuse:
                lengths = unused
        first = self._random.choice(lengths or shape.first)
        steps = self._random.choice(shape.steps)
        if self._sort == "multiplication":
            return first, min(steps, first)
        return first, max(first - steps + self._random.randint(0, 1), 2)

    def _words(self, lengths: tuple[int, int]) -> list[str]:
        """One for each number, which is empty where none fits. With a user's own words, the first is one of those."""
        first = self._supply.pick(lengths[0], []) or ""
        if not first and not self._supply.are_users_own:
            first = self._reserve.pick(lengths[0], []) or ""
        second = self._supply.pick(lengths[1], [first]) or self._reserve.pick(lengths[1], [first]) or ""
        return [first, second]

    def _start(self, shape: _Shape) -> tuple[tuple[int, int], list[str]]:
        """The lengths of the two numbers that a puzzle starts from, and their words."""
        for tries in range(_TRIES_FOR_WORDS):
            self._reserve.allows_reuse = tries >= _TRIES_FOR_WORDS // 2
            lengths = self._lengths(shape)
            words = self._words(lengths)
            if all(words):
                break
        return lengths, words

    def _key(self, words: list[str]) -> str:
        """The letters for 0 to 9."""
        letters = list(dict.fromkeys("".join(words) + self._supply.phrase.letters))
        spare = [letter for letter in self._spare_letters if letter not in letters]
        letters += self._random.sample(spare, DIGIT_COUNT - len(letters))
        self._random.shuffle(letters)
        return "".join(letters)

    def _is_offensive(self, row: str) -> bool:
        """Short words count only as a whole row."""
        pieces = (row[start:end] for start in range(len(row)) for end in range(start + 3, len(row) + 1))
        return row in self._offensive or not self._offensive.isdisjoint(pieces)

    def _with_rows_hidden(self, drawing: str, share: float) -> str:
        lines = drawing.split("\n")
        # The working lies between the three lines that state the task and the last number.
        rows = [place for place, line in enumerate(lines) if place >= 3 and _NUMBER.search(line)][:-1]
        for place in self._random.sample(rows, round(share * len(rows))):
            lines[place] = re.sub("[0-9]", "?", lines[place])
        return "\n".join(lines)

    def aim(self, grade: int) -> Aim:
        return _AIMS[self._sort][grade]

    def propose(self, grade: int, deadline: Deadline) -> Proposal | None:
        shape = self._random.choice(_SHAPES[self._sort][grade])
        lengths, words = self._start(shape)
        if self._supply.are_users_own and not words[0]:
            return None
        key = self._key(words)
        first, second = (
            "".join(str(key.index(letter)) for letter in word or self._random.choices(key, k=length))
            for word, length in zip(words, lengths)
        )
        if "0" in (first[0], second[0]) or not is_long(self._sort, int(first), int(second)):
            return None
        drawing = self._with_rows_hidden(worked_out(self._sort, int(first), int(second)), shape.hidden)
        to_letters = str.maketrans("0123456789", key)
        rows = [number.translate(to_letters) for number in _NUMBER.findall(drawing)]
        if any(self._is_offensive(row) for row in rows if row not in words):
            return None
        if not set(self._supply.phrase.letters) <= set("".join(rows)):
            return None
        return Proposal(capitals(drawing.translate(to_letters)), tuple(filter(None, words)))
