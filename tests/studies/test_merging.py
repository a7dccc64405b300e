import csv
from contextlib import closing

import openpyxl
import pytest

from curator.errors import FileError
from curator.progress import Progress
from curator.project import decisions
from curator.project.project import Project
from curator.studies import detection, merging
from curator.studies.forms import Questionnaire, ask, questionnaire_of, save_ratings
from curator.studies.intrusion import IntrusionTest, questions
from curator.studies.ratings import Rating, load_ratings, rate
from tests.studies.examples import TOPICS

HEADER = "Rater,Topic,Words,Rating,Best word,Worst words,Label\n"
GOOD_ROW = f"A,0,{TOPICS[0]},3,silk,patient,Fabrics\n"


def merge(project, *paths, progress=None, overrule=False):
    return merging.merge(project, paths, progress or Progress(), overrule=overrule)


@pytest.fixture
def sheet(tmp_path):
    def write(text, name="answers.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


def test_a_workbook_goes_out_blind_and_comes_back_merged(project, tmp_path):
    decisions.decide(project, ["0"], "approved", "Secret label")
    path = tmp_path / "form.xlsx"
    ask(project, path, Questionnaire(), Progress())
    with closing(openpyxl.load_workbook(path)) as book:
        page = book.active
        assert "Secret" not in str(list(page.values))
        rows = {row[0].value: row for row in page.iter_rows(min_row=5)}
        assert sorted(rows) == list(project.topics) != list(rows)
        page["B2"] = "Rater A"
        for cell, value in zip(rows["0"][2:], [3, "Silk", "patient wool", "Fabrics"], strict=True):
            cell.value = value
        rows["3"][2].value = 1
        book.save(path)
    assert merge(project, path).summary == "Merged 2 answers from “Rater A”."
    assert load_ratings(project) == {
        "Rater A": {"0": Rating(3, "silk", ("wool", "patient"), "Fabrics"), "3": Rating(1)}
    }
    steps = project.history.steps()
    assert "2 answers were here already" in merge(project, path).summary
    assert project.history.steps() == steps
    project.history.undo()
    assert load_ratings(project) == {}


def test_an_intrusion_test_goes_out_and_comes_back(project, project_of, tmp_path):
    test, path = IntrusionTest("closest", 4), tmp_path / "form.csv"
    ask(project, path, Questionnaire(test, ("0", "5")), Progress(), "A")
    rows = list(csv.reader(path.read_text("utf-8-sig").splitlines()))
    asked = {q.topic_id: q for q in questions(list(project.topics.values()), test)}
    for row in rows[4:]:
        words = asked[row[1]].words
        row[3] = f"{words[4].upper()} or {words[1]}"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    merge(project, path)
    assert detection.load_answers(project, test) == {
        "A": [
            detection.IntrusionAnswer(asked[id], (asked[id].words[4], asked[id].words[1]))
            for id in "05"
        ]
    }
    with pytest.raises(FileError, match=r"row 5: .*another model"):
        merge(project_of(TOPICS[::-1]), path)


def answered_form(project, path, test):
    """An intrusion test in which the first word of each question is picked."""
    ask(project, path, Questionnaire(test), Progress(), "A")
    rows = list(csv.reader(path.read_text("utf-8-sig").splitlines()))
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows[:4] + [[*r[:3], r[2].split(", ")[0]] for r in rows[4:]])
    return path


def test_answers_still_merge_after_the_project_has_gained_topics(project, project_of, tmp_path):
    test = IntrusionTest("random")
    rate(project, "B", "1", Rating(3))
    grown = project_of([*TOPICS, "bee hive honey wax queen drone swarm nectar comb pollen"])
    merge(grown, answered_form(project, tmp_path / "form.csv", test), project.path)
    assert load_ratings(grown) == {"B": {"1": Rating(3)}}
    answered = {answer.question for answer in detection.load_answers(grown, test)["A"]}
    assert answered == set(questions(list(project.topics.values()), test))
    rate(grown, "B", "6", Rating(3))
    with pytest.raises(FileError, match="another model: topic 6"):
        merge(project, grown.path)


def test_a_word_that_looks_like_no_answer_can_be_the_odd_one(project_of, tmp_path):
    project = project_of(["na none n/a n.a. NA", "1 2 3 4 5"])
    form = answered_form(project, tmp_path / "form.csv", IntrusionTest("random"))
    assert "Merged 2 answers" in merge(project, form).summary


def test_forms_pasted_one_under_another_keep_their_own_names_and_columns(project, sheet):
    merge(project, sheet("Your name,A\nTopic,Rating\n0,3\nRater: B\nRating,Topic\n1,2\n"))
    assert load_ratings(project) == {"A": {"0": Rating(3)}, "B": {"2": Rating(1)}}


def test_a_colleagues_copy_holds_only_topics_and_merges_back(project, tmp_path):
    decisions.decide(project, ["0"], "approved", "Secret label")
    path = tmp_path / "copy.curator"
    ask(project, path, Questionnaire(), Progress())
    assert b"Secret" not in path.read_bytes()
    with Project.open(path) as copy:
        assert questionnaire_of(copy) == Questionnaire()
        rate(copy, "B", "1", Rating(3, "fish", label="Angling"))
    merge(project, path)
    assert load_ratings(project) == {"B": {"1": Rating(3, "fish", label="Angling")}}
    assert "Nothing new" in merge(project, path).summary
    assert questionnaire_of(project) is None


