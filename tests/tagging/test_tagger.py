"""Confidences, questions, proposals, suggestions and evidence, with the shipped networks."""

from dataclasses import replace

import numpy as np
import pytest

from curator.progress import Progress
from curator.records.record import ExistingSubject
from curator.subjects import Heading, Subject
from curator.tagging.candidates import Approved
from curator.tagging.data import CATALOGUED, DEFAULT_CUTOFF, Verdict
from tests.themes import THEMES

FISHING = set(range(1, 120, 3))
CHURCHES = set(range(2, 120, 3))
PLACES = ["Leeds", "York", "Hull", "Bath", "Derby", "Ripon", "Wells", "Truro", "Ely", "Dover"]


def topic(label, records):
    numbers = np.array(sorted(records), np.int32)
    return Approved(Subject(label), numbers, np.full(len(numbers), 0.9, np.float32))


def confidences(tagger, approved, verdicts=()):
    scores = tagger.learn([approved], verdicts, Progress())[approved.subject.key]
    return dict(zip(*(column.tolist() for column in scores), strict=True))


def tagged(*arguments):
    return {n for n, chance in confidences(*arguments).items() if chance >= DEFAULT_CUTOFF}


def said(approved, records, is_right, origin="question"):
    return [Verdict(record, approved.subject.key, is_right, origin) for record in records]


@pytest.mark.parametrize("label", ["Fishing", "Outdoor pastimes", "Zzyzx", "?", "the"])
def test_a_tight_topic_tags_its_records_whatever_it_is_called(make_tagger, label):
    assert tagged(make_tagger(), topic(label, FISHING)) == FISHING


def test_a_stray_record_in_a_topic_is_left_out_and_one_outside_it_is_found(make_tagger):
    tagger = make_tagger(more=["Maladie contagieuse", "Fishing for trout and salmon with a rod"])
    assert tagged(tagger, topic("Fishing", FISHING | {120})) == FISHING | {121}


def test_copies_share_a_confidence_and_an_answer(make_tagger):
    tagger, fishing = make_tagger(more=["Trout fishing"] * 3), topic("Fishing", FISHING)
    before = confidences(tagger, fishing)
    assert before[120] == before[121] == before[122] >= DEFAULT_CUTOFF
    assert not {121, 122} & tagged(tagger, fishing, said(fishing, [120], False))
    confidences(tagger, fishing, said(fishing, [120], True))
    assert not {121, 122} & {
        each.record for each in tagger.questions(50, Progress()) if not each.is_sample
    }


def test_one_of_many_untitled_records_does_not_give_the_others_its_subject(make_tagger):
    untitled, fishing = set(range(120, 160)), topic("Fishing", FISHING)
    given = {n: ["Fishing" if n == 120 else "Maps"] for n in range(120, 130)}
    assert tagged(make_tagger(more=["Untitled"] * 40, given=given), fishing) & untitled == {120}
    by_hand = said(fishing, [120], True, "hand")
    assert not tagged(make_tagger(more=["Untitled"] * 40), fishing, by_hand) & untitled


def test_a_common_subject_that_no_text_shows_is_not_spread_to_the_other_records(make_tagger):
    given = {n: ["Maps", *["Gifts"] * (n % 4 == 0)] for n in range(120)}
    assert len(tagged(make_tagger(given=given), Approved(Subject("Gifts")))) < 30 + 10


@pytest.mark.parametrize("origin", ["question", "hand"])
def test_one_mistaken_answer_does_not_wreck_a_subject(make_tagger, origin):
    tagger, fishing = make_tagger(), topic("Outdoor pastimes", FISHING)
    assert len(tagged(tagger, fishing, said(fishing, [1], False, origin))) >= 36
    assert tagged(tagger, fishing, said(fishing, [2], True, origin)) <= FISHING | {2}


