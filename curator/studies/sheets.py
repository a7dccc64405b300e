"""Reading colleagues' answers from a spreadsheet, however it was typed or saved."""

import re
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from curator.errors import CuratorError, FileError, explained
from curator.io.files import check_size
from curator.io.tables import Table, name_key, open_table, parse_number
from curator.progress import Progress
from curator.project.history import Change, Key
from curator.project.project import Project
from curator.strings import fold, spreadsheet_safe
from curator.studies import forms
from curator.studies.answers import rater_name
from curator.studies.detection import IntrusionAnswer
from curator.studies.intrusion import IntrusionQuestion, IntrusionTest, shown_words
from curator.studies.ratings import SCALE, Rating
from curator.topics import TOP_WORDS, Topic

MAX_BYTES = 50_000_000

_ROWS_ABOVE_HEADER = 50
_SPELLINGS = {
    forms.RATER: ("rater name", forms.NAME, "name", "reviewer"),
    forms.TEST: (),
    forms.TOPIC: ("topic id", "topic number", "topic no", "id"),
    forms.WORDS: ("top words", "topic words"),
    forms.RATING: ("rating 1-3", "rating 1 to 3", "score", "usefulness", "usefulness 1-3"),
    forms.BEST: ("best words", "best"),
    forms.WORST: ("worst word", "worst"),
    forms.LABEL: ("labels", "suggested label", "topic label"),
    forms.ODD: ("odd word", "odd words", "odd one out"),
}
_COLUMNS = {name_key(other): name for name, more in _SPELLINGS.items() for other in (name, *more)}
_ANSWER_COLUMNS = (forms.RATING, forms.BEST, forms.WORST, forms.LABEL, forms.ODD)
_NOTHING = ("", "na", "none")
_OTHER_MODEL = "These answers seem to be about another model."
_UNCHECKED = (
    f"has no “{forms.WORDS}” column, so its topics were matched by number alone. Undo the merge if "
    "it was about another model."
)
_NO_HEADER = (
    f"it has no columns called “{forms.TOPIC}” and “{forms.RATING}”, or “{forms.TOPIC}” and "
    f"“{forms.ODD}”, so it holds no answers."
)


def read_sheets(
    path: Path, project: Project, progress: Progress, encoding: str | None = None
) -> list[Change]:
    """The answers in every sheet. The first bad row raises `FileError`."""
    with explained(path):
        size = path.stat().st_size
    check_size(path, size, size, MAX_BYTES)
    table = open_table(path, encoding=encoding)
    reader = _Reader(project, progress)
    read = [reader.read(replace(table, sheet=sheet)) for sheet in table.sheets or ("",)]
    if not any(read):
        raise FileError(path, _NO_HEADER)
    return [change for _, change in reader.found.values()]


class _Reader:
    """Gathers the answers of one file."""

    def __init__(self, project: Project, progress: Progress) -> None:
        self.found: dict[Key, tuple[str, Change]] = {}
        """Each answer, after the row that gave it."""
        self._topics = project.topics
        self._by_key = {_id_key(topic_id): topic for topic_id, topic in project.topics.items()}
        self._top_words = {w for topic in project.topics.values() for w in topic.words[:TOP_WORDS]}
        self._progress = progress

    def read(self, table: Table) -> bool:
        """Take in one sheet, and return whether it is a table of answers.

        Several forms may be pasted one under another, each with its own name and header.
        """
        rater, width = "", 0
        columns: dict[str, int] = {}
        with closing(table.rows(self._progress)) as rows:
            for count, row in enumerate(rows):
                place = f"row {row.number:,}" + (f" of “{table.sheet}”" if table.sheets[1:] else "")
                try:
                    if _is_header(row.cells):
                        width, columns = len(row.cells), _columns(row.cells)
                        if forms.WORDS not in columns:
                            self._progress.warn(f"{table.path.name} {_UNCHECKED}")
                    elif forms.RATER not in columns and (name := _name_in(row.cells)) is not None:
                        rater = name
                    elif not columns:
                        if count >= _ROWS_ABOVE_HEADER:
                            break
                    elif not table.sheet and any(row.cells[width:]):
                        raise CuratorError(
                            "It has more cells than the header. Put quotation marks around any "
                            f"cell that holds “{table.separator}”."
                        )
                    else:
                        cells = {name: _typed(row.cell(at)) for name, at in columns.items()}
                        self._take(cells, cells.get(forms.RATER) or rater, place)
                except CuratorError as error:
                    raise FileError(table.path, f"{place}: {error}") from None
        return bool(columns)

    def _take(self, cells: dict[str, str], typed_rater: str, place: str) -> None:
        shown = cells.get(forms.WORDS, "").split(", ")
        given = filter(None, map(cells.get, _ANSWER_COLUMNS))
        if all(name_key(typed) in _NOTHING and typed not in shown for typed in given):
            return
        rater, topic = rater_name(typed_rater), self._topic(cells[forms.TOPIC])
        if forms.RATING in cells:
            change = Change("ratings", (rater, topic.id), _rating(cells, topic))
        else:
            test = IntrusionTest.named(cells.get(forms.TEST, ""))
            question = self._question(cells, test, topic)
            answer = IntrusionAnswer(
                question, _picked(cells[forms.ODD], question.words)
            ).checked_json()
            change = Change("intrusion_answers", (rater, test.name, topic.id), answer)
        earlier, first = self.found.setdefault((fold(rater), *change.key[1:]), (place, change))
        if first.value != change.value:
            raise CuratorError(f"{rater} answered topic {topic.id} differently in {earlier}.")

    def _topic(self, typed: str) -> Topic:
        if not typed:
            raise CuratorError("The topic’s number is missing.")
        topic = self._topics.get(typed) or self._by_key.get(_id_key(typed))
        if topic is None:
            raise CuratorError(f"This project has no topic “{typed}”. {_OTHER_MODEL}")
        return topic

    def _question(
        self, cells: dict[str, str], test: IntrusionTest, topic: Topic
    ) -> IntrusionQuestion:
        """The question as the row shows it. Made anew, it would differ once topics are added."""
        if not cells.get(forms.WORDS):
            raise CuratorError(f"The question’s six words are missing from “{forms.WORDS}”.")
        rest = f", {cells[forms.WORDS]}, "
        for word in shown_words(topic):
            rest = rest.replace(f", {word}, ", ", ", 1)
        intruder = rest[2:-2]
        if intruder not in self._top_words:
            raise CuratorError(f"These are not the words of topic {topic.id}. {_OTHER_MODEL}")
        question = IntrusionQuestion.of(topic, test, intruder)
        _check_words(cells, topic, question.words)
        return question


