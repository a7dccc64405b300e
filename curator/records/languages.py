"""The language that a record states, as an ISO 639-1 code."""

import re
from functools import lru_cache

from curator.strings import fold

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


@lru_cache(maxsize=1024)
def language_code(stated: str) -> str:
    """'en' for 'eng', 'en_US', 'English; French' or a URI that ends in 'eng'. Else empty."""
    stated = stated.strip()[:200]
    if stated.startswith("http"):
        stated = stated.rpartition("/")[2]
    # A short word that begins a phrase is no code: 'En français', 'No linguistic content'.
    first = re.search(r"[^\W\d_]+", re.sub(r"^\w\w (?=\w{4})", "", fold(stated)))
    return _CODES.get(first[0], "") if first else ""
