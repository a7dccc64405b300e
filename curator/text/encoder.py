"""The optional sentence encoder: all-MiniLM-L6-v2, run by onnxruntime."""

import io
import logging
import os
from collections import ChainMap
from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from curator.errors import Cancelled, CuratorError, FileError
from curator.io.folders import RESOURCES, data_folder
from curator.io.threads import THREADS, on_all_cores
from curator.progress import Progress

NAME = "all-MiniLM-L6-v2"
WIDTH = 384
DOWNLOAD_BYTES = 23_700_000
_REPOSITORY = f"Xenova/{NAME}"
_TOKENIZER = "tokenizer.json"
# Where the hub keeps the network, and where people who copy the two files put it. The 8-bit one
# is a quarter of the size and twice as fast, and gives nearly the same vectors (cosine 0.99).
_NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_LIBRARIES = ("onnxruntime", "tokenizers", "huggingface_hub")
_MOST_TOKENS = 96
_MOST_CHARACTERS = 1000
_MOST_REMEMBERED = 30_000
_RECORDS_PER_STEP = 32 * THREADS


class Encoder:
    """Turns texts into vectors whose dot product is their likeness. Any thread may call it."""

    name = NAME

    def __init__(self, network: Path, tokenizer: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        # Texts are too short to share between cores, so each core takes its own.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            str(network), options, providers=["CPUExecutionProvider"]
        )
        self._inputs = [each.name for each in self._session.get_inputs()]
        settings = Tokenizer.from_file(str(tokenizer))
        settings.padding = None
        settings.truncation = Truncation(_MOST_TOKENS)
        self._tokenizer = settings.compile()
        if self._vector("").shape != (WIDTH,):
            raise ValueError("another model")
        self._remembered = lru_cache(_MOST_REMEMBERED)(self._vector)

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector per text. A text's vector does not depend on the other texts."""
        distinct = list(dict.fromkeys(texts))
        shares = [distinct[start::THREADS] for start in range(min(THREADS, len(distinct)))]
        done = on_all_cores(lambda share: {text: self._remembered(text) for text in share}, shares)
        vectors = dict(ChainMap(*done))
        return np.array([vectors[text] for text in texts], np.float32).reshape(len(texts), WIDTH)

    def _vector(self, text: str) -> NDArray[np.float32]:
        # Texts are not batched, since in an 8-bit network each would alter the others' vectors.
        tokens = np.array([self._tokenizer.encode(text).ids], np.int64)
        feed = {
            "input_ids": tokens,
            "attention_mask": np.ones_like(tokens),
            "token_type_ids": np.zeros_like(tokens),
        }
        states = self._session.run(None, {name: feed[name] for name in self._inputs})[0]
        total = states[0].sum(axis=0)
        return np.asarray(total / np.linalg.norm(total), np.float32)


def record_vectors(
    encoder: Encoder,
    records: Sequence[tuple[str, str]],
    languages: Sequence[str] | NDArray[np.str_],
    progress: Progress | None = None,
) -> NDArray[np.float32]:
    """A unit vector for each (title, text), or zeros where it is empty or is not in English."""
    progress = progress or Progress()
    vectors = np.zeros((len(records), WIDTH), np.float32)
    english = np.flatnonzero(np.asarray(languages, np.str_) == "en").tolist()
    for start in range(0, len(english), _RECORDS_PER_STEP):
        progress.update("Reading the records with the language model", start, len(english))
        step = english[start : start + _RECORDS_PER_STEP]
        texts = {number: text for number in step if (text := _opening(*records[number]))}
        vectors[list(texts)] = encoder.embed(list(texts.values()))
    return vectors


def _opening(title: str, text: str) -> str:
    """As much of a record as the encoder reads."""
    parts = (part[:_MOST_CHARACTERS].strip() for part in (title, text))
    return ". ".join(filter(None, parts))[:_MOST_CHARACTERS]


def encoder_installed() -> bool:
    """Whether the libraries of the `semantic` extra are present."""
    return all(find_spec(library) for library in _LIBRARIES)


def encoder_ready() -> bool:
    """Whether `load_encoder()` has all that it needs, with no download."""
    return encoder_installed() and _files(_default_folder()) is not None


def load_encoder(folder: Path | None = None) -> Encoder:
    """The encoder in `folder`, or else the bundled or downloaded one. Uses no network."""
    _require_libraries()
    files = _files(folder or _default_folder())
    if files is None and folder is None:
        raise CuratorError(
            f"The language model {NAME} has not been downloaded. Download it, "
            "or choose a folder that holds it."
        )
    if files is None:
        cause = f"this is not a folder with {NAME}, which needs model.onnx and {_TOKENIZER}."
        raise FileError(folder or "", cause)
    try:
        return Encoder(*files)
    except Exception as error:  # Both libraries raise direct children of Exception.
        cause = f"the model in it is damaged, or is not {NAME}. Delete it and download it again."
        raise FileError(files[1].parent, cause) from error


def download_encoder(progress: Progress) -> Path:
    """Fetch the model from Hugging Face unless it is here already, and return its folder."""
    _require_libraries()
    folder = _default_folder()
    if _files(folder):
        return folder
    # Xet downloads in threads of its own, where a cancel could not stop it.
    os.environ.setdefault("HF_HUB_DISABLE_XET", "1")
    # Telemetry would tell the hub about the programs on this computer.
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from tqdm import tqdm

    activity = "Downloading the language model"
    received = 0.0

    class Meter(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(file=io.StringIO(), disable=True)

        def update(self, n: float = 1) -> None:
            nonlocal received
            received += n
            progress.update(activity, received, DOWNLOAD_BYTES)

    logging.getLogger("huggingface_hub").setLevel(logging.CRITICAL)
    progress.update(activity, 0, DOWNLOAD_BYTES)
    try:
        # Offline, this fails at once. A download would first retry for half a minute.
        get_hf_file_metadata(hf_hub_url(_REPOSITORY, _TOKENIZER), token=False)
        for name in (_TOKENIZER, _NETWORKS[0]):
            hf_hub_download(_REPOSITORY, name, local_dir=folder, token=False, tqdm_class=Meter)
    except Cancelled:
        raise
    except Exception as error:  # The hub's faults and its HTTP client's share no other parent.
        if isinstance(error, OSError) and error.errno and error.filename:
            raise FileError(folder, f"{error.strerror}.") from error
        raise CuratorError(
            f"The language model {NAME} could not be downloaded from huggingface.co. Check the "
            "internet connection and the free disk space, or choose a folder that holds the "
            "model. Everything else works without it."
        ) from error
    return folder


def _default_folder() -> Path:
    """The copy that a bundle carries, or else where a download is kept."""
    carried = RESOURCES / "encoders" / NAME
    return carried if _files(carried) else data_folder("encoders") / NAME


def _files(folder: Path) -> tuple[Path, Path] | None:
    """The network and the tokenizer, if the folder has both."""
    for name in _NETWORKS:
        if (folder / name).is_file() and (folder / _TOKENIZER).is_file():
            return folder / name, folder / _TOKENIZER
    return None


def _require_libraries() -> None:
    if not encoder_installed():
        raise CuratorError(
            "The language model needs the “semantic” extra, which is not installed. "
            'Install it with: pip install "topic-curator[semantic]"'
        )
