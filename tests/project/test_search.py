from curator.progress import Progress
from curator.project import search
from curator.records.read import read_records
from tests.projects import make_project

RECORDS = """id,title,abstract
text,Land records,Deeds and a land patent
prefix,Patented mills,
long,A history of the patent in Europe,
apart,Office hours for a patent,
short,Pátent Office,
patent,Annual report,
none,Fishing,
"""


def found(tmp_path, text):
    (tmp_path / "records.csv").write_text(RECORDS, encoding="utf-8")
    records = read_records(tmp_path / "records.csv", Progress())
    with make_project(tmp_path / "p.curator", ["silk"], [[1.0]] * 7, records) as project:
        return project.catalogue.ids(search.best_first(project.catalogue, text))


def test_an_id_comes_first_then_whole_words_in_short_titles(tmp_path):
    assert found(tmp_path, "patent") == ["patent", "short", "apart", "long", "prefix", "text"]


def test_words_that_stand_together_come_first(tmp_path):
    assert found(tmp_path, "PATENT off") == ["short", "apart"]


def test_records_past_those_that_are_ranked_are_still_listed(tmp_path, monkeypatch):
    monkeypatch.setattr(search, "_MOST_RANKED", 3)
    assert found(tmp_path, "patent") == ["patent", "prefix", "text", "long", "apart", "short"]
