"""A quick check that tags have not grown worse. `benchmarks.tagging` has the whole measure."""

from benchmarks import catalogued


def test_tags_and_suggestions_agree_with_a_museums_cataloguers(shared, tmp_path, request):
    tate = catalogued.load("tate", False, tmp_path)
    request.addfinalizer(tate.close)
    tagger = tate.tagger()
    hour = catalogued.hour(tate, tagger, catalogued.decide(tate, tagger))
    assert hour["precision"] > 0.62 and hour["recall"] > 0.07
    assert hour["checked_precision"] > 0.74 and hour["checked_recall"] > 0.08
    assert 0.65 < hour["right_near_0.8"] < 0.9
    half = catalogued.half(tate, tate.tagger(every=1))
    assert half["first"] > 0.6 and half["f1_at_5"] > 0.35
    assert catalogued.half_indexed(tate)["precision"] > 0.55
