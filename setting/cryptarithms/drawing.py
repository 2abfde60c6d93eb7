"""Long multiplications and divisions, worked out in digits and laid out as a puzzle file has them."""

from solekey.setting.orders import Sort


def is_long(sort: Sort, first: int, second: int) -> bool:
    """Whether its working has two steps or more, and does not end in a 0 that has no row."""
    steps = str(second if sort == "multiplication" else first // second)
    return len(steps) > 1 and not steps.endswith("0")


def worked_out(sort: Sort, first: int, second: int) -> str:
    """The first number times the second, or divided by it."""
    return _multiplication(first, second) if sort == "multiplication" else _division(first, second)


def _multiplication(top: int, multiplier: int) -> str:
    """A 0 in the multiplier has no row."""
    product = str(top * multiplier)
    width = max(len(product), len(str(top)) + 2, len(str(multiplier)) + 2)
    rule = "-" * width
    partials = [
        str(top * int(digit)).rjust(width - shift)
        for shift, digit in enumerate(reversed(str(multiplier)))
        if digit != "0"
    ]
    factors = [str(top).rjust(width), "×" + str(multiplier).rjust(width - 1)]
    return "\n".join([*factors, rule, *partials, rule, product.rjust(width)])


def _division(dividend: int, divisor: int) -> str:
    """A 0 in the quotient has no row, and neither has a last remainder of 0."""
    bracket = f"{divisor})"
    width = len(bracket) + len(str(dividend))
    lines = [str(dividend // divisor).rjust(width), ("-" * len(str(dividend))).rjust(width), f"{bracket}{dividend}"]
    left = 0
    is_first = True
    # `end` is the column of the digit that was last brought down.
    for end, digit in enumerate(str(dividend), len(bracket) + 1):
        left = left * 10 + int(digit)
        if left < divisor:
            continue
        if not is_first:
            lines.append(str(left).rjust(end))
        product = left - left % divisor
        lines += [str(product).rjust(end), ("-" * len(str(left))).rjust(end)]
        left -= product
        is_first = False
    if left:
        lines.append(str(left).rjust(width))
    return "\n".join(lines)