def test_a_conflict_is_shown_and_replaces_nothing_unasked(project, sheet):
    merge(project, sheet(HEADER + GOOD_ROW.replace(",3,", ",2,"), "corrected.csv"))
    older = sheet(f"{HEADER}{GOOD_ROW}A,1,{TOPICS[1]},1\n", "older.csv")
    merged = merge(project, older)
    assert {id: r.score for id, r in load_ratings(project)["A"].items()} == {"0": 2, "1": 1}
    (conflict,) = merged.conflicts
    assert conflict.startswith("A, topic 0: 2 (best “silk”") and conflict.endswith("in older.csv")
    assert "1 answer is in conflict" in merged.summary
    merge(project, older, overrule=True)
    assert load_ratings(project)["A"]["0"].score == 3


def test_files_that_disagree_with_each_other_are_a_conflict_too(project, project_of, sheet):
    rate(copy := project_of(), "a", "0", Rating(1))
    assert len(merge(project, sheet(HEADER + GOOD_ROW), copy.path).conflicts) == 1
    assert load_ratings(project) == {}


@pytest.mark.parametrize("name", ["all.csv", "all.xlsx"])
def test_saved_ratings_stay_text_and_merge_again(project, project_of, tmp_path, name):
    rate(project, "=A", "5", Rating(2, "olive_oil", ("cake", "yeast"), "=1+1"))
    save_ratings(project, tmp_path / name)
    if name.endswith("csv"):
        assert ",'=1+1" in (tmp_path / name).read_text("utf-8")
    other = project_of()
    merge(other, tmp_path / name)
    assert load_ratings(other) == load_ratings(project)


@pytest.mark.parametrize(
    "text",
    [
        "Rater;Topic;Rating;Best word;Worst words\nA;5;3,0;Olive oil;cake, yeast\n",
        "Our ratings\n\nNAME\tTopic ID\tScore\tBest\tWorst\n\n"
        "A\tTopic 5\t3 - Useful\tolive_oil\tyeast cake\n",
        "Your name: A\ntopic,usefulness,best_word,worst_words,notes\n"
        '05,useful,olive oil,"cake and yeast",hm\n',
        "Rater,Topic,Rating,Best,Worst\nA,5.0,3,olive oil,cake/yeast\n"
        "Rater,Topic,Rating,Best,Worst\n,1,,n/a,-\n",
    ],
)
def test_sheets_are_read_as_people_type_them(project, sheet, text):
    progress = Progress()
    merge(project, sheet(text, encoding="utf-16"), progress=progress)
    assert load_ratings(project) == {"A": {"5": Rating(3, "olive_oil", ("cake", "yeast"))}}
    assert "by number alone" in progress.warnings[0]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (f"A,1,{TOPICS[1]},4", "1, 2 or 3, not “4”"),
        (f"A,1,{TOPICS[1]},0", "1, 2 or 3, not “0”"),
        (f"A,1,{TOPICS[1]},2.5", "1, 2 or 3"),
        (f"A,1,{TOPICS[1]},,,,Fish", "no rating"),
        (f",1,{TOPICS[1]},3", "name is missing"),
        (f"A,,{TOPICS[1]},3", "number is missing"),
        (f"A,1,{TOPICS[2]},3", "another model"),
        (f"A,17,{TOPICS[1]},3", "no topic “17”"),
        (f"A,1,{TOPICS[1]},3,whale", "“whale” is not one of"),
        (f"A,1,{TOPICS[1]},3,fish trout", "one best word"),
        (f"A,1,{TOPICS[1]},3,fish,rod,bait,Fish", "more cells than the header"),
        (f"a,0,{TOPICS[0]},2", "differently in row 2"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_merged(project, sheet, row, cause):
    sound = sheet(HEADER + GOOD_ROW.replace("A,", "B,"), "sound.csv")
    with pytest.raises(FileError, match=f"answers.csv: row 4: .*{cause}"):
        merge(project, sound, sheet(f"{HEADER}{GOOD_ROW}\n{row}\n"))
    assert project.history.steps() == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,title\n1,Maps\n", "no columns called"),
        (f"{HEADER}A,0,{TOPICS[0]}\n", "no answers yet"),
        ("Rater,Topic,Rating,Rating\nA,0,1,2\n", "Two columns could be “Rating”"),
        ("Topic,Rating\n0,1\n", "row 2: The rater’s name is missing"),
    ],
)
def test_a_file_without_usable_answers_says_why(project, sheet, text, cause):
    with pytest.raises(FileError, match=cause):
        merge(project, sheet(text))


def test_every_sheet_of_a_workbook_is_read(project, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    for rater in "AB":
        page = book.create_sheet(rater)
        page.append(["Rater", "Topic", "Rating"])
        page.append([rater, 0, 3])
    book.save(tmp_path / "team.xlsx")
    assert "from “A” and “B”" in merge(project, tmp_path / "team.xlsx").summary


def test_a_project_of_another_model_is_refused(project, project_of):
    other = project_of([TOPICS[0], TOPICS[2]])
    rate(other, "A", "0", Rating(3))
    with pytest.raises(FileError, match="another model: topic 1"):
        merge(project, other.path)


def test_a_sheet_is_ours_until_somebody_fills_it_in(project, tmp_path):
    form = tmp_path / "form.csv"
    for rater in "AB":
        ask(project, form, Questionnaire(), Progress(), rater)
    with pytest.raises(FileError, match="exists already"):
        save_ratings(project, form)
    form.write_text(HEADER + GOOD_ROW)
    with pytest.raises(FileError, match="exists already"):
        ask(project, form, Questionnaire(), Progress())
    assert form.read_text() == HEADER + GOOD_ROW
    save_ratings(project, form, force=True)
    assert "silk" not in form.read_text("utf-8")
