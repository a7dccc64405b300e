"""Why a subject may fit a text, in words for the librarian."""

import numpy as np

from curator.strings import counted, listed
from curator.tagging.arrays import Numbers, greatest, values_at
from curator.tagging.collection import AnalysedCollection
from curator.tagging.data import Evidence
from curator.tagging.features import Clues
from curator.tagging.posterior import Posterior

_MOST_WORDS = 4
_MOST_PEERS = 200
_FEW_WORDS = 3
# How many times commoner a word is in the subject's texts than in all, if it speaks for it.
_LEAST_LIFT = 3
_CLOSE, _HEAVY = 0.4, 0.1


def explain(text: int, clues: Clues, posterior: Posterior) -> Evidence:
    collection = posterior.candidates.collection
    texts, corpus, meanings = collection.texts, collection.texts.corpus, collection.meanings.rows
    span = slice(*corpus.starts[text : text + 2])
    # Each lemma as the text first writes it.
    forms = zip(corpus.words[span].tolist(), corpus.written[span].tolist(), strict=True)
    written = {lemma: corpus.forms[form] for lemma, form in reversed(list(forms))}
    lemmas, alone = texts.words[[text]].indices, np.array([text], np.int32)
    said = {name: float(column[0]) for name, column in clues.wording.at(alone).items()}
    own = [n for n in dict.fromkeys(corpus.words[span].tolist()) if n in clues.wording.lemmas]
    likely = int(np.clip((posterior.log_odds > 0).sum(), 5, _MOST_PEERS))
    peers = posterior.texts[greatest(posterior.log_odds, likely)]
    peers = peers[peers != text]
    shared = [n for n in _typical(collection, lemmas, peers) if n not in own][:_MOST_WORDS]

    def quoted(numbers: list[int]) -> str:
        return listed([written[number] for number in numbers[:_MOST_WORDS]])

    sentences = []
    if said["named"]:
        place = "title" if said["in_title"] else "text"
        how = "names the subject" if said["preferred"] else "has another name for the subject"
        sentences.append(f"The {place} {how}: {quoted(own)}.")
    elif own:
        sentences.append(f"It has part of the subject’s wording: {quoted(own)}.")
    if (weight := float(values_at(clues.topic, clues.weights, alone)[0])) >= _HEAVY:
        sentences.append(f"The subject’s topic has a weight of {weight:.2f} in it.")
    if shared:
        sentences.append(f"It shares {quoted(shared)} with the subject’s other records.")
    elif len(peers) and (meanings[peers] @ meanings[text]).max() >= _CLOSE:
        sentences.append("In meaning it is close to the subject’s other records.")
    for given, whose in (
        (posterior.candidates.is_catalogued, "Your catalogue gives"),
        (posterior.yes_counts > 0, "You gave"),
    ):
        others = posterior.texts[given & (posterior.texts != text)]
        if alike := int((meanings[others] @ meanings[text] >= _CLOSE).sum()):
            sentences.append(f"{whose} the subject to {counted(alike, 'record')} like it.")
    if not sentences:
        sentences.append("Little in the record speaks for the subject.")
    if len(lemmas) <= _FEW_WORDS:
        sentences.append(f"It has only {counted(len(lemmas), 'word')} to go by.")
    return Evidence(tuple(sentences), frozenset(corpus.lemmas[n] for n in own + shared))


def _typical(collection: AnalysedCollection, lemmas: Numbers, peers: Numbers) -> list[int]:
    """Those of the lemmas that are much commoner in these texts than in all, the most so first."""
    texts = collection.texts
    holders = texts.words[peers][:, lemmas].sign().sum(axis=0)
    here, overall = holders / max(1, len(peers)), (texts.frequencies[lemmas] - 1) / len(texts)
    is_typical = (holders >= 2) & (here >= np.minimum(_LEAST_LIFT * overall, (1 + overall) / 2))
    order = np.argsort(-here * texts.rarity[lemmas] ** 2, kind="stable")
    return list(lemmas[order][is_typical[order]].tolist())
