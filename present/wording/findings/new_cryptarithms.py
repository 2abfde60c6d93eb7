"""Sentences about making a cryptarithm."""

from solekey.formats.phrases import counted, listed, quoted
from solekey.model.findings.common import Finding
from solekey.model.findings.new_cryptarithms import NoneInTime, NoneLeft, WideWordsLeftOut
from solekey.model.letters import capitals
from solekey.model.sought import Sought
from solekey.present.wording.findings.common import Wording


def _puzzle(sought: Sought) -> str:
    """Such as "other sum of grade 2 with the phrase's letters (A B)"."""
    words = [f"other {sought.sort}" if sought.made else sought.sort]
    if sought.grade:
        words.append(f"of grade {sought.grade}")
    if sought.phrase_letters:
        words.append(f"with the phrase's letters ({' '.join(capitals(sought.phrase_letters))})")
    return " ".join(words)


def _grades(sought: Sought) -> str:
    return f"grade {listed(map(str, sought.other_grades), 'or')}"


def sentence(finding: Finding, wording: Wording) -> str | None:
    match finding:
        case WideWordsLeftOut(words=words):
            which = f"{counted(len(words), 'word')}, such as {quoted(capitals(words[0]))}"
            return f"Left out {which}: wide characters do not line up in the columns of a working."
        case NoneLeft(sought=sought) if sought.sort != "sum":
            beside = ", and at most ten different ones with the phrase's" if sought.phrase_letters else ""
            shortest = 3 if sought.sort == "multiplication" else 4
            return f"a {sought.sort} needs a word of {shortest} to 10 letters{beside}; give other words"
        case NoneLeft(sought=sought):
            source = "these words" if sought.has_own_words else "the dictionary's familiar words"
            cause = f"{source} give no {_puzzle(sought)} that has two to four terms and one solution"
            if sought.other_grades:
                return f"{cause}; they give {_grades(sought)}"
            return f"{cause}; try {'more words' if sought.has_own_words else 'a multiplication or a division'}"
        case NoneInTime(sought=sought):
            only = f", only {_grades(sought)}" if sought.other_grades else ""
            return f"No {_puzzle(sought)} was found{only}. {wording.sentence(finding.timed_out)}"
    return None
