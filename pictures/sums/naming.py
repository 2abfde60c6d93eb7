"""Says what each mark of a sum is, from its own looks and from the company that it keeps."""

from collections import defaultdict
from collections.abc import Sequence

from solekey.pictures.sums.finding import Sum
from solekey.pictures.sums.marks import BLANK, SURELY_THERE, Mark
from solekey.pictures.sums.network import BOX, FOREIGN, PICTOGRAM
from solekey.pictures.sums.pictograms import letter_pictograms
from solekey.pictures.sums.rows import Row
from solekey.pictures.sums.second_opinion import LOOKALIKES, check_print

# The chance from which a name is beyond doubt.
_SURE = 0.9
# How much less likely a mark is of a kind that the rest of its sum does not have.
_ODD = 0.01
# How much more likely a 0 is where it stands alone under a long division.
_NO_REMAINDER = 4
# In heights of a capital: the width from which a star among pictograms is one of them, and no times sign.
_STAR = 0.7


def name_marks(rows: Sequence[Row], seen: Sum) -> bool:
    """Fills in the `text` and `doubt` of each mark. Returns whether there are pictograms."""
    marks = [mark for row in rows for mark in row.marks]
    unnamed = [mark for mark in marks if not mark.text]
    check_print([mark for mark in unnamed if mark.likeliest.isalnum()], seen)
    shares = _shares(marks)
    is_lower = shares["lower"] > shares["upper"]
    has_pictograms = shares[PICTOGRAM] > max(shares["lower"] + shares["upper"], 0.25 * shares[BOX])
    # A grid may divide too, and has one rule at the most.
    is_division = any(mark.likeliest in ")|:÷" for mark in marks) and sum(bool(row.rule) for row in rows) > 1
    for mark in unnamed:
        weights = _weighed(mark, shares, is_lower, has_pictograms)
        if has_pictograms and mark.width > _STAR * seen.size:
            weights[PICTOGRAM] += weights.pop("*")
        if is_division:
            weights["×"] *= _ODD
            weights["+"] *= _ODD
            weights["0"] = _NO_REMAINDER * mark.names["0"] if rows[-1].marks == [mark] else weights["0"]
        mark.text, other, *_ = sorted(weights, key=weights.__getitem__, reverse=True)
        if weights[mark.text] < _SURE * sum(weights.values()):
            mark.doubt = other if other.isascii() or other in "×÷" else ""
        if mark.chance < SURELY_THERE:
            mark.doubt = ""
    shapes = [mark for mark in unnamed if mark.text in (BOX, PICTOGRAM)]
    if len(shapes) == 1 and shares["lower"] + shares["upper"] > shares["digit"]:
        # Alone among letters, it may be a blot.
        shapes[0].doubt = ""
    drawn = [mark for mark in unnamed if mark.text in (PICTOGRAM, FOREIGN)]
    if not has_pictograms and shares[BOX] > shares[PICTOGRAM]:
        # Among boxes, it may be one of them.
        for mark in drawn:
            mark.doubt = ""
    for mark in unnamed:
        mark.text = BLANK if mark.text == BOX else mark.text
    return bool(drawn) and letter_pictograms(drawn, marks, seen)


def _kind(name: str) -> str:
    if name.isdigit():
        return "digit"
    if name.isalpha():
        return "lower" if name.islower() else "upper"
    return name


def _shares(marks: Sequence[Mark]) -> dict[str, float]:
    """Of each kind of mark. Look-alikes are to be told by these, and so have no say."""
    shares: dict[str, float] = defaultdict(float)
    for mark in marks:
        if mark.likeliest not in "".join(LOOKALIKES):
            for name, chance in ({mark.text: 1} if mark.text else mark.names).items():
                shares[_kind(name)] += chance / len(marks)
    return shares


def _weighed(mark: Mark, shares: dict[str, float], is_lower: bool, has_pictograms: bool) -> dict[str, float]:
    """How likely each text is. A sum is all in one case, which tells an l from an I, and a times sign from an X."""
    same = {"I": "l"} if is_lower else {"l": "I", "x": "×"}
    if has_pictograms:
        same = {BOX: PICTOGRAM, FOREIGN: PICTOGRAM}
    letters = shares["lower"] + shares["upper"]
    weights: dict[str, float] = defaultdict(float)
    for name, chance in mark.names.items():
        text = same.get(name, name)
        if text.isalpha():
            chance *= min(_ODD + 3 * letters, 1)
            text = text.lower() if is_lower and text != FOREIGN else text.upper()
            # Among pictograms, a V is a triangle.
            text = PICTOGRAM if has_pictograms else text
        elif text.isdigit() or text in (BOX, PICTOGRAM):
            chance *= min(_ODD + 3 * shares[_kind(text)], 1)
        weights[text] += chance
    return weights
