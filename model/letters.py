"""Letters as they are shown."""


def capitals(word: str) -> str:
    """The word in upper case, but for letters such as ß that would become something else."""
    if word.isascii():
        return word.upper()
    return "".join(letter.upper() if letter.upper().lower() == letter else letter for letter in word)
