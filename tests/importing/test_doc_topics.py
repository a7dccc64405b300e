import tracemalloc

import numpy as np
import pytest

from curator.errors import Cancelled, FileError
from curator.importing.options import ReadOptions
from curator.importing.read import read_doc_topics, read_model
from curator.progress import Progress
from curator.topics import Topic, TopicModel
from tests.importing.samples import (
    DOC_TOPICS,
    ENTRIES,
    MODELS,
    NAMELESS_DOC_TOPICS,
    NAMES,
    WEIGHTS,
    WORDS,
    cells,
    dense,
    lines,
)

PAIRS_HEADER = "#doc name topic proportion ..."


def model_of(ids, format="test"):
    return TopicModel(
        tuple(Topic(str(n), tuple(WORDS[p] if p < 3 else "xyz")) for p, n in enumerate(ids)), format
    )


MODEL = model_of(range(3))


def matrix(doc_topics, topics=3):
    weights = np.zeros((doc_topics.count, topics))
    weights[doc_topics.documents, doc_topics.topics] = doc_topics.weights
    return weights


@pytest.mark.parametrize("form", DOC_TOPICS)
def test_every_form_gives_the_same_weights(write, form):
    text = DOC_TOPICS[form]
    for path in (write(text), write(f"\n{text}\n".replace("\n", "\r\n"), "windows", "utf-16")):
        found = read_doc_topics(path, MODEL)
        assert list(found.names) == NAMES
        assert np.allclose(matrix(found), WEIGHTS)


@pytest.mark.parametrize("form", NAMELESS_DOC_TOPICS)
def test_row_numbers_are_no_names(write, form):
    found = read_doc_topics(write(NAMELESS_DOC_TOPICS[form]), MODEL)
    assert found.names is None
    assert np.allclose(matrix(found), WEIGHTS)


@pytest.mark.parametrize("form", DOC_TOPICS)
@pytest.mark.parametrize("topics", [2, 30])
def test_a_model_of_another_size_is_another_run(write, form, topics):
    with pytest.raises(FileError, match="another run"):
        read_doc_topics(write(DOC_TOPICS[form]), model_of(range(topics)))


@pytest.mark.parametrize("form", ["DARIAH", "Topic Modeling Tool metadata"])
def test_other_words_are_another_run(write, form):
    with pytest.raises(FileError, match="another run"):
        read_doc_topics(write(DOC_TOPICS[form].replace("trout fish", "moon star")), MODEL)


def test_other_alphas_are_another_run(write):
    random = np.random.default_rng(1)
    ours, theirs = random.uniform(0.05, 1, (2, 8))
    counts = random.multinomial(6, [1 / 8] * 8, 80) * random.integers(1, 9, (80, 1))
    weights = (counts + ours) / (counts + ours).sum(axis=1, keepdims=True)
    path = write(lines([cells("\t", n, f"d{n}", row) for n, row in enumerate(weights.tolist())]))

    def keys(alphas):
        text = lines([f"{n}\t{alpha:.5f}\ta b c" for n, alpha in enumerate(alphas)])
        return read_model(write(text, "elsewhere/keys.txt"))

    assert read_doc_topics(path, keys(ours)).count == 80
    with pytest.raises(FileError, match="alphas"):
        read_doc_topics(path, keys(theirs))


def test_weights_follow_the_number_and_not_the_place(write):
    found = read_doc_topics(write(DOC_TOPICS["MALLET"]), model_of([2, 0, 1]))
    assert np.allclose(matrix(found), np.array(WEIGHTS)[:, [2, 0, 1]])


def test_counting_from_another_number_is_told(write):
    progress = Progress()
    found = read_doc_topics(write(DOC_TOPICS["MALLET pairs"]), model_of([1, 2, 3]), progress)
    assert np.allclose(matrix(found), WEIGHTS)
    assert "topic 0 here was taken as the model's topic 1" in progress.warnings[0]


def test_a_partly_printed_model_gets_its_own_topics(write):
    progress = Progress()
    found = read_doc_topics(
        write(DOC_TOPICS["MALLET"]), model_of([2, 0], "gensim topics"), progress
    )
    assert np.allclose(matrix(found, 2), np.array(WEIGHTS)[:, [2, 0]])
    assert "left out the weights of 1 topic" in progress.warnings[0]


@pytest.mark.parametrize(
    ("ids", "form"),
    [([0, 2], "R"), ([1, 3], "R"), ([1, 3], "MALLET")],
)
def test_gaps_do_not_hide_which_number_a_model_starts_at(write, ids, form):
    found = read_doc_topics(write(DOC_TOPICS[form]), model_of(ids))
    assert np.allclose(matrix(found, 2), np.array(WEIGHTS)[:, [0, 2]])


