"""What the page can ask for. Each action runs in a worker process, and takes and returns plain data.

A request brings the puzzle's text, its assumptions and its user's progress along, so no action keeps anything.
"""

import base64
import io
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import solekey
from solekey import Draft, Message, PuzzleError, Result, UndecidedError
from solekey.page.editing import edited
from solekey.page.records import Record, as_json, board_record
from solekey.page.requests import Request

# The most that one answer holds, of a file's puzzles and of an entry's words. Both are as many as a list on a phone
# is worth scrolling through.
_MOST_PUZZLES, _MOST_WORDS = 100, 60
# Solutions to an answer. The page asks for more as its user pages on.
_SOLUTIONS = 200
# Seconds for a search that nobody asked for.
_UNASKED = 5


def boards(drafts: list[Draft], options: Record) -> Record:
    found, messages = [], []
    for draft in drafts[:_MOST_PUZZLES]:
        try:
            found.append(board_record(solekey.board(draft, **options), draft))
        except (PuzzleError, UndecidedError) as error:
            messages.append(Message(str(error), "bad"))
    if len(drafts) > _MOST_PUZZLES:
        messages.append(Message(f"These are the first {_MOST_PUZZLES} of its {len(drafts):,} puzzles.", "doubt"))
    return {"boards": found, "messages": messages}


def upload(data: bytes, options: Record) -> Record:
    return boards(solekey.read(data, charset=options.get("charset"), timeout=options.get("timeout", 60)), options)


def _open(request: Request, options: Record) -> Record:
    return boards(solekey.read(request.puzzle), options)


def _edit(request: Request, options: Record) -> Record:
    board, messages = edited(request, options)
    return {"boards": [board_record(board)], "messages": messages}


def _assume(request: Request, options: Record) -> Record:
    """The request's assumptions, checked and put into words."""
    assumptions = solekey.board(request.draft, **options).assumptions
    return {"assumptions": [each for each in assumptions if each.option in request.assumed]}


def _make(request: Request, options: Record) -> Record:
    """Whatever was made is kept, even if a later puzzle cannot be."""
    sort: Any = request.sort
    count = min(request.count, _MOST_PUZZLES)
    grade = request.grades or request.grade or None
    drafts, messages = [], []
    try:
        for made in solekey.make(sort, count=count, grade=grade, lang=request.lang, **options):
            drafts += solekey.read(made.file)
    except (PuzzleError, UndecidedError) as error:
        messages.append(Message(str(error), "bad"))
    return {**boards(drafts, options), "messages": messages}


def _told(result: Result) -> Record:
    report = result.report()
    return {
        "messages": report.messages(),
        "steps": report.outlines(),
        "wrong": sorted(result.wrong_symbols),
        "verdict": result.verdict,
        "passed": result.passed,
    }


def _slips(request: Request, options: Record) -> Record:
    result = solekey.solve(request.draft, **{**options, "timeout": _UNASKED})
    return {"messages": result.report().slips()}


def _check(request: Request, options: Record) -> Record:
    return _told(solekey.verify(request.draft, request.key, **options))


def _hint(request: Request, options: Record) -> Record:
    return _told(solekey.hint(request.draft, request.key, level=request.level, **options))


def _words(request: Request, options: Record) -> Record:
    found = solekey.words(request.draft, entry=request.entry, key=request.key, **options)
    return {"words": list(map(solekey.capitals, found[:_MOST_WORDS])), "count": len(found)}


def _steps(request: Request, options: Record) -> Record:
    return _told(solekey.solve(request.draft, steps=True, **options))


def _grade(request: Request, options: Record) -> Record:
    return _told(solekey.grade(request.draft, **options))


def _solve(request: Request, options: Record) -> Record:
    talk = solekey.Conversation(request.draft, **options)
    questions = [
        {"entry": question.place, "where": question.where, "word": solekey.capitals(question.word)}
        for question in talk.questions()
    ]
    view = talk.result.view() if talk.result.solutions else None
    return {**_told(talk.result), "view": view, "questions": questions}


def _count(request: Request, options: Record) -> Record:
    """Null if there are too many to count soon."""
    return {"count": solekey.count(request.draft, **{**options, "timeout": _UNASKED}).count}


def _solutions(request: Request, options: Record) -> Record:
    """Each is a value for every symbol. Those that `solve` shows come first, and the order is always the same."""
    first = solekey.solve(request.draft, **options).solutions
    others = (each for each in solekey.solutions(request.draft, **options) if each not in first)
    start = max(request.start, 0)
    listed = list(islice(chain(first, others), start, start + _SOLUTIONS + 1))
    return {"keys": [solekey.capitals(each.spelling) for each in listed[:_SOLUTIONS]], "more": len(listed) > _SOLUTIONS}


def _naming_no_word(proof: Result) -> Result:
    telling = ("repeated-word", "offensive-word")
    return replace(proof, findings=[finding for finding in proof.findings if finding.type not in telling])


def _prove(request: Request, options: Record) -> Record:
    return _told(_naming_no_word(solekey.prove(request.draft, **options)))


def _download(suffix: str, content: bytes, notes: Sequence[str] = ()) -> Record:
    return {
        "download": {"suffix": suffix, "base64": base64.b64encode(content).decode()},
        "messages": list(map(Message, notes)),
    }


def _certificate(request: Request, options: Record) -> Record:
    with TemporaryDirectory() as folder:
        result = solekey.prove(request.draft, certificate=folder, **options)
        if not result.passed:
            return _told(_naming_no_word(result))
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for path in sorted(Path(folder).iterdir()):
                archive.write(path, path.name)
    return _download(".zip", packed.getvalue())


def _save(request: Request, options: Record) -> Record:
    text = solekey.export(request.draft, so_far=request.key, crossed_off=" ".join(request.crossed), **options)
    return _download(".ipuz" if text.startswith("{") else ".txt", text.encode(), text.notes)


def _print(request: Request, options: Record) -> Record:
    requests = [Request(**each) for each in request.puzzles]
    files = [solekey.export(each.draft, **each.assumed) for each in requests]
    layout = {name: getattr(request, name) for name in ("paper", "large_print", "no_grades", "solution", "steps")}
    sheets = solekey.sheets(files, **layout, **options)
    return _download(".pdf", sheets, sheets.notes)


ACTIONS: dict[str, Callable[[Request, Record], Record]] = {
    "open": _open,
    "edit": _edit,
    "assume": _assume,
    "make": _make,
    "slips": _slips,
    "check": _check,
    "hint": _hint,
    "words": _words,
    "steps": _steps,
    "grade": _grade,
    "solve": _solve,
    "count": _count,
    "solutions": _solutions,
    "prove": _prove,
    "certificate": _certificate,
    "save": _save,
    "print": _print,
}


def perform(action: Callable[[Any, Record], Record], request: Request | bytes, options: Record) -> Any:
    """What goes wrong comes back as an `error`, in words."""
    assumed = request.assumed if isinstance(request, Request) else {}
    try:
        return as_json(action(request, {**options, **assumed, "advice": "page"}))
    except (PuzzleError, UndecidedError) as error:
        return {"error": str(error)}
    except Exception as error:
        return {"error": f"an internal fault, which is worth reporting: {error!r}"}
