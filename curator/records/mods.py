"""Records from MODS 3."""

from curator.io.markup import Element, local_name, text_of
from curator.records.cleaning import distinct, heading, language_code, paragraphs, plain
from curator.records.record import ExistingSubject, Record

_FIELDS = {
    "personal": "600",
    "family": "600",
    "corporate": "610",
    "conference": "611",
    "titleInfo": "630",
    "temporal": "648",
    "topic": "650",
    "occupation": "650",
    "geographic": "651",
    "hierarchicalGeographic": "651",
    "genre": "655",
}
_TERMS = ("topic", "geographic", "temporal", "occupation", "genre")
_NOTES_ON_CONTENT = ("content", "scope and content", "summary", "biographical/historical")


def record(element: Element, original: bytes) -> tuple[Record, list[str]]:
    """The record and its further identifiers. Related items are other works, and are not read."""
    # The title proper is the one without a type.
    infos = sorted(element.iterfind("{*}titleInfo"), key=lambda info: "type" in info.attrib)
    title, *other_titles = [plain(_title(info)) for info in infos] or [""]
    notes = (n for n in element.iterfind("{*}note") if n.get("type", "") in _NOTES_ON_CONTENT)
    parts = [*element.iterchildren("{*}abstract", "{*}tableOfContents"), *notes]
    identifiers = [i for i in element.iterfind("{*}identifier") if i.get("invalid") != "yes"]
    found = Record(
        text_of(element.find("{*}recordInfo/{*}recordIdentifier")),
        title,
        paragraphs([*(other for other in other_titles if other != title), *map(text_of, parts)]),
        distinct(map(subject_in, element.iterfind("{*}subject"))),
        original,
        language=language_code(text_of(element.find("{*}language/{*}languageTerm"))),
    )
    return found, [*map(text_of, identifiers), element.get("ID", "")]


def _title(info: Element) -> str:
    article = text_of(info.find("{*}nonSort"))
    space = "" if article.endswith(("'", "’", "-")) else " "
    title = (article + space + text_of(info.find("{*}title"))).strip()
    rest = info.iterchildren("{*}subTitle", "{*}partNumber", "{*}partName")
    return " : ".join(filter(None, [title, *map(text_of, rest)]))


def subject_in(subject: Element) -> ExistingSubject:
    parts, holders = [], [subject]
    for part in subject:
        name = local_name(part)
        if name in _TERMS:
            parts.append(text_of(part))
        elif name == "name":
            parts.append(", ".join(map(text_of, part.iterfind("{*}namePart"))))
        elif name == "titleInfo":
            parts.append(_title(part))
        elif name == "hierarchicalGeographic":
            parts += map(text_of, part.iterfind("*"))
    # The URI of a part, such as a <topic>, is the heading's only if there is no other part.
    if len(parts) == 1:
        holders += subject.iterfind("*")
    uri, authority = (
        next(filter(None, (holder.get(key) for holder in holders)), "")
        for key in ("valueURI", "authority")
    )
    first = next(subject.iterfind("*"), subject)
    field = _FIELDS.get(first.get("type", "") if local_name(first) == "name" else local_name(first))
    return heading(parts, uri, authority, field or "")