def test_answers_part_two_themes_that_one_topic_mixed(make_tagger):
    tagger, mixed = make_tagger(), topic("Country life", FISHING | CHURCHES)
    before = confidences(tagger, mixed)
    verdicts = said(mixed, range(1, 18, 3), True) + said(mixed, range(2, 18, 3), False)
    after = tagged(tagger, mixed, verdicts)
    assert len(after & FISHING) >= 36 and not after & CHURCHES
    assert confidences(tagger, mixed) == before


def test_recent_answers_leave_other_subjects_alone(make_tagger):
    tagger, both = make_tagger(), [topic("Fishing", FISHING), topic("Churches", CHURCHES)]
    verdicts = said(both[0], [1, 4, 7], False)

    def churches(*arguments):
        return tagger.learn(both, *arguments)["churches"].confidences.mean()

    before = churches([], Progress())
    assert churches(verdicts, Progress(), {("fishing", n) for n in (1, 4, 7)}) == before
    assert churches(verdicts, Progress()) < before


def test_questions_are_new_and_distinct_and_some_are_random(make_tagger):
    tagger, fishing = make_tagger(given={4: ["Fishing"]}), topic("Fishing", FISHING)
    assert confidences(tagger, fishing, said(fishing, [1], True, "hand"))[4] == CATALOGUED
    asked = tagger.questions(8, Progress())
    assert len({each.record for each in asked} - {1, 4}) == 8
    drawn = [each for each in asked if each.is_sample]
    assert len(drawn) == 2 and all(each.confidence >= DEFAULT_CUTOFF for each in drawn)
    assert tagger.questions_left(300, Progress()) > 0
    confidences(tagger, fishing, [Verdict(n, "fishing", n in FISHING) for n in range(120)])
    assert tagger.questions(5, Progress()) == [] and tagger.questions_left(300, Progress()) == 0


def test_with_no_vocabulary_phrases_are_proposed(make_tagger):
    tagger = make_tagger(more=[f"Steam engines of {place}" for place in PLACES])
    found = {each.subject.label: each for each in tagger.proposals(100, (), Progress())}
    assert set(found["Steam engines"].records) == set(range(120, 130))
    assert found["Steam engines"].reason == "Its words are in 10 of these 10 records."
    later = tagger.proposals(100, {"steam engines"}, Progress())
    assert "Steam engines" not in [each.subject.label for each in later]


def test_only_one_sense_of_a_name_is_proposed(make_tagger):
    titles = [f"Bridges of {place}" for place in PLACES]
    tagger = make_tagger(more=titles, headings="Bridges\nBridges (Dentistry)\nAstronomy\n")
    (first,) = tagger.proposals(10, (), Progress())
    assert first.subject.label == "Bridges" and set(first.records) <= set(range(120, 130))


def test_the_catalogues_subjects_are_proposed_and_suggested_for_like_records(make_tagger):
    given = {n: [["Crafts", "Sport", "Religion"][n % 3]] for n in range(60)}
    tagger = make_tagger(given=given)
    (sport,) = (p for p in tagger.proposals(5, (), Progress()) if p.subject.label == "Sport")
    assert len(sport.records) >= 15 and set(sport.records) <= FISHING - set(given)
    assert "already on 20 other records" in sport.reason
    firsts = [tagger.suggestions(n, 1, Progress())[0].subject.label for n in range(60, 120)]
    assert firsts == ["Crafts", "Sport", "Religion"] * 20
    assert "Sport" not in [each.subject.label for each in tagger.suggestions(1, 5, Progress())]


def test_an_approved_subject_is_suggested_unless_it_was_denied(make_tagger):
    tagger, fishing = make_tagger(), topic("Outdoor pastimes", FISHING)
    chances = confidences(tagger, fishing, said(fishing, [4], False))
    assert tagger.suggestions(1, 5, Progress()) == [(fishing.subject, chances[1])]
    assert tagger.suggestions(4, 5, Progress()) == []


