"""LDAvis and pyLDAvis: JSON, or a page that holds it.

They draw a circle for each topic, numbered by size. `topic.order` gives the model's own numbers.
"""

import json
import math
import re
from dataclasses import replace
from typing import Any

from curator.importing.assembly import Ranking, assemble
from curator.importing.model_file import ModelFile
from curator.topics import TopicModel

_DATA = re.compile(r'\{\s*"(mdsDat|tinfo)"\s*:')


def read_topics(file: ModelFile) -> TopicModel | None:
    if isinstance(file.nested, dict) and "tinfo" in file.nested:
        return _model(file, file.nested, in_page=False)
    if not file.is_markup or not any("ldavis" in line.lower() for line in file.first_lines):
        return None
    page = file.text()
    if not (found := _DATA.search(page)):
        raise file.error("this LDAvis page keeps its topics elsewhere. Open lda.json beside it.")
    try:
        data, end = json.JSONDecoder().raw_decode(page, found.start())
    except (ValueError, RecursionError):
        raise file.error("the LDAvis data in this page is cut short or damaged.") from None
    if _DATA.search(page, end):
        file.note("the page holds several models, and the first was read.")
    return _model(file, data, in_page=True)


def _model(file: ModelFile, data: Any, *, in_page: bool) -> TopicModel:
    ranking = Ranking(file)
    try:
        info = data["tinfo"]
        for word, weight, group in zip(
            info["Term"], info["logprob"], info["Category"], strict=True
        ):
            if group != "Default":
                circle = int(group.removeprefix("Topic"))
                ranking.add(str(circle), str(word), math.exp(float(weight)))
        circles = ranking.topics()
        order = [int(number) for number in data.get("topic.order") or range(1, len(circles) + 1)]
        # pyLDAvis numbers its circles from 0 when given start_index=0.
        numbers = dict(zip((circle for circle, _ in circles), order, strict=True))
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
        raise file.error("its LDAvis data is incomplete or damaged.") from None
    shift = 0 if 0 in order else 1 - _first_number(file, in_page)
    circle_of = {str(number - shift): circle for circle, number in numbers.items()}
    found = ((str(numbers[circle] - shift), words) for circle, words in circles)
    model = assemble(file, "pyLDAvis page" if in_page else "LDAvis JSON", found)
    topics = (replace(topic, alias=f"circle {circle_of[topic.id]}") for topic in model.topics)
    return replace(model, topics=tuple(topics))


def _first_number(file: ModelFile, in_page: bool) -> int:
    if in_page:
        return file.options.ldavis_from or 0
    text = "R and Python both write this file, and they number a model's topics differently."
    choices = [
        (1, "made in R, so topics count from 1"),
        (0, "made in Python, so they count from 0"),
    ]
    return file.ask("ldavis_from", text, choices, 1)