def _name_in(cells: Sequence[str]) -> str | None:
    """The name in a row such as 'Your name, A' or 'Rater: A'. None for any other row."""
    first, *rest = filter(None, cells)
    prompt, _, in_same_cell = first.partition(":")
    if _COLUMNS.get(name_key(prompt)) != forms.RATER:
        return None
    return _typed(in_same_cell.strip() or " ".join(rest))


def _is_header(cells: Sequence[str]) -> bool:
    names = {_COLUMNS.get(name_key(cell)) for cell in cells}
    return forms.TOPIC in names and (forms.RATING in names or forms.ODD in names)


def _columns(header: Sequence[str]) -> dict[str, int]:
    """Where each column is. Its own name wins over another spelling, as 'Topic' over 'ID'."""
    keys = [name_key(cell) for cell in header]
    columns = {}
    for name in _SPELLINGS:
        found = [column for column, key in enumerate(keys) if key == name_key(name)]
        found = found or [column for column, key in enumerate(keys) if _COLUMNS.get(key) == name]
        if len(found) > 1:
            raise CuratorError(
                f"Two columns could be “{name}”. Keep one, and give each rater their own rows."
            )
        if found:
            columns[name] = found[0]
    return columns


def _typed(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking text for a formula."""
    return cell[1:] if cell == spreadsheet_safe(cell[1:]) else cell


def _id_key(typed: str) -> str | float:
    """Equal for '7', '07', '7.0' and 'Topic 7'."""
    text = fold(typed).removeprefix("topic").strip(" #_'")
    number = parse_number(text)
    return text if number is None else number


def _rating(cells: dict[str, str], topic: Topic) -> dict[str, Any]:
    words = topic.words[:TOP_WORDS]
    _check_words(cells, topic, words)
    best = _picked(cells.get(forms.BEST, ""), words)
    if len(best) > 1:
        raise CuratorError(f"Give one best word, not “{cells[forms.BEST]}”.")
    label = cells.get(forms.LABEL, "")
    return Rating(
        _score(cells[forms.RATING]),
        best[0] if best else "",
        _picked(cells.get(forms.WORST, ""), words),
        "" if name_key(label) in _NOTHING else label,
    ).checked_json(topic)


def _score(typed: str) -> int:
    for score, meaning in SCALE.items():
        in_words = (name_key(meaning), name_key(f"{score} {meaning}"))
        if parse_number(typed) == score or name_key(typed) in in_words:
            return score
    raise CuratorError(f"A rating is 1, 2 or 3, not “{typed}”." if typed else "It has no rating.")


def _check_words(cells: dict[str, str], topic: Topic, words: Sequence[str]) -> None:
    typed = cells.get(forms.WORDS, "")
    if typed and name_key(typed) != name_key("".join(words)):
        raise CuratorError(
            f"Here topic {topic.id} has “{', '.join(words)}”, not “{typed[:200]}”. {_OTHER_MODEL}"
        )


def _picked(typed: str, words: Sequence[str]) -> tuple[str, ...]:
    """The words that a cell names, in its order, however they are separated."""
    spellings = {name_key(word): word for word in reversed(words)}
    spellings |= {word.casefold(): word for word in reversed(words)} | {w: w for w in words}

    def find(text: str) -> str | None:
        keys = (text, text.casefold(), name_key(text))
        return next((spellings[key] for key in keys if key and key in spellings), None)

    picked = []
    for part in [typed] if typed in words else re.split(r"[,;|\n]", typed):
        pieces = [part.strip()] if find(part.strip()) else re.split(r"[\s/]+", part.strip())
        for piece in pieces:
            if word := find(piece):
                picked.append(word)
            elif name_key(piece) not in ("and", "or", "") and name_key(part) not in _NOTHING:
                raise CuratorError(f"“{piece[:200]}” is not one of “{', '.join(words)}”.")
    return tuple(dict.fromkeys(picked))
