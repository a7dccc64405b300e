"""Subjects: what a record may be tagged with. Plain data, which every layer shares."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache


@dataclass(frozen=True)
class Heading:
    """Everything an export needs of a heading, so that a project can do without the vocabulary."""

    text: str
    """The preferred label. Subdivisions are joined by '--'."""
    uri: str
    """Empty for a heading that has none, such as one built from parts."""
    vocabulary: str
    """The MARC source code: 'lcsh', 'mesh', 'fast', 'aat', or the one the user gave."""
    language: str = ""
    """A BCP 47 tag, where known."""
    broader: tuple[str, ...] = ()
    """The preferred labels of its broader terms."""
    kinds: str = ""
    """A letter for each part of the text, the main heading first, as MARC codes subdivisions:
    'x' topic, 'y' period, 'z' place, 'v' form. Empty where the kinds are unknown."""
    field: str = ""
    """The MARC 21 field of its kind: 600, 610, 611, 630, 647, 648, 650, 651 or 655. It is 653
    where a vocabulary mixes kinds and does not state this one's. Empty means 650, or 651 for
    a place."""
    indicator: str = ""
    """The field's first indicator, where its source gives one."""
    coded: tuple[tuple[str, str], ...] = ()
    """Its subfields, where its source gives them, as for a name with dates."""

    @property
    def is_place(self) -> bool:
        """Whether the main heading is known to be a geographic name."""
        return self.field == "651" or (not self.field and self.kinds.startswith("z"))

    @property
    def subfields(self) -> list[tuple[str, str]]:
        """The text as MARC subfields: 'a', then each subdivision, as 'x' if its kind is unknown."""
        if self.coded:
            return [(code, value) for code, value in self.coded]
        parts = parts_of(self.text)
        codes = self.kinds if len(self.kinds) == len(parts) else "x" * len(parts)
        return list(zip("a" + codes[1:], parts, strict=True))


@dataclass(frozen=True)
class Subject:
    """A heading, or a label that was typed or suggested."""

    label: str
    heading: Heading | None = None

    @classmethod
    def of(cls, heading: Heading) -> "Subject":
        return cls(heading.text, heading)

    @property
    def uri(self) -> str:
        return self.heading.uri if self.heading else ""

    @property
    def key(self) -> str:
        """What tells subjects apart: the URI, or the text where there is none."""
        return uri_key(self.uri) if self.uri else label_key(self.label)


def is_uri(name: str) -> bool:
    return name.strip().lstrip("<").lower().startswith(("http://", "https://", "urn:"))


def uri_key(uri: str) -> str:
    """Equal for two spellings of one URI: catalogues write both 'http' and 'https'."""
    return f"<{uri.strip().strip('<>').replace('https://', 'http://', 1)}>"


@lru_cache(4096)
def label_key(label: str) -> str:
    """Equal for two labels that are one heading: case and a closing full stop do not count."""
    text = " ".join(unicodedata.normalize("NFC", label).casefold().split())
    return text.replace(" -- ", "--").rstrip(" .")


def parts_of(text: str) -> list[str]:
    """A heading's main part and then its subdivisions."""
    return [part.strip() for part in text.split("--") if part.strip()] or [text]
