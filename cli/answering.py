"""The commands that give a result for each puzzle: solve, count, prove, verify, hint, grade and audit."""

import sys
from collections import Counter
from collections.abc import Iterable
from contextlib import nullcontext
from functools import partial
from typing import Any

import solekey
from solekey import Draft, PuzzleError, Result, UndecidedError
from solekey.cli.output import Output, Printout
from solekey.cli.progress import Progress
from solekey.cli.prompts import converse
from solekey.cli.puzzles import take_drafts, take_one_draft
from solekey.cli.streaming import stream
from solekey.cli.streams import flush, show, tell

# More solutions than this are streamed, and not ranked and laid out.
_MOST_LAID_OUT = 1000
_TALKING = {"interactive", "remember"}
_NEEDING_ONE_SOLUTION = {*_TALKING, "steps", "all_cases", "ask", "decode", "fill", "spell", "largest", "smallest"}


def _write_all(printouts: Iterable[Printout], total: int, with_bar: bool = False, proving: bool = False) -> int:
    tally: Counter[str] = Counter()
    code, title = 0, ""
    is_on_terminal = sys.stdout.isatty()
    with Progress("puzzles", total, with_bar) as progress:
        for printout in printouts:
            with progress.hidden() if printout.err or is_on_terminal else nullcontext():
                if printout.title and printout.title != title:
                    flush()
                    tell(f"Title: {printout.title}\n")
                is_read = show(printout.out, at_once=bool(printout.err))
                if printout.err:
                    tell(printout.err)
            title = printout.title
            code = max(code, printout.code)
            # With nobody reading, only a proof goes on: its exit code speaks for every puzzle.
            if not is_read and not proving:
                return code
            tally[printout.label] += 1
            progress.count += 1
    flush()
    if total > 1:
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
    return _write_all([output.printout(result)], 1)


def answer(command: Any, options: dict[str, Any]) -> int:
    drafts = [take_one_draft(options, command)] if command in ("verify", "hint") else take_drafts(options)
    output = Output.of(options, named=len(drafts) > 1)
    workers: dict[str, Any] = {name: options.pop(name) for name in ("jobs", "scheduler") if name in options}
    if options.pop("all", False):
        options.setdefault("limit", None)
    if _is_streamed(options):
        return _write_all((stream(draft, options, output) for draft in drafts), len(drafts))
    if len(drafts) == 1 and command == "prove":
        # The workers then share the one proof.
        options = {**options, **workers}
    if len(drafts) == 1 or options.keys() & _TALKING:
        return _write_all((_single(command, draft, options, output) for draft in drafts), len(drafts))
    printouts = solekey.batch(drafts, command, output.printout, **workers, **options)
    return _write_all(printouts, len(drafts), with_bar=True, proving=command == "prove")
