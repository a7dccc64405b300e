import doctest
import subprocess
import sys

import pytest

import curator
from curator.io.folders import DOCS
from tests.projects import TOPICS, make_project


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "keys.txt").write_text("".join(f"{n}\t0.5\t{w}\n" for n, w in enumerate(TOPICS)))
    make_project(tmp_path / "review.curator").close()
    results = doctest.testfile(str(DOCS / "api.md"), module_relative=False, encoding="utf-8")
    assert results.attempted > 8
    assert results.failed == 0
    assert (tmp_path / "tags.csv").read_text().count("Fishing") == 2


@pytest.mark.parametrize("name", curator.__all__)
def test_each_public_name_exists_and_is_in_the_manual(name):
    assert getattr(curator, name).__doc__
    assert f"`{name}" in (DOCS / "api.md").read_text("utf-8")


@pytest.mark.parametrize(
    "topics", ["silk lace cotton", {"0": ["silk", "lace"]}, [[("silk", 0.2), ("lace", 0.1)]]]
)
def test_what_is_no_list_of_word_lists_is_refused(topics):
    with pytest.raises(TypeError):
        curator.score(topics)


def test_commas_in_a_string_part_its_words_but_not_a_number():
    scored = curator.score(["silk, olive oil,lace", "1,000 miles"])
    assert [topic.words for topic in scored] == [("silk", "olive oil", "lace"), ("1,000", "miles")]


def test_a_tables_padding_is_no_word():
    assert curator.score([["silk", 1914, None, float("nan")]])[0].words == ("silk", "1914")


def test_the_api_loads_no_qt():
    code = "import curator, sys; curator.score(['a b']); sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=DOCS.parent).returncode == 0
