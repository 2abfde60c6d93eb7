"""What the page can ask for. Each action runs in a worker process, and takes and returns plain data.

A request brings the puzzle's text and its user's progress along, so the server keeps nothing between two of them.
"""

import base64
import io
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import solekey
from solekey import Draft, Message, PuzzleError, Result, UndecidedError
from solekey.page.records import board_record, outline_record, view_record
from solekey.page.requests import Request

Record = dict[str, Any]

# The most that one answer holds, of a file's puzzles and of an entry's words. Both are as many as a list on a phone
# is worth scrolling through.
_MOST_PUZZLES, _MOST_WORDS = 100, 60


def boards(drafts: list[Draft], options: Record) -> Record:
    found, messages = [], []
    for draft in drafts[:_MOST_PUZZLES]:
        try:
            found.append(board_record(solekey.board(draft, **options), draft))
        except (PuzzleError, UndecidedError) as error:
            messages.append(Message(str(error), "bad"))
    if len(drafts) > _MOST_PUZZLES:
        messages.append(Message(f"These are the first {_MOST_PUZZLES} of its {len(drafts):,} puzzles.", "doubt"))
    return {"boards": found, "messages": [message._asdict() for message in messages]}


def upload(data: bytes, options: Record) -> Record:
    return boards(solekey.read(data, charset=options.get("charset")), options)


def _open(request: Request, options: Record) -> Record:
    return boards(solekey.read(request.puzzle), options)


def _change(request: Request, options: Record) -> Record:
    changed = {**options, **request.change}
    if request.puzzle:
        made = solekey.board(request.draft, rows=request.rows or None, **changed)
    else:
        made = solekey.board(request.rows or [[]], **changed)
    return {"boards": [board_record(made)]}


def _make(request: Request, options: Record) -> Record:
    sort: Any = request.sort
    (made,) = solekey.make(sort, grade=request.grade or None, lang=request.lang, **options)
    return boards(solekey.read(made.file), options)


def _told(result: Result) -> Record:
    report = result.report()
    return {
        "messages": [message._asdict() for message in report.messages()],
        "steps": list(map(outline_record, report.outlines())),
        "wrong": sorted(result.wrong_symbols),
        "judged": result.command == "verify" or (result.command == "hint" and not result.steps),
        "passed": result.passed,
    }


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
    view = view_record(talk.result.view()) if talk.result.solutions else None
    return {**_told(talk.result), "view": view, "questions": questions}


def _answer(request: Request, options: Record) -> Record:
    """The puzzle with the answer to a question as an assumption."""
    talk = solekey.Conversation(request.draft, **options)
    for question in talk.questions():
        if question.place == request.entry:
            reply = talk.confirm if request.is_right else talk.reject
            reply(question)
            break
    assert talk.result.puzzle
    return {"boards": [board_record(solekey.board(talk.result.puzzle, **options))]}


def _prove(request: Request, options: Record) -> Record:
    return _told(solekey.prove(request.draft, **options))


def _download(name: str, content: bytes, notes: Sequence[str] = ()) -> Record:
    return {
        "download": {"name": name, "base64": base64.b64encode(content).decode()},
        "messages": [Message(note)._asdict() for note in notes],
    }


def _certificate(request: Request, options: Record) -> Record:
    with TemporaryDirectory() as folder:
        result = solekey.prove(request.draft, certificate=folder, **options)
        if not result.passed:
            return _told(result)
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for path in sorted(Path(folder).iterdir()):
                archive.write(path, path.name)
    return _download("certificate.zip", packed.getvalue())


def _save(request: Request, options: Record) -> Record:
    text = solekey.export(request.draft, so_far=request.key, **options)
    return _download("puzzle.ipuz" if text.startswith("{") else "puzzle.txt", text.encode(), text.notes)


def _print(request: Request, options: Record) -> Record:
    paper: Any = request.paper
    sheets = solekey.sheets(request.draft, paper=paper, **options)
    return _download("puzzle.pdf", sheets, sheets.notes)


ACTIONS: dict[str, Callable[[Request, Record], Record]] = {
    "open": _open,
    "change": _change,
    "make": _make,
    "check": _check,
    "hint": _hint,
    "words": _words,
    "steps": _steps,
    "grade": _grade,
    "solve": _solve,
    "answer": _answer,
    "prove": _prove,
    "certificate": _certificate,
    "save": _save,
    "print": _print,
}


def perform(action: Callable[[Any, Record], Record], request: Request | bytes, options: Record) -> Record:
    """What goes wrong with a puzzle comes back as an `error`, in words."""
    try:
        return action(request, {**options, "advice": "page"})
    except (PuzzleError, UndecidedError) as error:
        return {"error": str(error)}
