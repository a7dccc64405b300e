"""Ids, titles, text, headings and languages in one plain form, whatever their format."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from curator.records.record import ExistingSubject
from curator.strings import fold
from curator.text.html import strip_html

# Escape sequences that a terminal or a conversion from MARC-8 left, and invisible characters.
_CONTROLS = re.compile(
    r"\x1b(\[[\d;]*m|[(),$-]{1,2}!?[0-Z]|[bgps])"
    r"|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\ud800-\udfff\ufeff\ufffe\uffff]"
)
# OCR writes a hyphen at the end of a line as ¬, and Fraktur's as ⸗.
_LINE_END_HYPHEN = re.compile(r"([-‐\xad¬⸗])[ \t]*(?:\r\n?|\n)[ \t]*")
_BROKEN_WORD = re.compile(rf"\b([^\W\d_]++){_LINE_END_HYPHEN.pattern}(?=([^\W\d_]+))")
_COMPOUND = re.compile(r"\b\w++-\w+")
_CONJUNCTIONS = frozenset(["and", "und", "oder", "och", "eller"])
_LIGATURE = re.compile("[ſﬀ-ﬆ]")
# A heading ends in a full stop by rule, but that of an initial or an abbreviation is its own.
_FINAL_STOP = re.compile(r"(?<!\b\w)(?<!\betc)(?<!\b[Ii]nc)(?<!\b[JS]r)(?<!\.)\.$")

# Each code, then its ISO 639-2 codes and the names that catalogues use.
_LANGUAGES = """af afr afrikaans, am amh amharic, ar ara arabic, az aze azerbaijani,
    be bel belarusian, bg bul bulgarian, bn ben bengali, bo tib bod tibetan, br bre breton,
    bs bos bosnian, ca cat catalan catala, cs cze ces czech cestina, cy wel cym welsh cymraeg,
    da dan danish dansk, de ger deu german deutsch allemand aleman saksa tyska, el gre ell greek,
    en eng english englisch anglais ingles inglese engels englanti engelska, eo epo esperanto,
    es spa spanish espanol espagnol spanisch castellano, et est estonian eesti, eu baq eus basque,
    fa per fas persian, fi fin finnish suomi finska, fo fao faroese,
    fr fre fra french francais franzosisch frances ranska, ga gle irish gaeilge, gd gla,
    gl glg galician galego, gu guj gujarati, ha hau hausa, he heb hebrew, hi hin hindi,
    hr hrv scr croatian hrvatski, hu hun hungarian magyar, hy arm hye armenian, id ind indonesian,
    is ice isl icelandic, it ita italian italiano italien, ja jpn japanese 日本語,
    ka geo kat georgian, kk kaz kazakh, km khm khmer, ko kor korean, ku kur kurdish, la lat latin,
    lb ltz luxembourgish, lo lao, lt lit lithuanian, lv lav latvian, mi mao mri maori,
    mk mac mkd macedonian, ml mal malayalam, mn mon mongolian, mr mar marathi, ms may msa malay,
    mt mlt maltese, my bur mya burmese, nb nob, ne nep nepali, nl dut nld dutch nederlands, nn nno,
    no nor norwegian norsk, pa pan punjabi, pl pol polish polski, pt por portuguese portugues,
    ro rum ron romanian romana, ru rus russian русский, sa san sanskrit, se sme, sk slo slk slovak,
    sl slv slovenian slovene, so som somali, sq alb sqi albanian, sr srp scc serbian, st sot sotho,
    sv swe swedish svenska ruotsi, sw swa swahili, ta tam tamil, te tel telugu, th tha thai,
    tl tgl tagalog, tr tur turkish turkce, uk ukr ukrainian українська, ur urd urdu, uz uzb uzbek,
    vi vie vietnamese, yi yid yiddish, yo yor yoruba, zh chi zho chinese 中文, zu zul zulu"""
_CODES = {name: names[0] for names in map(str.split, fold(_LANGUAGES).split(",")) for name in names}


def plain_id(cell: str) -> str:
    """An id without padding, or the formula that guards its zeros from a spreadsheet: ="007"."""
    id = cell.replace("\N{ZERO WIDTH SPACE}", "").strip()
    return id[2:-1] if len(id) > 2 and id.startswith('="') and id.endswith('"') else id


def plain(text: str) -> str:
    """Text on one line, without HTML or control characters, and with its accents composed."""
    if text.isascii() and text.isprintable() and "<" not in text and "&" not in text:
        return " ".join(text.split())  # Most text is so, and needs none of the slower steps.
    text = " ".join(_unbroken(strip_html(text)).split())
    if not text.isprintable():
        text = " ".join(_CONTROLS.sub("", text).split())
    if text.isascii():
        return text
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", text)


def _unbroken(text: str) -> str:
    """Text with the words that were hyphenated at the end of a line made whole."""
    if not ("\n" in text or "\r" in text) or not _LINE_END_HYPHEN.search(text):
        return text
    compounds = set(_COMPOUND.findall(text.lower()))

    def mend(found: re.Match[str]) -> str:
        start, hyphen, end = found.groups()
        if hyphen in "-‐":
            if end in _CONJUNCTIONS:  # As in "pre- and post-war".
                return found[0]
            if (start.islower() and not end.islower()) or f"{start}-{end}".lower() in compounds:
                return f"{start}-"
        return start

    return _BROKEN_WORD.sub(mend, text)


def paragraphs(parts: Iterable[str]) -> str:
    """The distinct parts as plain text, one to a line."""
    return "\n".join(dict.fromkeys(filter(None, map(plain, parts))))


def heading(
    parts: Iterable[str], uri: str = "", vocabulary: str = "", field: str = ""
) -> ExistingSubject:
    """A subject from its main heading and its subdivisions."""
    text = "--".join(filter(None, (plain(part).rstrip(" ,;:") for part in parts)))
    return ExistingSubject(_FINAL_STOP.sub("", text), uri, vocabulary, field)


def headings(text: str, uri: str = "", vocabulary: str = "") -> list[ExistingSubject]:
    """The subjects in a list with semicolons between them. The one in '&amp;' does not count."""
    return [heading(part.split("--"), uri, vocabulary) for part in strip_html(text).split(";")]


def distinct(subjects: Iterable[ExistingSubject]) -> tuple[ExistingSubject, ...]:
    return tuple(dict.fromkeys(subject for subject in subjects if subject.text))


@lru_cache(maxsize=1024)
def language_code(stated: str) -> str:
    """'en' for 'eng', 'en_US', 'English; French' or a URI that ends in 'eng'. Else empty."""
    stated = stated.strip()[:200]
    if stated.startswith("http"):
        stated = stated.rpartition("/")[2]
    # A short word that begins a phrase is no code: 'En français', 'No linguistic content'.
    first = re.search(r"[^\W\d_]+", re.sub(r"^\w\w (?=\w{4})", "", fold(stated)))
    return _CODES.get(first[0], "") if first else ""
