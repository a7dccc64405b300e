"""Each language's stop words.

One list for all languages would not do: 'war', 'hat' and 'man' are stop words in German.
"""

from functools import cache

# English has a list of its own, since the published one holds 'computer', 'fire' and 'higher'.
_ENGLISH = """a about above across after again against all almost along already also although
    always am amid among amongst an and another any are around as at be because been before behind
    being below beside besides between beyond both but by can cannot could did do does doing done
    don't down during each either else etc even ever every few for from further had has have having
    he her here hers herself him himself his how however i if in into is isn't it its itself just
    least less many may me might more most much must my myself near neither no nor not now of off
    often on once one only onto or other others our ours out over own per rather same several shall
    she should since so some such than that the their theirs them themselves then there therefore
    these they this those though through throughout thus to too toward towards under until unto up
    upon us versus very via vs was we were what when where whether which while who whom whose why
    will with within without would yet you your"""
# Words in the published lists that name things, and so are not treated as stop words.
_ABOUT_SOMETHING = {
    "de": "ende gott jahr jahre jahren mann mensch menschen morgen recht rechte tag tage uhr zeit",
    "es": """acuerdo china ciertos día días empleo estado estados fin general horas lugar medio
        mayor nueva nuevo pais país poder tiempo trabajo valor verdad""",
    "fr": """bas droite effet essai état etat été force gens mine naturel naturelle naturelles
        nouveau parole passé personne personnes pièce sein valeur voie""",
    "it": "anni anno casa città consiglio governo lavoro ministro mondo paese stato tempo vita",
    "pt": "água área cidade direita estado grupo local poder povo sistema tempo trabalho valor",
    "sv": "dag dagar liv möjlighet nya rätt liten små stor stora äldre",
}


@cache
def stop_words(language: str) -> frozenset[str]:
    """The lower-case words that only hold a sentence together. Empty for an unknown language."""
    import stopwordsiso

    if language == "en":
        return frozenset(_ENGLISH.split())
    return frozenset(stopwordsiso.stopwords(language)) - about_something(language)


@cache
def about_something(language: str) -> frozenset[str]:
    """The words of the published list of stop words that a record may well be about."""
    return frozenset(_ABOUT_SOMETHING.get(language, "").split())


def languages_with_stop_words() -> list[str]:
    import stopwordsiso

    return sorted(stopwordsiso.langs())
