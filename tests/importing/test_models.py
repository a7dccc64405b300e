import csv
import gzip
import io
import json
import pickle
import subprocess
import sys
import zlib
from itertools import product

import openpyxl
import pytest

from curator.errors import FileError
from curator.importing.assembly import KEPT_WORDS, MAX_TOPICS
from curator.importing.options import ReadOptions
from curator.importing.read import read_model
from curator.progress import Progress
from tests.importing.samples import (
    DOC_TOPICS,
    MODELS,
    NAMELESS_DOC_TOPICS,
    WORDS,
    across,
    cells,
    each,
    lines,
)

EXPECTED = {str(number): words for number, words in enumerate(WORDS)}


def words_of(path, progress=None, **options):
    model = read_model(path, progress, ReadOptions(**options))
    return {topic.id: list(topic.words) for topic in model.topics}


def workbook(path, **sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        for row in csv.reader(io.StringIO(text), delimiter="\t" if "\t" in text else ","):
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("form", MODELS)
def test_every_form_gives_the_same_topics(write, form):
    text = MODELS[form]
    assert words_of(write(text)) == EXPECTED
    assert words_of(write(f"\n{text}\n\n".replace("\n", "\r\n"), encoding="utf-16")) == EXPECTED
    assert words_of(write(gzip.compress(text.rstrip("\n").encode("utf-8-sig")))) == EXPECTED


@pytest.mark.parametrize("form", [form for form in MODELS if form.startswith("lines")])
@pytest.mark.parametrize(
    "footer", ["Coherence: 0.4", "Perplexity:  -8.25\ncoherence score (c_v) = 0,41"]
)
def test_a_score_under_lines_of_words_is_no_topic(write, form, footer):
    assert words_of(write(f"{MODELS[form]}\n{footer}\n")) == EXPECTED


@pytest.mark.parametrize("blank", ['""', '" ",,', "\x0c"])
def test_a_line_that_holds_only_an_empty_cell_is_no_topic(write, blank):
    assert words_of(write(f"{blank}\n{MODELS['lines']}\n{blank}\n")) == EXPECTED


def test_a_topic_may_have_coherence_as_a_word(write):
    text = "Topic 0:\nlaser: 0.5\ncoherence: 0.4\nTopic 1:\nsilk: 0.5\nlace: 0.4\n"
    assert words_of(write(text)) == {"0": ["laser", "coherence"], "1": ["silk", "lace"]}


@pytest.mark.parametrize("form", ["keys", "lines", "columns", "long, ranked", "jsLDA keys"])
def test_a_workbook_reads_as_its_text_does(tmp_path, form):
    path = workbook(tmp_path / "model.xlsx", Cover="Our model", Topics=MODELS[form])
    assert words_of(path) == EXPECTED


def test_two_sheets_of_topics_are_a_question(tmp_path):
    path = workbook(tmp_path / "m.xlsx", Old="topic,words\n7,a b c", New=MODELS["columns"])
    progress = Progress()
    assert list(words_of(path, progress)) == ["7"]
    assert "--sheet New" in progress.warnings[-1]
    assert words_of(path, sheet="New") == EXPECTED


def test_bare_numbers_on_both_axes_are_a_question(write):
    path, progress = write(MODELS["rows, bare"]), Progress()
    read_model(path, progress)
    assert "--topics-as columns" in progress.warnings[0]
    answered = Progress()
    assert words_of(path, answered, topics_as="columns")["4"] == ["linen", "bait", "throne"]
    assert not answered.warnings


@pytest.mark.parametrize(
    "topic",
    [
        "1 2 3 4 5 6",
        "1990 1991 1992 1993",
        "0.5 1.5 2.5 mg",
        "1,000 2,000 3,000 dollars",
        "stage tour *2007 figure *2006",
        "the of and to in",
        '" , . the ; of',
        "<b> nbsp & href= amp",
        "topic model lda corpus",
        "title name text id",
        "Mr. Smith Dr. Jones Mrs.",
        "东京 大阪 京都 奈良",
    ],
)
def test_junk_is_read_as_it_stands(write, topic):
    for pattern in ("{w}", "{n}\t0.5\t{w}"):
        first = pattern.format(n=0, w=topic)
        others = [pattern.format(n=n, w=" ".join(words)) for n, words in enumerate(WORDS, 1)]
        assert words_of(write(lines(first, others)))["0"] == topic.split()


def test_a_topic_of_numerals_is_no_header(write):
    for text in (
        lines("1,2,3,4,5", each("{w}", ",")),
        lines(each("{w}", ","), "0,1,2,3,4", "a,b,c"),
    ):
        assert len(words_of(write(text))) == text.count("\n")


def test_topics_may_have_names_for_ids(write):
    named = dict(zip(["Cloth", "Angling", "Royalty"], WORDS, strict=True))
    assert words_of(write(json.dumps(named))) == named
    assert words_of(write(lines(",".join(named), across(",")))) == named
    assert words_of(write(lines([f"{name}: {' '.join(w)}" for name, w in named.items()]))) == named


def test_phrases_stay_whole_and_padding_is_dropped(write):
    topics = {"-1": [["the", 0.1]], "0": [["new york", 0.2], ["los_angeles", 0.3], ["", 1e-05]]}
    path = write(json.dumps({"topic_representations": topics}))
    assert words_of(path) == {"0": ["new york", "los_angeles"]}
    assert words_of(write("new york, paris, rome\n")) == {"0": ["new york", "paris", "rome"]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1252"])
def test_accents_are_kept(write, encoding):
    words = ["größe", "straße", "über", "mädchen", "können", "für", "während"]
    assert words_of(write(f"0\t0,5\t{' '.join(words)}\n", encoding=encoding)) == {"0": words}


def test_accents_are_composed_and_repeats_dropped(write):
    assert words_of(write("cafe\u0301 café thé\n")) == {"0": ["café", "thé"]}


def test_mallets_unescaped_words_are_read(write):
    report = MODELS["report"].replace("silk", "r&d").replace("lace", "<b>").replace("bait", "&lt;")
    found = words_of(write(report))
    assert (found["0"][:2], found["1"][-1]) == (["r&d", "<b>"], "<")


def test_oranges_last_column_is_no_word_however_many_come_before(write):
    words = ["".join(letters) for letters in product("abcdefg", repeat=3)]
    rows = [cells("\t", [0.001] * 342, 0.2, f"Topic {n}", 0.5) for n in range(2)]
    text = lines(cells("\t", words, "Topics", "Marginal Topic Probability"), rows)
    assert words_of(write(text))["0"] == ["ggg"]


def test_an_empty_topic_keeps_its_number(write):
    progress = Progress()
    found = words_of(write("0\t0.5\ta b\n1\t0\t\n2\t0.5\tc d\n"), progress)
    assert found == {"0": ["a", "b"], "1": [], "2": ["c", "d"]}
    assert "no words" in progress.warnings[0]


def test_gaps_in_gensims_numbers_are_warned_of(write):
    progress = Progress()
    text = """[(np.int64(4), '0.2*"a" + 0.1*"b"'), (np.int64(1), '0.2*"c" + -0.1*"d"')]"""
    assert words_of(write(text), progress) == {"4": ["a", "b"], "1": ["c", "d"]}
    assert "num_topics=-1" in progress.warnings[0]


def test_only_the_heaviest_of_a_vocabulary_are_kept(write):
    rows = [f"{n}\tw{w}\t{0.01 + (w if n else w == 7)}" for n in range(2) for w in range(900)]
    found = words_of(write(lines(rows)))
    assert found["0"] == ["w7"]
    assert found["1"] == [f"w{899 - rank}" for rank in range(KEPT_WORDS)]


@pytest.mark.parametrize(
    ("order", "page", "ids"),
    [([2, 1], False, "21"), ([2, 1], True, "10"), ([1, 0], False, "10"), ([1, 0], True, "10")],
)
def test_ldavis_keeps_the_models_numbers(write, order, page, ids):
    info = {
        "Term": ["the", "b", "a", "c"],
        "logprob": [30, -3, -2, -1],
        "Category": ["Default", "Topic1", "Topic1", "Topic2"],
    }
    text = json.dumps({"mdsDat": {}, "tinfo": info, "topic.order": order})
    text = f"<div></div><script>var ldavis_el1_data = {text};</script>" if page else text
    assert words_of(write(text)) == {ids[0]: ["a", "b"], ids[1]: ["c"]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        (bytes(range(256)) * 20, "not a text file"),
        (MODELS["keys"][:-16], "cut short"),
        (MODELS["keys"] + "3\t", "cut short"),
        (MODELS["keys"] * 2, "two runs"),
        (MODELS["report"][:-30], "cut short"),
        (MODELS["JSON map"][:-30], "cut short"),
        (MODELS["JSON lists"][:-30], "cut short"),
        (MODELS["gensim list"][:-30], "cut short"),
        (MODELS["word weights"][:-6], "cut short"),
        (MODELS["components"][:-30], "cut short"),
        (gzip.compress(MODELS["keys"].encode())[:-12], "cut short"),
        ("topic,term,beta\n", "no topics"),
        (lines(each("{n}\t0.25\t")), "no topics"),
        (lines(each("{w} 0.4{n}")), "“0.40” stand among"),
        (b"SQLite format 3\0", "project"),
        ("[" * 100_000, "nested too deeply"),
        ('{"name": "a package", "version": 2}', "no topics"),
        ("<html><body>Not found</body></html>", "no topics"),
        ("id,title,abstract\n1,Silk,All about silk\n2,Trout,All about trout\n", "records"),
        ("It was late. The library had closed, and nobody came.\n", "no topics"),
        ("a b c\n" * (MAX_TOPICS + 1), "limit"),
        ("a " + "b" * 5000, "limit"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_bad_input_gets_a_plain_error(write, content, cause):
    with pytest.raises(FileError, match=cause):
        read_model(write(content))


@pytest.mark.parametrize(
    "text",
    [*DOC_TOPICS.values(), *NAMELESS_DOC_TOPICS.values()],
    ids=[*DOC_TOPICS, *NAMELESS_DOC_TOPICS],
)
def test_doc_topics_are_no_model(write, text):
    with pytest.raises(FileError, match="holds doc-topics"):
        read_model(write(text))


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


@pytest.mark.parametrize("pack", [bytes, gzip.compress, zlib.compress])
@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_pickle_is_named_and_never_loaded(write, tmp_path, protocol, pack):
    trap = Trap(tmp_path / "sprung")
    for value in (trap, [trap], {"model": trap}):
        with pytest.raises(FileError, match=r"(?s)pickle.*print_topics"):
            read_model(write(pack(pickle.dumps(value, protocol)), "topics.csv"))
    assert not trap.path.exists()


def test_the_export_lines_are_those_of_the_tool(write):
    with pytest.raises(FileError, match="get_topic_info") as raised:
        read_model(write(pickle.dumps("bertopic._bertopic")))
    assert "print_topics" not in str(raised.value)
    with pytest.raises(FileError, match="--output-topic-keys"):
        read_model(write(b"\xac\xed\x00\x05sr\x00#cc.mallet"))


def test_a_file_of_words_imports_nothing_heavy(write):
    code = (
        "import sys, pathlib, curator.importing.read as r;r.read_model(pathlib.Path(sys.argv[1]))"
    )
    command = [sys.executable, "-c", f"{code}; print(*sys.modules)", write(lines(each("{w}")))]
    modules = set(subprocess.check_output(command, text=True).split())
    assert not modules & {
        "scipy",
        "sklearn",
        "lxml",
        "openpyxl",
        "pymarc",
        "PySide6",
        "sqlite_utils",
    }


def test_an_encoding_other_than_utf_8_is_named(write):
    progress = Progress()
    model = read_model(write("café thé lait\nsoie laine lin\n".encode("utf-16")), progress)
    assert model.topics[0].words == ("café", "thé", "lait")
    assert "read as utf-16" in progress.warnings[0].lower()
