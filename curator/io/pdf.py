"""The text of PDFs. Pictures of text are not read."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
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


@contextmanager
def pdf_reader(progress: Progress) -> Iterator[Callable[[Path], str]]:
    """A function that gives a PDF's text, with its line ends.

    PDFium runs in a child process, because a small file can make it crash or fill the memory.
    """
    from curator.io.processes import ChildStopped, Sandbox

    def text_of(path: Path) -> str:
        try:
            return "\n".join(sandbox.run(partial(_pages, path, MAX_PAGES, MAX_CHARACTERS)))
        except ChildStopped as error:
            cause = f"is damaged, or needs more than the limit of {size(MAX_MEMORY)} of memory"
            raise FileError(path, f"this PDF {cause}.") from error

    with closing(Sandbox(progress, MAX_MEMORY)) as sandbox:
        yield text_of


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
