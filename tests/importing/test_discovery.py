import pickle

import pytest

from curator.errors import FileError
from curator.importing.discovery import discover
from curator.importing.read import read_model
from curator.progress import Progress
from tests.importing.samples import DOC_TOPICS, MODELS, NAMES, lines
from tests.importing.test_models import workbook

RECORDS = lines("id,title,abstract", [f"{name},A tree,It has leaves." for name in NAMES])
OTHER_KEYS = lines([f"{n}\t0.5\tmoon{n} star{n} comet{n}" for n in range(3)])


def names(found):
    return {role: path.name for role, path in found.paths.items()}


@pytest.fixture
def run(write, tmp_path):
    """Its names give nothing away."""
    write(MODELS["keys"], "run/a.dat")
    write(DOC_TOPICS["MALLET"], "run/b.dat")
    write("These are my results. Please keep them safe.", "run/notes.txt")
    write(pickle.dumps([1]), "run/model.bin")
    return tmp_path / "run"


@pytest.mark.parametrize("dropped", ["", "a.dat", "b.dat"])
def test_a_folder_or_either_file_finds_all_three(write, run, dropped):
    write(RECORDS, "run/c.dat")
    write("id,title\nx,Something else\ny,Another thing\n", "run/another.csv")
    progress = Progress()
    found = discover([run / dropped], progress)
    assert names(found) == {"model": "a.dat", "doc_topics": "b.dat", "records": "c.dat"}
    assert not progress.warnings


def test_texts_in_a_subfolder_are_the_records(write, run):
    for name in NAMES:
        write("tree leaf bark root", f"run/corpus/{name}")
    assert names(discover([run])) == {"model": "a.dat", "doc_topics": "b.dat", "records": "corpus"}
    assert discover([run / "corpus"]).only_records


def test_lines_of_words_are_a_model_only_if_the_doc_topics_beside_them_fit(write, tmp_path):
    write(DOC_TOPICS["MALLET"], "weights")
    write("tree leaf bark root", NAMES[0])
    with pytest.raises(FileError, match="together with"):
        discover([tmp_path])
    write(MODELS["lines"], "words")
    assert names(discover([tmp_path])) == {"model": "words", "doc_topics": "weights"}


def test_records_alone_do_not_pick_up_a_model(write, run):
    assert discover([write(RECORDS, "run/c.csv")]).only_records


def test_one_table_may_be_both_doc_topics_and_records(write):
    rows = [f"{name},A tree,It has leaves.,0.5,0.25,0.25" for name in NAMES]
    both = write(lines("id,title,abstract,topic_0,topic_1,topic_2", rows), "both.csv")
    assert discover([both]).only_records
    found = discover([write(MODELS["keys"]), both])
    assert found.paths["records"] == found.paths["doc_topics"] == both


def test_one_workbook_may_hold_topics_and_doc_topics(tmp_path):
    path = workbook(tmp_path / "m.xlsx", Weights=DOC_TOPICS["gamma"], Words=MODELS["columns"])
    assert discover([path]).paths == {"model": path, "doc_topics": path}


def test_two_runs_in_a_folder_are_never_paired_by_a_guess(write, tmp_path):
    write(MODELS["keys"], "spring_keys.txt")
    write(DOC_TOPICS["MALLET"], "spring_composition.txt")
    autumn = write(OTHER_KEYS, "autumn_keys.txt")
    write(DOC_TOPICS["MALLET"], "autumn_composition.txt")
    progress = Progress()
    found = discover([tmp_path], progress, chosen={"model": autumn})
    assert names(found) == {"model": "autumn_keys.txt"}
    assert "autumn_composition.txt" in progress.warnings[0]
    with pytest.raises(FileError, match="together with"):
        discover([tmp_path / "spring_composition.txt"])
    found = discover([autumn, tmp_path / "autumn_composition.txt"])
    assert names(found) == {"model": "autumn_keys.txt", "doc_topics": "autumn_composition.txt"}


def test_runs_in_folders_of_their_own_keep_their_doc_topics(write, tmp_path):
    for folder, keys in (("spring", MODELS["keys"]), ("autumn", OTHER_KEYS)):
        write(keys, f"{folder}/keys.txt")
        write(DOC_TOPICS["MALLET"], f"{folder}/composition.txt")
    paths = discover([tmp_path]).paths
    assert paths["model"].parent == paths["doc_topics"].parent


def test_doc_topics_of_another_run_are_refused_if_named_and_else_left_out(write, tmp_path):
    keys, stale = write(MODELS["keys"]), write("0\ta\t0.5\t0.5\n", "stale.txt")
    with pytest.raises(FileError, match="another run"):
        discover([keys, stale])
    progress = Progress()
    assert discover([tmp_path], progress).doc_topics is None
    assert "stale.txt" in progress.warnings[0]


def test_what_is_left_out_of_a_drop_is_named(write):
    paths = [write(MODELS["keys"]), write("", "blank"), write(RECORDS, "a"), write(RECORDS, "b")]
    progress = Progress()
    assert names(discover(paths, progress)) == {"model": "file.txt", "records": "a"}
    assert "“b” was left out" in progress.warnings[0]
    assert "blank was left out" in progress.warnings[1]


def test_a_role_can_be_left_empty(run):
    assert names(discover([run], chosen={"doc_topics": None})) == {"model": "a.dat"}


def test_files_for_a_model_that_is_open_already(run):
    model = read_model(run / "a.dat")
    assert names(discover([run], model=model)) == {"doc_topics": "b.dat"}
    with pytest.raises(FileError, match="no weights"):
        discover([run / "a.dat"], model=model)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (DOC_TOPICS["MALLET"], "together with"),
        (pickle.dumps([1]), "pickle"),
        (MODELS["keys"][:-16], "cut short"),
        ("", "empty"),
    ],
)
def test_what_cannot_be_opened_says_why(write, content, cause):
    with pytest.raises(FileError, match=cause):
        discover([write(content)])


def test_a_folder_with_no_model_says_why(write, tmp_path):
    with pytest.raises(FileError, match="no topic model"):
        discover([tmp_path])
    write(pickle.dumps([1]), "lda.model")
    with pytest.raises(FileError, match="pickle"):
        discover([tmp_path])
    with pytest.raises(FileError, match="no such file"):
        discover([tmp_path / "absent"])
