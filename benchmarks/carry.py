"""Carrying a review between two large models, against scoring one of them.

    python -m benchmarks.carry

Both models have 1,000 topics and 500,000 records. The topics are those of ../shared/gold, each
filled up to twenty words from the others. In the second model they are shuffled, a quarter of
each one's words is replaced, and a tenth are new. Every topic of the first has a verdict.
"""

import random
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.measure import CURATOR, SHARED, gold_rows, run
from curator.advice.advice import Sources
from curator.progress import Progress
from curator.project.create import create_project
from curator.project.decisions import decide
from curator.project.project import Project
from curator.studies.carry import carry
from curator.studies.compare import assess_with
from curator.studies.likeness import near_duplicates
from curator.topics import DocTopics, Topic, TopicModel

TOPICS = 1000
RECORDS = 500_000
WORDS = 20
TOPICS_A_RECORD = 3


def real_topics(chance: random.Random) -> tuple[list[list[str]], list[str]]:
    """Lists of words, and the pool of all their words."""
    lists = set()
    for name in ("ratings-lau2016", "ratings-hoyle2021", "ratings-hoylepilot", "labels-netl"):
        lists |= {row["words"] for row in gold_rows(f"{name}.tsv")}
    tops = [words.split() for words in chance.sample(sorted(lists), TOPICS)]
    pool = sorted({word for words in tops for word in words})
    return [list(dict.fromkeys(top + chance.sample(pool, WORDS)))[:WORDS] for top in tops], pool


def make_project(path: Path, topics: dict[str, list[str]]) -> None:
    documents = np.repeat(np.arange(RECORDS, dtype=np.int32), TOPICS_A_RECORD)
    numbers = (np.arange(len(documents)) % TOPICS).astype(np.int32)
    weights = DocTopics(RECORDS, None, documents, numbers, np.full(len(documents), 0.3))
    model = TopicModel(tuple(Topic(id, tuple(words)) for id, words in topics.items()), "lists")
    create_project(path, model, Progress(), doc_topics=weights)


def main(folder: Path) -> None:
    chance = random.Random(1)
    lists, pool = real_topics(chance)
    old = {str(number): words for number, words in enumerate(lists)}
    new = {}
    for id in chance.sample(list(old), TOPICS):
        changed = [chance.choice(pool) if chance.random() < 0.25 else word for word in old[id]]
        is_new = int(id) % 10 == 0
        new[f"new-{id}" if is_new else id] = chance.sample(pool, WORDS) if is_new else changed
    old_path, new_path, model_path = (folder / n for n in ("old.curator", "new.curator", "m.txt"))
    make_project(old_path, old)
    make_project(new_path, new)
    model_path.write_text("\n".join(map(" ".join, new.values())), encoding="utf-8")

    with Project.open(old_path) as before, Project.open(new_path) as after:
        decide(before, list(old), "approved", "A label")
        began = time.perf_counter()
        carry(old_path, after, Progress())
        carrying = time.perf_counter() - began
        offers = {id: review.carried for id, review in after.reviews().items() if review.carried}
        after.history.undo()
        began = time.perf_counter()
        near_duplicates(after.topics)
        finding = time.perf_counter() - began
    assess_with(Sources(), lists[:1], Progress())  # Loads the lexicon, which is not timed.
    began = time.perf_counter()
    assess_with(Sources(), list(new.values()), Progress())
    scoring = time.perf_counter() - began
    carry_command = run([*CURATOR, "carry", old_path, new_path])
    score_command = run([*CURATOR, "score", model_path])

    right = sum(offer.old_id == id for id, offer in offers.items())
    print(
        f"Carried to the right topic: {right} of {TOPICS * 9 // 10}; wrong: {len(offers) - right}"
    )
    print(f"Carrying {carrying:.2f} s, scoring without labels {scoring:.2f} s")
    print(f"  ratio {carrying / scoring:.2f} (target: at most 1)")
    print(f"curator carry {carry_command}; curator score {score_command}")
    print(f"  ratio {carry_command.seconds / score_command.seconds:.2f} (target: at most 1)")
    print(f"Finding near-duplicates {1000 * finding:.0f} ms")


if __name__ == "__main__":
    if not SHARED.is_dir():
        sys.exit("This benchmark needs ../shared.")
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
