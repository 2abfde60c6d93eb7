"""The commands that give a result for each puzzle: solve, count, prove, verify, hint, grade and audit."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from itertools import chain
from typing import Any

import solekey
from solekey import Draft, PuzzleError, Result, UndecidedError
from solekey.cli.output import Output, Printout
from solekey.cli.progress import Progress
from solekey.cli.prompts import converse
from solekey.cli.puzzles import take_coming, take_drafts, take_one_draft
from solekey.cli.streaming import stream
from solekey.cli.streams import flush, show, tell

# More solutions than this are streamed, and not ranked and laid out.
_MOST_LAID_OUT = 1000
_TALKING = {"interactive", "remember"}
_NEEDING_ONE_SOLUTION = {*_TALKING, "steps", "all_cases", "ask", "decode", "fill", "spell", "largest", "smallest"}


def _write_all(printouts: Iterable[Printout], progress: Progress | None = None, proving: bool = False) -> int:
    tally: Counter[str] = Counter()
    code, title = 0, ""
    is_on_terminal = sys.stdout.isatty()
    with progress or nullcontext():
        for printout in printouts:
            with progress.hidden() if progress and (printout.err or is_on_terminal) else nullcontext():
                if printout.title and printout.title != title:
                    flush()
                    tell(f"Title: {printout.title}\n")
                is_slow = progress is not None and progress.unit == "pages"
                is_read = show(printout.out, at_once=is_slow or bool(printout.err))
                if printout.err:
                    tell(printout.err)
            title = printout.title
            code = max(code, printout.code)
            # With nobody reading, only a proof goes on: its exit code speaks for every puzzle.
            if not is_read and not proving:
                return code
            tally[printout.label] += 1
    flush()
    if (total := tally.total()) > 1:
        tell(f"{total:,} puzzles: {', '.join(f'{count:,} {label}' for label, count in tally.most_common())}\n")
    return code


def _count(draft: Draft, options: dict[str, Any]) -> Result:
    with Progress("solutions") as progress:
        try:
            return solekey.count(draft, progress=partial(setattr, progress, "count"), **options)
        except KeyboardInterrupt as interrupt:
            interrupt.args = (f"Stopped after counting {progress.count:,} solutions; there may be more.",)
            raise


def _talk(draft: Draft, options: dict[str, Any], output: Output) -> Result:
    remembered = options.get("remember")
    conversation = solekey.Conversation(draft, **{name: options[name] for name in options.keys() & solekey.OPTIONS})
    if remembered:
        # A file that cannot take the answers is refused before any is given.
        conversation.remember(remembered)
    try:
        if "interactive" in options:
            converse(conversation, output.terminal._replace(colour=output.terminal.colour and sys.stderr.isatty()))
    finally:
        if remembered:
            conversation.remember(remembered)
    return conversation.result


def _single(command: str, draft: Draft, options: dict[str, Any], output: Output) -> Printout:
    try:
        if options.keys() & _TALKING:
            result = _talk(draft, options, output)
        elif command == "count":
            result = _count(draft, options)
        else:
            footnotes = {"footnotes": True} if command == "solve" else {}
            with Progress():
                result = getattr(solekey, command)(draft, **footnotes, **options)
    except (PuzzleError, UndecidedError) as error:
        result = Result.of_error(draft.name, error)
    return output.printout(result)


def _is_streamed(options: dict[str, Any]) -> bool:
    limit = options.get("limit", 0)
    return (limit is None or limit > _MOST_LAID_OUT) and not options.keys() & _NEEDING_ONE_SOLUTION


def audit(options: dict[str, Any]) -> int:
    output = Output.of(options, named=False)
    with Progress("lines") as progress:
        result = solekey.audit(progress=progress.update, **options)
    return _write_all([output.printout(result)])


def _take_first(options: dict[str, Any], pages: Progress) -> tuple[list[Draft], Iterator[Draft] | None]:
    """All the puzzles, unless there are several from pictures. Then the first few, and the rest as they are read."""
    if "pick" in options:
        return take_drafts(options), None
    drafts = []
    with pages:
        coming = take_coming(options, pages)
        for draft in coming:
            drafts.append(draft)
            if draft.photo and (draft.part or len(drafts) > 1):
                return drafts, coming
    return drafts, None


def answer(command: Any, options: dict[str, Any]) -> int:
    pages = Progress("pages")
    takes_one = command in ("verify", "hint")
    first, rest = ([take_one_draft(options, command)], None) if takes_one else _take_first(options, pages)
    drafts, is_lone = chain(first, rest or ()), len(first) == 1 and not rest
    output = Output.of(options, named=len(first) > 1 or bool(rest))
    workers: dict[str, Any] = {name: options.pop(name) for name in ("jobs", "scheduler") if name in options}
    if options.pop("all", False):
        options.setdefault("limit", None)
    if _is_streamed(options):
        return _write_all(stream(draft, options, output) for draft in drafts)
    if is_lone and command == "prove":
        # The workers then share the one proof.
        options = {**options, **workers}
    if is_lone or options.keys() & _TALKING:
        return _write_all(_single(command, draft, options, output) for draft in drafts)
    printouts = solekey.batch(drafts, command, output.printout, **workers, **options)
    if rest:
        return _write_all(printouts, pages, proving=command == "prove")
    puzzles = Progress("puzzles", len(first))
    return _write_all(puzzles.counted(printouts), puzzles, proving=command == "prove")
