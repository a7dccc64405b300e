"""A workbook's cell as text."""

import datetime
import re
from functools import lru_cache

# Excel keeps 15 digits of a number, and zeroes the rest.
_DIGITS_KEPT = 15
# XLSX writes a carriage return as _x000D_, and openpyxl does not turn it back.
_CONTROL = re.compile(r"_x(00[01][0-9A-Fa-f])_")
# Quoted text, an escaped character, a run of digit places, a plain literal, or anything else.
_FORMAT_PART = re.compile(r'"([^"]*)"|\\(.)|([0#]+(?:\.0+)?)|([-/ ():+])|.', re.DOTALL)


def shown(value: object, number_format: str = "") -> str:
    """The value as the sheet shows it, unless that would round it.

    So the ids 'MS-0012' and '1999.100' keep their form, and a weight keeps its digits.
    """
    if value is None:
        return ""
    if isinstance(value, str):
        return _CONTROL.sub(lambda code: chr(int(code[1], 16)), value) if "_x00" in value else value
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if isinstance(value, float) and value.is_integer() and abs(value) < 10**_DIGITS_KEPT:
        value = int(value)
    # A number that has lost digits is written as '9.911E+17', so that nobody takes it for an id.
    if 10**_DIGITS_KEPT <= value < 1e300 and (isinstance(value, float) or _is_zeroed(value)):
        return re.sub(r"\.?0+E", "E", f"{value:.{_DIGITS_KEPT - 1}E}")
    return (value >= 0 and _formatted(value, _parts(number_format))) or str(value)


def _is_zeroed(value: int) -> bool:
    lost = str(value)[_DIGITS_KEPT:]
    return len(lost) > 1 and not lost.strip("0")


@lru_cache(maxsize=256)
def _parts(number_format: str) -> tuple[tuple[str, bool], ...]:
    """Each run of digit places, marked True, and each literal. Empty for any richer format."""
    parts = []
    for part in _FORMAT_PART.finditer(number_format.partition(";")[0]):
        if part.lastindex is None:
            return ()
        parts.append((part[part.lastindex], part.lastindex == 3))
    return tuple(parts)


def _formatted(value: float, parts: tuple[tuple[str, bool], ...]) -> str:
    """The value in the format's places; empty if they cannot hold it without rounding."""
    places = [text for text, is_digits in parts if is_digits]
    if not places or any("." in text for text in places[:-1]) or not value < 1e300:
        return ""
    decimals = len(places[-1].partition(".")[2])
    if round(value, decimals) != value:
        return ""
    digits = str(value) if isinstance(value, int) and not decimals else f"{value:.{decimals}f}"
    digits = digits.zfill(len("".join(places).lstrip("#")))
    # Digits fill the places from the right, and the first run takes whatever is left.
    filled, runs = "", len(places)
    for text, is_digits in reversed(parts):
        if is_digits:
            runs -= 1
            cut = -len(text) if runs else 0
            digits, text = digits[:cut], digits[cut:]
        filled = text + filled
    return filled
