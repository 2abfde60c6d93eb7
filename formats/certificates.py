"""A certificate's three files, in a folder or in a zip file."""

import json
import os
import zipfile
from pathlib import Path
from typing import Any, NamedTuple

from solekey.formats.archives import reading_zip
from solekey.formats.decoding import decode
from solekey.formats.files import check_writable, make_folder, read_bytes, read_limited, write_file, writing_to
from solekey.model import limits
from solekey.model.errors import PuzzleError

# In the order of writing. The statement is first, since it is what marks the other two as a certificate's.
_STATEMENT, _FORMULA, _PROOF = _NAMES = ("solution.json", "formula.cnf", "proof.drat")
_FIELDS = {"puzzle", "rules", "kind"}


class Certificate(NamedTuple):
    # The puzzle, its rules, and its `key` or else its several `solutions`.
    statement: dict[str, Any]
    # In DIMACS.
    formula: str
    # In DRAT.
    proof: str


def read_certificate(path: Path) -> Certificate:
    if not os.path.exists(path):
        raise PuzzleError("there is no such folder or zip file")
    if os.path.isdir(path) and not (path / _STATEMENT).exists() and (inner := sorted(path.glob(f"*/{_STATEMENT}"))):
        raise PuzzleError(f"each certificate here has a folder of its own; name one, such as {inner[0].parent}")
    statement, formula, proof = [_text_of(path / name) for name in _NAMES] if path.is_dir() else _unzipped(path)
    return Certificate(_statement_in(statement), formula, proof)


def _text_of(path: Path) -> str:
    try:
        return decode(read_bytes(path, limits.PROOF_BYTES), "utf-8")
    except PuzzleError as error:
        raise error.at(str(path)) from None


def _unzipped(path: Path) -> list[str]:
    """The files may be in a folder there, as they are when someone packs one."""
    if not zipfile.is_zipfile(path):
        raise PuzzleError("a certificate is a folder, or the zip file of one, and this is neither")
    texts = []
    with reading_zip(), zipfile.ZipFile(path) as archive:
        for name in _NAMES:
            members = [member for member in archive.namelist() if member.rpartition("/")[2] == name]
            if len(members) != 1:
                raise PuzzleError(f"a zipped certificate holds one {name}, and this holds {len(members)}")
            with archive.open(members[0]) as stream:
                texts.append(decode(read_limited(stream, limits.PROOF_BYTES), "utf-8"))
    return texts


def damaged_statement() -> PuzzleError:
    return PuzzleError(f"its {_STATEMENT} is damaged, or is not a certificate's")


def _statement_in(text: str) -> dict[str, Any]:
    try:
        statement = json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError):
        raise damaged_statement() from None
    if not isinstance(statement, dict) or not statement.keys() >= _FIELDS:
        raise damaged_statement()
    if ("key" in statement) == ("solutions" in statement):
        raise damaged_statement()
    return statement


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Of a field that stands twice, a person may read the first, and JSON keeps the last."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError(pairs)
    return fields


def older_certificate(folder: Path) -> list[Path]:
    """The files that a new certificate would replace. Raises `PuzzleError` if they are anything but an older one."""
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise PuzzleError("a certificate needs a folder, and this is a file", source=str(folder))
    present = [folder / name for name in _NAMES if os.path.lexists(folder / name)]
    for path in present:
        if present[0].name != _STATEMENT or not _is_of_a_certificate(path):
            cause = "this is no part of a certificate, and would be lost; choose another folder"
            raise PuzzleError(cause, source=str(path))
        with writing_to(path):
            check_writable(path)
    return present


def _is_of_a_certificate(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        if path.name == _STATEMENT:
            return bool(_statement_in(_text_of(path)))
        content = read_bytes(path, limits.PROOF_BYTES)
    except PuzzleError:
        return False
    # A formula starts by naming its variables, and a proof ends with the empty clause.
    return content.startswith(b"c map ") if path.name == _FORMULA else content[-9:].splitlines()[-1:] == [b"0"]


def remove_certificate(folder: Path) -> bool:
    """Whether there was one."""
    files = older_certificate(folder)
    for path in reversed(files):
        with writing_to(path):
            path.unlink()
    return bool(files)


def write_certificate(folder: Path, certificate: Certificate) -> None:
    # So that an interruption cannot leave the files of two certificates together.
    remove_certificate(folder)
    make_folder(folder)
    write_file(folder / _STATEMENT, json.dumps(certificate.statement, ensure_ascii=False, indent=1) + "\n")
    write_file(folder / _FORMULA, certificate.formula)
    write_file(folder / _PROOF, certificate.proof)
