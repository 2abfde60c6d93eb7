"""Small pieces of the sentences that results are told in."""

from collections.abc import Iterable


def capitals(word: str) -> str:
    """The word in upper case, but for letters such as ß that would become something else."""
    if word.isascii():
        return word.upper()
    return "".join(c.upper() if c.upper().lower() == c else c for c in word)


def listed(items: Iterable[str], last: str = "and") -> str:
    """Such as "A, B and C"."""
    *others, final = items
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(count: int, noun: str) -> str:
    """Such as "1 letter" or "1,200 letters"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(text: str) -> str:
    """A user's text, short and with its control characters escaped."""
    return repr(text if len(text) <= 40 else text[:37] + "...")
