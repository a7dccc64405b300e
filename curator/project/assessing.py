"""Assessing a project's topics by their words and their records."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from curator.advice.scoring.assess import assess
from curator.advice.scoring.assessment import Assessment
from curator.advice.scoring.evidence import top_words
from curator.advice.scoring.references import References
from curator.advice.scoring.words import read_word
from curator.progress import Progress
from curator.project.project import Project

# Fewer records say less about English words than the lexicon does.
_AMPLE_RECORDS = 200
_KNOWN_IN_ENGLISH = 0.8


def assess_topics(
    project: Project, words: Mapping[str, Sequence[str]], references: References, progress: Progress
) -> dict[str, Assessment]:
    """An assessment of each topic in `words`, which holds the words that are not struck out."""
    records = None
    if words and are_records_needed(project, references):
        from curator.advice.scoring.record_evidence import BEST_RECORDS, TopicRecords
        from curator.project.analysis import corpus_of

        corpus, best = corpus_of(project, progress), []
        places = {id: place for place, id in enumerate(project.topics)}
        for id, place in places.items():
            progress.update("Reading the topics' records", place, len(places))
            best.append(project.catalogue.best_records(id, BEST_RECORDS))
        found = TopicRecords(corpus, [topic.words for topic in project.topics.values()], best)
        if found.is_of_model:
            references, records = replace(references, language=corpus.language), []
            for id, kept in words.items():
                progress.check()
                records.append(found.evidence(places[id], top_words(kept)))
    strictness = project.settings().strictness
    assessments = assess(list(words.values()), references, progress, strictness, records)
    return dict(zip(words, assessments, strict=True))


def are_records_needed(project: Project, references: References) -> bool:
    catalogue = project.catalogue
    if not (catalogue.has_text.any() and project.shares()):
        return False
    if len(catalogue) >= _AMPLE_RECORDS:
        return True
    words = [word for topic in project.topics.values() for word in top_words(topic.words)]
    read = [read_word(word, references.lexicon) for word in words]
    known = sum(word.familiarity > 0 or word.is_recognised for word in read)
    return known < _KNOWN_IN_ENGLISH * len(read)
