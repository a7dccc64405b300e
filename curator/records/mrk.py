"""MarcEdit's text form of MARC, .mrk: a field on each line, as in '=650  \\0$aBees.'

pymarc's reader of it leaves the mnemonics and the backslashes as they are, and takes a file with
Windows line ends for one record.
"""

import re
import unicodedata
from html.entities import html5

from curator.records.marc_charsets import from_marc8, to_marc8

LEADER = re.compile(r"=(LDR|000)\s", re.IGNORECASE)
START = re.compile(
    r'(?==00\d\s)|(?:[^\r\n"]{0,200}+(?:\r\n?+|\n)){0,10}?(?==(LDR|000)\s)', re.IGNORECASE
)
"""Any lines of remarks that a file has above its first record."""

_LINE = re.compile(r"^=(\w{3})[ \t\xa0]{1,2}(.*(?:\n(?!=\w{3}\s).*)*)", re.MULTILINE)
_MNEMONIC = re.compile(r"\{(\w{2,10})\}")
_RESERVED = {"$": "{dollar}", "\\": "{bsol}", "{": "{lcub}", "}": "{rcub}"}
# MARCMaker's names for the bytes of MARC-8 from A1 and from E0 on.
_LETTERS = """Lstrok Ostrok Dstrok THORN AElig OElig softsign middot flat reg plusmn Ohorn Uhorn
    mlrhring - mllhring lstrok ostrok dstrok thorn aelig oelig hardsign inodot pound eth - ohorn
    uhorn - - deg scriptl phono copy sharp iquest iexcl szlig euro"""
_ACCENTS = """hooka grave acute circ tilde macr breve dot uml caron ring llig rlig rcommaa dblac
    candra cedil ogon dotb dbldotb ringb dblunder under commab rcedil breveb ldbltil rdbltil - -
    commaa"""
_BYTES = {
    name: bytes([code])
    for names, first in ((_LETTERS, 0xA1), (_ACCENTS, 0xE0))
    for code, name in enumerate(names.split(), first)
    if name != "-"
} | {"esc": b"\x1b"}
_NAMES = {byte[0]: f"{{{name}}}" for name, byte in _BYTES.items()}


def from_mrk(text: str) -> list[tuple[str, str]]:
    """Each line's tag and its content as ISO 2709 spells it. The leader's tag is 'LDR'."""
    fields = []
    for tag, content in _LINE.findall(re.sub(r"\r\n?", "\n", text)):
        tag = "LDR" if tag == "000" else tag.upper()
        content = content.rstrip("\n").replace("\n", " ")
        if tag == "LDR" or tag < "010":
            content = content.replace("\\", " ")
        else:
            indicators, mark, rest = content.partition("$")
            content = indicators.replace("\\", " ").rjust(2) + (mark + rest).replace("$", "\x1f")
        fields.append((tag, _spelt_out(content) if "{" in content or "&#x" in content else content))
    return fields


def to_mrk(tag: str, content: str, *, in_marc8: bool = False) -> str:
    """A data field's line, without a line end. `in_marc8` spells accents as mnemonics."""
    body = content[2:].translate(str.maketrans(_RESERVED))
    if in_marc8:
        body = to_marc8(body).decode("latin-1").translate(_NAMES)
    return f"={tag}  " + content[:2].replace(" ", "\\") + body.replace("\x1f", "$")


def _spelt_out(content: str) -> str:
    """The mnemonics as letters. They name MARC-8's bytes, so the content is decoded as MARC-8."""
    parts = _MNEMONIC.split(content)
    data = b"".join(
        _named(part) if index % 2 else to_marc8(part) for index, part in enumerate(parts)
    )
    return unicodedata.normalize("NFC", from_marc8(data))


def _named(name: str) -> bytes:
    if name in _BYTES:
        return _BYTES[name]
    if re.fullmatch("[0-9A-F]{2}", name):
        return bytes.fromhex(name)
    # The other mnemonics, such as {eacute} and {dollar}, are SGML's, which HTML took over.
    return to_marc8(html5.get(f"{name};", f"{{{name}}}"))
