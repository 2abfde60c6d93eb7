"""What an entry of a codeword is called, in findings and steps alike."""

from solekey.model.codeword import ACROSS, Entry


def entry_name(entry: Entry) -> str:
    if not entry.direction:
        return f"entry {entry.row}"
    return f"row {entry.row}, column {entry.column}, {'across' if entry.direction == ACROSS else 'down'}"
