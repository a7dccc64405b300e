"""Plain text from text that may hold some HTML, as catalogues' descriptions often do."""

import html
import re

_INLINE = "a|abbr|b|big|cite|code|em|font|i|italic|mark|q|s|small|span|strong|sub|sup|tt|u"
_BLOCK = (
    "address|article|blockquote|body|br|caption|center|dd|div|dl|dt|figcaption|figure|h[1-6]|"
    "head|hr|html|iframe|img|li|link|meta|ol|p|pre|section|table|tbody|td|th|thead|title|tr|ul"
)
# A script, style or comment. One that is never closed is kept, as in "On <style> in prose". It
# still matches, to the end of the text, because failing at each opening would take quadratic time.
_HIDDEN = re.compile(
    r"<(script|style)\b[^<>]*>.*?(?:(</\1\s*>)|\Z)|<!--.*?(?:(-->)|\Z)", re.I | re.S
)
_INLINE_TAG = re.compile(rf"</?({_INLINE})(\s[^<>=]*=[^<>]*|\s*/?)>", re.I)
_BLOCK_TAG = re.compile(
    rf"</?({_BLOCK}|[a-z]\w*:[a-z][\w-]*)(\s[^<>=]*=[^<>]*|\s*/?)>|<[!?][a-z\[][^<>]*>", re.I
)
_ENTITY = re.compile(r"&#?\w{1,32};")


def strip_html(text: str) -> str:
    """Text without HTML's tags and entities. 'x < y', '<1990-1995>' and 'R&D' stay as they are."""
    # Exports often escape their HTML a second or third time.
    for _ in range(3):
        if "&" not in text:
            break
        text = unescaped(text)
    if "<" in text:
        text = _HIDDEN.sub(lambda found: " " if found[2] or found[3] else found[0], text)
        text = _BLOCK_TAG.sub(" ", _INLINE_TAG.sub("", text))
    return text


def unescaped(text: str) -> str:
    """Only entities that end in a semicolon: `html.unescape` alone would spoil 'a=1&copy=2'."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