def test_a_denied_subject_is_not_suggested_again_even_if_it_was_never_approved(make_tagger):
    tagger = make_tagger(given={n: ["Sport"] for n in range(1, 60, 3)})
    assert tagger.suggestions(61, 1, Progress())[0].subject.label == "Sport"
    tagger.learn([], [Verdict(61, "sport", False)], Progress())
    assert tagger.suggestions(61, 1, Progress()) == []


def test_evidence_quotes_the_record(make_tagger):
    tagger = make_tagger(more=["Fishing for Trout", "Salmon and pike", "Annual accounts"])
    confidences(tagger, fishing := topic("Fishing", FISHING))
    named, alike, unlike = (tagger.evidence(n, fishing.subject) for n in (120, 121, 122))
    assert named.sentences[0] == "The title names the subject: “Fishing”."
    assert "trout" in named.lemmas and alike.lemmas == {"salmon", "pike"}
    assert unlike.sentences[0].startswith("Little") and not unlike.lemmas
    assert alike.lemmas.isdisjoint(tagger.evidence(121, Subject("Churches")).lemmas)


def test_a_subject_is_found_inside_the_compounds_of_another_language(make_tagger):
    kinds = ["Järnvägsstationen", "Järnvägarna", "Sjukhuset", "Folkskolan", "Hamnen", "Kyrkan"]
    titles = [f"{kind} i {place}" for place in PLACES for kind in kinds]
    tagger = make_tagger(0, titles, language="sv")
    found = tagged(tagger, topic("Järnväg", range(1, 60, 6)))
    assert set(range(1, 60, 6)) <= found and all(n % 6 < 2 for n in found)
    assert any("Järnvägsstationen" in s for s in tagger.evidence(0, Subject("Järnväg")).sentences)


@pytest.mark.parametrize("language", ["en", "sv"])
@pytest.mark.parametrize("titles", [["", ""], ["1901", ""], ["Trout"] * 30, ["x", "y", "東京の橋"]])
def test_a_collection_with_hardly_any_text_gets_answers_too(make_tagger, titles, language):
    tagger = make_tagger(0, titles, {0: ["Maps"]}, language=language)
    approved = [topic("Fishing", range(len(titles))), Approved(Subject(THEMES["Churches"]))]
    for scores in tagger.learn(approved, said(approved[0], [0], True), Progress()).values():
        assert ((scores.confidences > 0) & (scores.confidences <= 1)).all()
    assert all(
        each.record or each.subject.key != "fishing" for each in tagger.questions(5, Progress())
    )
    assert all(len(each.records) >= 3 for each in tagger.proposals(5, (), Progress()))
    assert len(tagger.suggestions(1, 2, Progress())) <= 2
    assert tagger.evidence(1, approved[0].subject).sentences


@pytest.mark.parametrize("language", ["en", "sv"])
def test_a_collection_too_large_to_keep_its_meanings_is_tagged_alike(
    make_tagger, monkeypatch, language
):
    def learnt():
        tagger, fishing = make_tagger(language=language), topic("Angling", FISHING | {2})
        found = confidences(tagger, fishing, said(fishing, [1, 4], True))
        return found, tagger.evidence(7, fishing.subject), tagger.suggestions(7, 3, Progress())[0]

    kept = learnt()
    monkeypatch.setattr("curator.tagging.meanings._MOST_STORED_ROWS", 0)
    summed = learnt()
    assert summed[0] == pytest.approx(kept[0], abs=1e-3)
    assert summed[1] == kept[1] and summed[2].subject == kept[2].subject


def test_a_genre_is_not_the_topic_of_the_same_name(make_tagger):
    genre, topical = ExistingSubject("Maps", field="655"), ExistingSubject("Maps", field="650")
    tagger = make_tagger(given={0: [genre], 3: [topical]})

    def catalogued(subject):
        found = confidences(tagger, replace(topic("Maps", FISHING), subject=subject))
        return {record for record, confidence in found.items() if confidence == CATALOGUED}

    assert catalogued(Subject.of(Heading("Maps", "", "lcsh"))) == {3}
    assert catalogued(Subject.of(Heading("Maps", "", "lcgft", field="655"))) == {0}