@pytest.mark.parametrize(
    ("text", "ids"), [("id,topic\na,1\nb,2\n", [0, 1, 2]), ("a\t0.2\t0.3\t0.4\t0.1\n", [2, 3])]
)
def test_numbers_that_may_count_from_0_or_1_are_kept_and_the_doubt_is_told(write, text, ids):
    progress = Progress()
    found = read_doc_topics(write(text), model_of(ids), progress)
    assert [ids[place] for place in found.topics] == ids[-2:]
    assert any("every tag will be wrong" in warning for warning in progress.warnings)


def test_a_document_without_tokens_keeps_its_row_in_the_state(write):
    header = ["#doc source pos typeindex type topic", "#alpha : 0 0 0"]
    found = read_doc_topics(write(lines(header, "0 a 0 0 silk 0", "2 c 0 1 trout 1")), MODEL)
    assert matrix(found).tolist() == [[1, 0, 0], [0, 0, 0], [0, 1, 0]]


def test_weights_that_do_not_add_up_are_a_question(write):
    path, progress = write(DOC_TOPICS["jsLDA"]), Progress()
    read_doc_topics(path, MODEL, progress)
    assert "--weights as-given" in progress.warnings[0]
    found = read_doc_topics(path, MODEL, options=ReadOptions(weights="as-given"))
    assert np.allclose(matrix(found) * 2, WEIGHTS)


def test_bertopic_keeps_reassigned_documents_and_leaves_outliers_untagged(write):
    text = lines(
        "Document,Topic,Name,Top_n_words,Probability,Representative_document",
        "On silk,0,0_silk,silk - lace,0.8,False",
        "On trout,1,1_trout,trout - fish,0.0,False",
        "On silk,-1,-1_the,the - of,0.0,False",
    )
    found = read_doc_topics(write(text), MODEL)
    assert matrix(found).tolist() == [[0.8, 0, 0], [0, 1, 0], [0, 0, 0]]
    assert (found.names, found.texts) == (None, ("On silk", "On trout", "On silk"))


@pytest.mark.parametrize("form", ["Topic Modeling Tool", "Topic Modeling Tool metadata", "jsLDA"])
def test_a_name_may_hold_unquoted_commas(write, form):
    found = read_doc_topics(write(DOC_TOPICS[form].replace("birch", "birch,silver")), MODEL)
    assert found.names[1] == "birch,silver.txt"
    assert np.allclose(matrix(found), WEIGHTS)


def test_main_topics_are_read_from_just_below_their_header(write):
    text = 'Names,Topics\n"","V1"\na,1\nb,3\nc,2\nd,2\n'
    assert read_doc_topics(write(text), MODEL).topics.tolist() == [0, 2, 1, 1]
    with pytest.raises(FileError, match="row 3"):
        read_doc_topics(write(text.replace("a,1", "a,oops")), MODEL)


def test_names_stay_text(write):
    path = write("001115507,0.5,0.25,0.25\n001115600,0.1,0.1,0.8\n")
    assert read_doc_topics(path, MODEL).names == ("001115507", "001115600")


def test_a_document_may_have_no_topic(write):
    text = lines(PAIRS_HEADER, "0\ta\t", "1\tb\t2\t0.9\t")
    assert matrix(read_doc_topics(write(text), MODEL)).tolist() == [[0, 0, 0], [0, 0, 0.9]]


@pytest.mark.parametrize("nan", ["NaN", "nan", "NA"])
def test_nan_is_named_by_its_cell(write, nan):
    header, progress = "id,topic_0,topic_1,topic_2", Progress()
    with pytest.raises(FileError, match=r"row 3 has NaN .* topic 1 in “b”"):
        read_doc_topics(write(lines(header, "a,0,0.1,0.9", f"b,0.1,{nan},0.05")), MODEL)
    harmless = write(lines(header, f"a,{nan},{nan},{nan}", f"b,{nan},0.1,0.9"))
    found = read_doc_topics(harmless, MODEL, progress)
    assert matrix(found).tolist() == [[0, 0, 0], [0, 0.1, 0.9]]
    assert "row 2 has NaN" in progress.warnings[0]
    progress = Progress()
    read_doc_topics(write(DOC_TOPICS["gamma"].replace("0.9", nan)), MODEL, progress)
    assert f"row 8 has “{nan}”" in progress.warnings[0]


def test_an_empty_cell_that_leaves_much_unaccounted_for_is_named(write):
    progress = Progress()
    read_doc_topics(write(DOC_TOPICS["frame, prefixed"].replace("0.0,", ",")), MODEL, progress)
    assert not progress.warnings
    read_doc_topics(write(DOC_TOPICS["frame, prefixed"].replace("0.9", "")), MODEL, progress)
    assert "row 4 has an empty cell for topic 1" in progress.warnings[0]


@pytest.mark.parametrize("scale", [0.1, 1, 8])
def test_a_lone_tiny_weight_is_not_scaled_up(write, scale):
    rows = np.array([[0.45, 0.15, 0], [0, 0.5, 0], [0.0001, 0, 0], [0, 0, 0.7]]) * scale
    text = lines("id,topic_0,topic_1,topic_2", map(cells, "," * 4, "abcd", rows.tolist()))
    found = matrix(read_doc_topics(write(text), MODEL))
    assert np.allclose(found, [[0.75, 0.25, 0], [0, 1, 0], [0, 0, 0], [0, 0, 1]])


