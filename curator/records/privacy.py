"""Whether a record's catalogue keeps it from the public. In doubt, a record counts as private."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from curator.io.markup import Element, local_name, parse_xml, text_of
from curator.records.cleaning import plain
from curator.records.column_names import words_of
from curator.records.jsonl import fields_of
from curator.records.marc_codec import as_text
from curator.records.record import TABLE_KINDS, Record, RecordSource
from curator.strings import fold

_YES = frozenset(
    "1 1.0 -1 true t yes y x ✓ ✔ checked on ja oui si sim wahr vrai verdadero".split()  # noqa: SIM905
)
_NO = frozenset(
    "0 0.0 false f no n unchecked off nein non nee nej nao falsch faux falso".split()  # noqa: SIM905
)
# Names of columns in which a yes hides the record.
_HIDES = re.compile(
    r"suppress|private|withdrawn|deleted|hidden|\bhide\b|restricted|confidential|embargo|"
    r"\binternal\b|unpublished|non ?public|not public|\bdraft\b|staff only|do not|gesperrt|prive"
)
# Names of columns in which a no hides it.
_SHOWS = re.compile(
    r"\bpublic\b|\bpublish(ed)?\b|discoverable|visib|in archive|\bweb\b|webinclude|\bopac\b|"
    r"\bdisplay\b|offentlich|sichtbar|\bpublie\b|\bpublico\b|^status$"
)
# Names of columns in which a word of `_HIDDEN_STATE` hides it.
_STATES = re.compile(
    r"status|\bstate\b|visib|\baccess\b|audience|privacy|\baction\b|restriction|\bstatut\b|permission"
)
_HIDDEN_STATE = re.compile(
    r"\b(private|suppress\w*|withdraw\w*|deleted?|expunge|hidden|restricted|confidential|draft|"
    r"embargo\w*|internal|unpublished|closed|staff|authenticated|inactive|deaccessioned|pending|"
    r"(not|non)[ -]?(for )?(publi\w*|discoverable|visible)|prive|privat|privado|intern|gesperrt)\b"
)
_DENIED = re.compile(r"\b(not|no|non)[ -](restricted|embargo\w*|suppressed|private)")
_MARC_TAGS = frozenset(["942", "998", "999", "STA", "DEL"])


def is_private(record: Record, source: RecordSource) -> bool:
    """Marked private, suppressed, withdrawn, deleted or not discoverable, by its `original`."""
    original = record.original
    if not original or source.kind == "citations":
        return False
    if source.kind in TABLE_KINDS:
        return _is_marked(zip(source.details["header"], json.loads(original), strict=False))
    if source.kind == "jsonl":
        return _is_marked(fields_of(original).items()) or _shows_hidden_values(record)
    if source.kind in ("marc", "unimarc"):
        return _is_suppressed(original)
    root = parse_xml(original)
    if root.get("audience") == "internal" or root.get("public") == "0":
        return True
    return _is_marked(_statements(root))


def _is_marked(values: Iterable[tuple[str, str]]) -> bool:
    for name, cell in values:
        hides, shows, states = _meaning(name)
        if not (hides or shows or states):
            continue
        for value in map(fold, re.split(r"\|+|\x1f", cell)):
            if (hides and value in _YES) or (shows and not hides and value in _NO):
                return True
            if _HIDDEN_STATE.search(_DENIED.sub("", value)):
                return True
    return False


@lru_cache(maxsize=4096)
def _meaning(name: str) -> tuple[bool, bool, bool]:
    """Whether the name is one of `_HIDES`, of `_SHOWS` and of `_STATES`."""
    words = " ".join(words_of(name))
    if re.search(r"public domain|copyright|peer|marital|access points?|notes?$", words):
        return False, False, False
    return bool(_HIDES.search(words)), bool(_SHOWS.search(words)), bool(_STATES.search(words))


def _is_suppressed(original: bytes) -> bool:
    marc = as_text(original, tags=_MARC_TAGS)
    # FOLIO's own 999 has the indicators ff. Sierra exports its suppression code in 998.
    folio = [
        v for f in marc.fields if f.tag == "999" and f.indicators == "ff" for v in f.values("t")
    ]
    koha = marc.values("942", "n")
    sierra = marc.values("998", "ef")
    aleph = " ".join([*marc.values("STA", "a"), "deleted" if marc.values("DEL", "a") else ""])
    return (
        marc.leader[5:6] == "d"
        or any(fold(flag) in _YES for flag in [*koha, *folio])
        or any(code.strip() in ("n", "d") for code in sierra)
        or _HIDDEN_STATE.search(fold(aleph)) is not None
    )


def _statements(root: Element) -> Iterator[tuple[str, str]]:
    """The name and text of each element that says who may see the record."""
    for element in root.iterchildren("*"):
        name = " ".join(filter(None, map(element.get, ("element", "qualifier", "type"))))
        if local_name(element) not in ("accessrestrict", "userestrict"):
            yield f"{local_name(element)} {name}", text_of(element)


def _shows_hidden_values(record: Record) -> bool:
    """Release 1 read the private values of a public Omeka S item into its title and text."""
    shown = "\n".join([record.title, record.text, *(subject.text for subject in record.subjects)])
    hidden: list[str] = []

    def note(item: dict[str, Any]) -> None:
        if item.get("is_public") is False:
            hidden.append(plain(str(item.get("@value", ""))))

    if b'"is_public"' in record.original:
        json.loads(record.original, object_hook=note, parse_int=str, strict=False)
    return any(value in shown.split("\n") for value in hidden if value)
