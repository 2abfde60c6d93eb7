"""Long multiplications and divisions, worked out in digits and laid out as a puzzle file has them."""


def long_multiplication(top: int, multiplier: int) -> str:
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


def long_division(dividend: int, divisor: int) -> str:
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
