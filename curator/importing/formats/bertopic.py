"""BERTopic's topics.json, and the topic info of versions that gave words only in a name.

Its other tables are read by `word_lists` and `weight_entries`.
"""

import re

from curator.importing.assembly import assemble, unweighted
from curator.importing.cells import topic_id
from curator.importing.model_file import ModelFile
from curator.importing.raw_doc_topics import RawDocTopics
from curator.importing.tables import TableView
from curator.io.tables import name_key
from curator.topics import TopicModel

FORMAT = "BERTopic topics.json"


def is_topics_json(file: ModelFile) -> bool:
    return isinstance(file.nested, dict) and "topic_representations" in file.nested


def has_topic_names(table: TableView) -> bool:
    """Whether the table has a column of names like '3_silk_lace_cotton_linen'."""
    return all(re.match(r"-?\d+_", cell) for cell in table.cells(table.find("name")))


def read_topics(file: ModelFile) -> TopicModel | None:
    if not is_topics_json(file):
        return None
    try:
        topics = [
            (topic_id(name), [(str(word), float(weight)) for word, weight in words if word])
            for name, words in file.nested["topic_representations"].items()
        ]
    except (TypeError, ValueError, AttributeError, OverflowError):
        raise file.error("its topic_representations are not lists of weighted words.") from None
    # A representation model may reorder the words without giving them weights to match.
    return assemble(file, FORMAT, topics, keep_order=True)


def read_weights(file: ModelFile) -> RawDocTopics | None:
    """topics.json gives one topic for each document, with no name and no weight."""
    model = read_topics(file)
    if model is None or not (topics := file.nested.get("topics")):
        return None
    if not isinstance(topics, list) or not all(type(topic) is int for topic in topics):
        raise file.error("its list of the documents' topics is damaged.")
    raw = RawDocTopics(file, FORMAT, "assigned", first=0)
    raw.words = {topic.id: topic.words for topic in model.topics}
    for topic in topics:
        raw.add(raw.new_document(), str(topic), 1.0)
    return raw


def read_topic_names(file: ModelFile) -> TopicModel | None:
    table = TableView.under(file, lambda row: {"topic", "count", "name"} <= {*map(name_key, row)})
    if table is None or not has_topic_names(table):
        return None
    topic, name = table.find("topic"), table.find("name")
    topics = (
        (topic_id(r.cell(topic)), unweighted(r.cell(name).split("_")[1:])) for r in table.rows()
    )
    return assemble(file, "BERTopic topic names", topics)
