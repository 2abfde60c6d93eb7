"""Findings about an order for cryptarithms that could not be met."""

from solekey.model.findings.common import Finding, TimedOut
from solekey.model.sought import Sought


class NoneLeft(Finding, type="no-puzzle-left", section="reason"):
    """The search was complete."""

    sought: Sought


class NoneInTime(Finding, type="no-puzzle-in-time", section="reason"):
    sought: Sought
    timed_out: TimedOut


class WideWordsLeftOut(Finding, type="wide-words-left-out", section="notes"):
    """Their letters take two columns each, so they would not line up in a working."""

    words: tuple[str, ...]