@pytest.mark.parametrize(
    ("column", "weight", "told"), [("fit", 0.8, "“fit” was read as"), ("weight", 80, "percentages")]
)
def test_a_guess_about_the_weights_is_told(write, column, weight, told):
    progress = Progress()
    found = read_doc_topics(write(f"id,topic,{column}\na,0,{weight}\n"), MODEL, progress)
    assert found.weights.tolist() == [0.8]
    assert told in progress.warnings[0]


def test_a_main_topic_without_weight_is_no_tag(write):
    text = lines("id,dominant_topic,weight", "a,0,0.8", "b,0,0", "c,1,0.0001", "d,2,0.5")
    assert read_doc_topics(write(text), MODEL).documents.tolist() == [0, 3]


def test_doc_topics_beside_another_model_are_refused(write):
    path = write(DOC_TOPICS["R"], "run/weights.csv")
    write(lines([f"Topic {n}: moon{n} star{n} comet{n} sun{n}" for n in range(3)]), "run/a")
    with pytest.raises(FileError, match="lie beside a,"):
        read_doc_topics(path, MODEL)
    write(MODELS["columns"], "run/b")
    assert read_doc_topics(path, MODEL).count == 4


def test_numbered_documents_of_a_long_table_are_put_in_order(write):
    rows = [f"{n},{topic},{n / 10}" for topic in range(3) for n in (2, 3, 1)]
    found = read_doc_topics(write(lines("document,topic,gamma", rows)), MODEL)
    assert found.names == ("1", "2", "3")
    assert matrix(found)[:, 0].tolist() == [0.1, 0.2, 0.3]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (PAIRS_HEADER, "not hold doc-topics"),
        (DOC_TOPICS["MALLET"][:-9], "row 4 .*cut short"),
        (DOC_TOPICS["MALLET"][:-15], "row 4 .*cut short"),
        (DOC_TOPICS["MALLET pairs"][:-6], "row 5 .*cut short"),
        (
            lines(PAIRS_HEADER, [f"{n}\td{n}\t0\t0.5\t1\t0.3\t2\t0.2\t" for n in range(9)])[:-8],
            "row 10 .*cut short",
        ),
        (DOC_TOPICS["R"][:-9], "row 5 .*cut short"),
        (DOC_TOPICS["gamma"][:-5], "row 13 .*cut short"),
        (lines("id,topic,p", [f"d{n},{t},0.3" for t in range(3) for n in range(12)][:-2]), "short"),
        (dense("id,Topic 0,Topic 1,Topic 1"), "two columns"),
        (DOC_TOPICS["MALLET"] * 2, "two runs"),
        (DOC_TOPICS["gamma"] * 2, "two runs"),
        (DOC_TOPICS["MALLET"].replace("0.9", "oops"), "row 3 has “oops”"),
        (DOC_TOPICS["R"].replace("0.9", "oops"), "row 4 has “oops”"),
        (DOC_TOPICS["MALLET"].replace("0.9", "-0.9"), "not from 0 to 1"),
        (DOC_TOPICS["MALLET"].replace("0.9", "inf"), "not from 0 to 1"),
        (DOC_TOPICS["MALLET pairs"].replace("0.9", "9.5"), "not from 0 to 1"),
        (DOC_TOPICS["long, no header"].replace("0.7\n", "oops\n"), "row 1 has “oops”"),
        (DOC_TOPICS["turned"].replace("0.9", "oops"), "row 3 has “oops”"),
        (
            lines("doc,topic,n", [f"{name},{n},{round(w * 40)}" for name, n, w in ENTRIES]),
            "“n” may be weights",
        ),
        (MODELS["keys"], "topics' words"),
        (MODELS["jsLDA words"], "topics' words"),
        (MODELS["long"], "topics' words"),
        ("id,title\n1,Silk\n2,Trout\n", "not hold doc-topics"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_bad_input_gets_a_plain_error(write, content, cause):
    with pytest.raises(FileError, match=cause):
        read_doc_topics(write(content), MODEL)


@pytest.fixture
def large(write):
    row = cells("\t", 0.801, [0.001] * 199)
    return write(lines([f"{n}\tdoc{n}\t{row}" for n in range(4000)]))


def test_small_weights_are_never_held(large):
    model, options = model_of(range(200)), ReadOptions(encoding="utf-8")
    tracemalloc.start()
    found = read_doc_topics(large, model, options=options)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(found.weights) == 4000
    assert peak < 4000 * 200 * 8


def test_reading_can_be_cancelled(large):
    progress = Progress(lambda _: progress.cancel())
    with pytest.raises(Cancelled):
        read_doc_topics(large, model_of(range(200)), progress)
