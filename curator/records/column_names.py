"""What the names of columns mean, in catalogues' exports and in several languages."""

import re
from functools import lru_cache

from curator.strings import fold


def _ranked(names: str) -> dict[str, int]:
    return {name: rank for rank, name in enumerate(fold(names).split())}


# Each list is in order of preference, without spaces. UT, TI and AB are from Web of Science,
# where the column ID holds keywords. DESCRIP and STERMS are PastPerfect's, and 'RECORD #(BIBLIO)'
# is Sierra's.
IDS = _ranked("""ut utuniquewosid id recordid oid itemid docid documentid bibid mmsid controlnumber
    systemnumber recordnumber biblionumber contentdmnumber cdmid dmrecord objectid nodeid eprintid
    contextkey recordbiblio bibnumber ppn 001 uuid identifier identifiant identificador
    identifikator kennung tunniste 记录号 编号 pid handle identifieruri pmid eid refno
    referencecode referencenumber ref objectnumber accessionnumber
    inventarnummer key filename file doi uri referenceurl url number no nr""")
TITLES = _ranked("""title maintitle documenttitle articletitle itemtitle unittitle titel titre
    titulo titolo titol tytul otsikko nimeke tittel nazev naslov cim baslik judul titlu τίτλος
    заглавие название назва عنوان العنوان כותר 题名 标题 題名 標題 书名 書名 タイトル
    제목 245 245a otitle ti headline name""")
TEXTS = _ranked("""text fulltext abstract abstractnote description descriptionabstract descrip
    summary body content contents document transcript transcription synopsis annotation caption
    scopeandcontent scopeandcontents scopecontent scopeandcontentnote scopenote tableofcontents
    descriptiontableofcontents subtitle alternative titlealternative beschreibung zusammenfassung
    inhalt untertitel texte resume texto resumen resumo descripcion descricao descrizione testo
    tekst samenvatting beschrijving beskrivning beskrivelse sammanfattning kuvaus tiivistelma opis
    popis abstrakt streszczenie ozet aciklama περίληψη περιγραφή аннотация описание анотація опис
    текст 摘要 简介 内容简介 描述 概要 抄録 초록 505 520 520a ab""")
SUBJECTS = _ranked("""subject subjects heading headings keyword keywords tags descriptors lcsh mesh
    meshterms sterms searchterms schlagwort schlagworte schlagworter sujet sujets motscles materia
    materias palabrasclave palavraschave assunto assuntos soggetto soggetti trefwoorden onderwerp
    asiasanat amnesord emneord slowakluczowe konu ключевыеслова тема 主题 主题词 关键词
    件名 キーワード 주제 600 610 650 650a 651 651a 653""")
LANGUAGES = _ranked("""language languages languageiso languagecode lang languageofmaterial
    languageoforiginaldocument sprache langue idioma lingua taal kieli sprak jezyk язык
    语种 语言""")

OTHER_MATTERS = frozenset(
    """physical rights license licence copyright file format source journal series host access
    ddc lcc classification count id uri url provenance sponsorship citation private internal staff
    confidential level status type identifier physdesc physique materielle fisica fysieke fysisk
    physische umfang code codes scheme librarian""".split()  # noqa: SIM905
)
"""A column so named holds neither text nor subjects: 'Physical description'."""

NOTES = frozenset(
    _ranked("note notes comment comments remarks bemerkung bemerkungen anmerkungen notas 备注 500")
)
"""Notes serve as text only where a table has no other."""

NOT_CONTENT = OTHER_MATTERS.union(
    NOTES,
    _ranked("""author authors creator contributor publisher publication imprint affiliation
    affiliations address addresses donor credit creditline funding references acknowledgments
    condition condnotes location repository collection relation part contact terms use restrictions
    statement digitization digitisation technical specifications extent dimensions medium custodial
    acquisition history histories bio institution organization organisation department participants
    names people autor auteur verlag editeur editorial rechte droits derechos 作者 出版社
    100 260 264 300 490 506 538 540 588 700"""),
)
"""Words in the names of columns that may hold prose, though not about the item's content."""

_SCHEMA = re.compile(
    r"^(metadata\.)?(dc|dcterms|dublin ?core|item type metadata|bibo|field)\s*[.:_ ]", re.IGNORECASE
)
_SUFFIX = re.compile(r"\s*(\[[\w*-]*\]|(?<=.)@[\w-]+|\^\^\S+|\(\d+\))\s*")
_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d_]{4})(?=\d+$)")


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """A column name's words without its schema or language: 'dc.title[en]' is ('title',)."""
    name = _SUFFIX.sub("", _SCHEMA.sub("", name.strip()[:200]))
    return tuple(re.findall(r"[^\W_]+", fold(_JOINT.sub(" ", name))))


def key_of(name: str) -> str:
    """The name as the lists above spell it. 'Title 2' is 'title'."""
    words = words_of(name)
    is_numbered = len(words) > 1 and words[-1].isdigit() and not words[0].isdigit()
    return "".join(words[:-1] if is_numbered else words)


def is_familiar(name: str) -> bool:
    """Whether catalogues commonly give a column this name."""
    key = key_of(name)
    return key in IDS or key in TITLES or key in TEXTS or key in SUBJECTS


def is_named_as(name: str, meanings: dict[str, int]) -> bool:
    """Whether the name is one of these, perhaps qualified, as 'Abstract (English)' is."""
    words = [word for word in words_of(name) if not word.isdigit()]
    ends = (word for word in (*words[:1], *words[-1:]) if len(word) > 2 or not word.isascii())
    is_named = key_of(name) in meanings or any(word in meanings for word in ends)
    return is_named and OTHER_MATTERS.isdisjoint(words)
