"""The conversation about doubtful words. It talks on standard error, so that standard output is only the result."""

import sys

import solekey
from solekey import PuzzleError, Terminal, capitals, safe
from solekey.cli.streams import tell

_HELP = "Answer y or n, or type the word. a: all of these are right. u: undo. Enter: skip. q: stop."


def _say(line: str) -> None:
    tell(f"{line}\n")


def _prompt(question: "solekey.Question") -> str:
    if question.is_open:
        return f"Can you solve {capitals(question.pattern)}? ({question.where}; Enter to skip) "
    return f"Is {capitals(question.word)} ({question.where}) right? [y/n/a/u/q] "


def _apply(conversation: "solekey.Conversation", question: "solekey.Question", answer: str) -> None:
    match answer.lower():
        case "":
            conversation.skip(question)
        case "y" | "yes":
            conversation.confirm(question)
        case "n" | "no":
            conversation.reject(question)
        case "a" | "all":
            conversation.confirm_all()
        case "u" | "undo":
            _say("Undone." if conversation.undo() else "There is nothing to undo.")
        case "?":
            _say(_HELP)
        case _:
            conversation.confirm(question, answer.removeprefix("="))


def converse(conversation: "solekey.Conversation", terminal: Terminal) -> None:
    """Until nothing is in doubt, the user stops, or the input ends."""
    if conversation.questions():
        _say(f"{conversation.result.report(terminal).text()}\n\n{_HELP}")
    listed: list[str] = []
    while questions := conversation.questions():
        words = [capitals(question.word) for question in questions]
        if words != listed and len(words) > 1:
            _say(f"In question: {', '.join(words)}")
        listed = words
        tell(_prompt(questions[0]))
        line = sys.stdin.readline() if sys.stdin else ""
        if not line or not sys.stdin.isatty():
            # No terminal has echoed the answer and ended the prompt's line.
            _say(safe(line.strip()))
        if not line or line.strip().lower() == "q":
            return
        try:
            _apply(conversation, questions[0], line.strip())
        except PuzzleError as error:
            _say(f"That does not fit. {safe(error.cause)}")
