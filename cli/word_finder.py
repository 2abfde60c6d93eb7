"""The command that finds words."""

import os
import sys
from typing import Any

import solekey
from solekey import PuzzleError, capitals, safe
from solekey.cli.puzzles import take_one_draft
from solekey.cli.streams import flush, show, show_json, tell, tell_notes

# More than a screenful would push the likeliest out of sight.
_SCREENFUL = 40


def words(options: dict[str, Any]) -> int:
    as_json = options.pop("json", False)
    limit = options.pop("limit", _SCREENFUL if sys.stdout.isatty() and not as_json else None)
    arguments = options["puzzles"]
    if "entry" in options:
        found = solekey.words(take_one_draft(options, "words"), **options)
    elif any(map(os.path.isfile, arguments)):
        raise PuzzleError("name one of the puzzle's entries, as in --entry r3c2a")
    else:
        options.pop("pick", None)
        found = solekey.words(" ".join(options.pop("puzzles")), **options)
    shown = found[:limit]
    if as_json:
        show_json({"pattern": found.pattern, "count": len(found), "words": shown, "notes": found.notes})
    else:
        show("".join(f"{safe(capitals(word))}\n" for word in shown))
        flush()
        tell_notes(found.notes)
        if len(shown) < len(found):
            tell(f"These are the likeliest of {len(found):,}; --limit shows more.\n")
        if not found:
            tell(f"No word fits {safe(found.pattern)}\n")
    return 0 if found else 1
