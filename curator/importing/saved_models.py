"""Models saved in a tool's own binary form. They are recognised, never loaded, and explained."""

import re
import zlib
from contextlib import suppress
from pathlib import Path

from curator.errors import FileError

_GENSIM = """\
with open("topics.txt", "w", encoding="utf-8") as file:
    print(model.print_topics(num_topics=-1, num_words=20), file=file)
with open("doc-topics.txt", "w") as file:
    for document in corpus:
        print(model.get_document_topics(document), file=file)"""
_SKLEARN = """\
words = vectorizer.get_feature_names_out()
with open("topics.txt", "w", encoding="utf-8") as file:
    for number, weights in enumerate(model.components_):
        print(f"Topic {number}:", ", ".join(words[weights.argsort()[::-1][:20]]), file=file)
numpy.savetxt("doc-topics.csv", model.transform(matrix), delimiter=",")"""
_BERTOPIC = """\
model.get_topic_info().to_csv("topics.csv")
model.get_document_info(documents).to_csv("doc-topics.csv")"""
_PYLDAVIS = 'pyLDAvis.save_html(prepared, "topics.html")'
_PANDAS = 'frame.to_csv("table.csv")'
_MALLET = """\
mallet train-topics --input-model MODEL --no-inference true \\
    --output-topic-keys keys.txt --output-doc-topics doc-topics.txt"""
_R = """\
write.csv(tidytext::tidy(model, matrix = "beta"), "topics.csv", row.names = FALSE)
write.csv(tidytext::tidy(model, matrix = "gamma"), "doc-topics.csv", row.names = FALSE)"""
_TOMOTOPY = """\
with open("topics.txt", "w", encoding="utf-8") as file:
    model.summary(topic_word_top_n=20, file=file)
numpy.savetxt("doc-topics.csv", [d.get_topic_dist() for d in model.docs], delimiter=",")"""

# In order of precedence: a BERTopic model holds scikit-learn's objects, for one.
_PYTHON_TOOLS = {
    b"bertopic": ("BERTopic", _BERTOPIC),
    b"pyLDAvis": ("pyLDAvis", _PYLDAVIS),
    b"gensim": ("gensim", _GENSIM),
    b"sklearn": ("scikit-learn", _SKLEARN),
    b"pandas": ("pandas", _PANDAS),
}
# Protocols 2 to 5 have a mark. 0 and 1 start by storing their first object, and PyTorch uses a ZIP.
_PICKLE = re.compile(
    rb"\x80[\2-\5]|(c[\w.]+\n\w+\n|\([dl]|[\]}])(p[01]\n|q[\0\1])|PK\x03\x04.{0,300}\.pkl",
    re.DOTALL,
)
_NUMPY = 'numpy.savetxt("doc-topics.csv", array, delimiter=",")'
_OTHERS = (
    (rb"\xac\xed\x00\x05", "a model saved by Java, such as MALLET's", _MALLET),
    (rb"RD[XA][23]\n|X\n\0\0\0[\2\3]", "data saved by R", _R),
    (rb"[A-Za-z0-9]{2,4}\0{1,3}(one|idf|pmi)\0", "a model saved by tomotopy", _TOMOTOPY),
    (rb"\x93NUMPY", "an array saved by numpy", _NUMPY),
)
_ASK = "Ask whoever made it to run these lines, and open what they write."


class SavedModel(FileError):
    """The file is such a model. After a blank line, the cause gives the lines that export it."""


def refuse_saved_model(path: Path, start: bytes) -> None:
    """Raise `SavedModel` if a file that starts with these bytes is one."""
    if start[:1] == b"x":
        # joblib packs its pickles with bare zlib.
        with suppress(zlib.error):
            start = zlib.decompressobj().decompress(start, len(start) * 4) or start
    if _PICKLE.match(start):
        known = [tool for module, tool in _PYTHON_TOOLS.items() if module in start][:1]
        tools = known or [_PYTHON_TOOLS[name] for name in (b"gensim", b"sklearn", b"bertopic")]
        lines = "\n\n".join(f"# {name}\n{code}" for name, code in tools)
        danger = "this is a Python pickle. It is never loaded, because a pickle can run any code."
        raise SavedModel(path, f"{danger} {_ASK}\n\n{lines}")
    for magic, what, code in _OTHERS:
        if re.match(magic, start):
            cause = f"this is {what}, which only that tool can read."
            raise SavedModel(path, f"{cause} {_ASK}\n\n{code}")
