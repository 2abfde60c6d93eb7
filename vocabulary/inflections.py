"""simplemma's word forms, a few thousand at a time. Finnish has 3.5 million, which are too many to hold as strings."""

from collections.abc import Iterator
from itertools import islice
from operator import itemgetter

import simplemma
from simplemma.strategies import dictionaries

from solekey.vocabulary.indexing import PART

# The release whose private reader is known to work as it is used here.
_KNOWN_RELEASE = "2.0.0"


def inflected_forms(code: str) -> Iterator[list[str]]:
    if simplemma.__version__ == _KNOWN_RELEASE:
        return _read_once(code)
    return _read_twice(code)


def _read_twice(code: str) -> Iterator[list[str]]:
    """The public way, which first builds a table for look-ups. That adds 3 s to Finnish."""
    forms = iter(dictionaries.StreamDictionaryFactory(cache_max_size=0).get_dictionary(code))
    while part := list(islice(forms, PART)):
        yield part


def _read_once(code: str) -> Iterator[list[str]]:
    data = dictionaries.dictionary_factory._read_decompressed(code)
    _, _, start = dictionaries.frontcode._read_header(data)
    forms = map(itemgetter(1), dictionaries.frontcode._iter_records(data, start))
    while part := list(islice(forms, PART)):
        yield b"\n".join(part).decode().split("\n")
