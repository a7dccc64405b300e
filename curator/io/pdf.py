"""The text of PDFs. Pictures of text are not read."""

import re
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from curator.errors import FileError
from curator.io.files import first_bytes, open_bytes
from curator.progress import Progress
from curator.strings import size

MAX_PDF = 1_000_000_000
"""The most bytes in a PDF, since it is held whole."""
MAX_MEMORY = 2_000_000_000
MAX_PAGES = 50_000
MAX_CHARACTERS = 100_000_000

# PDFium joins the lines of a hyphenated word, and leaves one of these for the hyphen.
_HYPHEN = re.compile("[\x02\ufffe](\r\n)?")


def is_pdf(path: Path) -> bool:
    return first_bytes(path, 64).lstrip().startswith(b"%PDF-")


def pdf_texts(paths: list[Path], progress: Progress) -> Generator[str | FileError, None, None]:
    """Each PDF's text with its line ends, or else why it cannot be read.

    PDFium runs in a child process, because a small file can make it crash or fill the memory.
    """
    from curator.io.processes import ChildStopped, in_children

    done = 0
    while done < len(paths):
        job = partial(_texts, paths[done:], MAX_PAGES, MAX_CHARACTERS)
        try:
            with closing(in_children([job], progress, MAX_MEMORY)) as texts:
                for text in texts:
                    done += 1
                    yield text
        except ChildStopped:
            cause = f"is damaged, or needs more than the limit of {size(MAX_MEMORY)} of memory"
            yield FileError(paths[done], f"this PDF {cause}.")
            done += 1


def _texts(paths: list[Path], most_pages: int, most_characters: int) -> Iterator[str | FileError]:
    for path in paths:
        try:
            yield "\n".join(_pages(path, most_pages, most_characters))
        except FileError as error:
            yield error


def _pages(path: Path, most_pages: int, most_characters: int) -> Iterator[str]:
    import pypdfium2

    with open_bytes(path, limit=MAX_PDF) as stream:
        data = stream.read()
    length = 0
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > most_pages:
                raise FileError(path, f"it has more than the limit of {most_pages:,} pages.")
            for page in document:
                with closing(page), closing(page.get_textpage()) as text:
                    length += text.count_chars()
                    if length > most_characters:
                        cause = f"its text passes the limit of {most_characters:,} characters."
                        raise FileError(path, cause)
                    yield _HYPHEN.sub("-\n", text.get_text_range())
    except pypdfium2.PdfiumError as error:
        raise FileError(path, "this PDF is damaged, or needs a password.") from error
