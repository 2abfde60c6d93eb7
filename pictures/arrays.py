"""Names for the arrays that this folder passes round."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

# Grey pixels from 0 (black) to 255, by row and column.
Image: TypeAlias = NDArray[Any]
# Any other array. The comment beside each says what its axes are.
Array: TypeAlias = NDArray[Any]
# A row and a column of a table, from 0.
Position: TypeAlias = tuple[int, int]
