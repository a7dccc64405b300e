"""The imported vocabularies, which all projects share: importing, listing and deleting them."""

import re
import shutil
from contextlib import closing, suppress
from pathlib import Path

from curator.errors import CuratorError, FileError, explained
from curator.io.drafts import replacing
from curator.io.files import digest_of
from curator.io.folders import data_folder
from curator.progress import Progress
from curator.strings import listed
from curator.subjects import Heading
from curator.vocabulary.about import main_language
from curator.vocabulary.composing import compose
from curator.vocabulary.schema import VOCABULARY_FILE
from curator.vocabulary.schemes import LOCAL, source_code
from curator.vocabulary.vocabulary import Vocabulary, VocabularyInfo

_SUFFIX = ".vocabulary"
_LAST_USED = ".last-used"


def import_vocabulary(
    source: Path,
    progress: Progress | None = None,
    *,
    code: str | None = None,
    language: str | None = None,
) -> Path:
    """`shelve` a file and `configure` it, with a warning if its source code is still unknown."""
    progress = progress or Progress()
    code = None if code is None else source_code(code)
    info = configure(shelve(source, progress), code=code, language=language)
    if info.needs_code:
        progress.warn(
            f"{source.name}: nothing in it says which vocabulary it is, so its headings get "
            f"the MARC source code “{LOCAL}”. To give another, use --vocabulary-code."
        )
    remember_use(info.path)
    return info.path


def shelve(source: Path, progress: Progress) -> Path:
    """The vocabulary file for `source`, which is imported unless its content already has been.

    A vocabulary file from elsewhere is copied. A failed, cancelled or killed import adds nothing.
    """
    if source.is_dir():
        raise FileError(source, "this is a folder, and a vocabulary file is needed.")
    folder = _folder()
    with explained(source):
        is_built = VOCABULARY_FILE.recognises(source)
    if is_built and source.resolve().parent == folder.resolve():
        return source
    # Named by content alone, so that a moved or renamed source is still known.
    target = folder / f"{digest_of(source, 'sha256', progress)[:24]}{_SUFFIX}"
    earlier = _sound_info(target)
    # Release 1 left out kinds and notes, so what it imported is read again.
    if earlier and (is_built or not earlier.upgraded):
        return target
    from curator.vocabulary.build import build
    from curator.vocabulary.formats.read import read_facts, reading_share

    with replacing(target) as draft:
        if is_built:
            _copy(source, draft)
        else:
            with closing(read_facts(source, progress)) as facts:
                build(draft, source, facts, reading_share(source), progress)
        # Looked up again, since another program may have imported the same file meanwhile.
        if earlier := _sound_info(target):
            _keep_settings(earlier, draft)
    return target


def configure(
    path: Path, *, code: str | None = None, language: str | None = None, name: str | None = None
) -> VocabularyInfo:
    """Set a vocabulary's MARC source code, the language of its headings, or its name.

    An empty `language` takes back the choice. Headings that projects already use keep what they
    had. Reopen the file to see the change.
    """
    info = _info(path)
    changes = {"name": " ".join(name.split())} if name and name.strip() else {}
    if code is not None and (info.needs_code or source_code(code) != info.code):
        changes["code"] = source_code(code)
    if language:
        changes |= {"language": _language_tag(language, info), "language_chosen": "1"}
    takes_back = language == "" and info.language_chosen
    if not (changes or takes_back):
        return info
    with explained(path), closing(VOCABULARY_FILE.open(path)) as db:
        if takes_back:
            changes |= {"language": main_language(db), "language_chosen": "0"}
        db.execute(f"UPDATE about SET {', '.join(f'{key} = :{key}' for key in changes)}", changes)
    return _info(path)


def list_vocabularies() -> list[VocabularyInfo]:
    """The imported vocabularies that can be opened, by name."""
    found = []
    for path in _folder().glob(f"*{_SUFFIX}"):
        with suppress(FileError):
            found.append(_info(path))
    return sorted(found, key=lambda info: (info.name.casefold(), info.imported, info.path))


def remember_use(path: Path) -> None:
    """Note that a project was given this vocabulary, for `usual_vocabulary`."""
    with suppress(OSError):  # It is only a convenience.
        (_folder() / _LAST_USED).write_bytes(path.name.encode())


def usual_vocabulary() -> VocabularyInfo | None:
    """The vocabulary to offer a new project: the one last used, or else the one last imported."""
    last = b""
    with suppress(OSError):
        last = (_folder() / _LAST_USED).read_bytes()
    return max(
        list_vocabularies(),
        key=lambda info: (info.path.name.encode() == last, info.imported),
        default=None,
    )


def resolve_heading(wanted: str, chosen: Path | None, language: str = "") -> Heading:
    """The heading with this URI in the `chosen` vocabulary, or else in any imported one.

    The chosen vocabulary is also searched by label, which may have subdivisions after '--'.
    `language` is the collection's. Raises `CuratorError` if nothing is found.
    """
    chosen = chosen if chosen and chosen.exists() else None
    paths = dict.fromkeys(filter(None, [chosen, *(info.path for info in list_vocabularies())]))
    names = []
    for path in paths:
        with Vocabulary.open(path, language) as vocabulary:
            found = vocabulary.heading(wanted)
            if not found and path == chosen:
                found = compose(vocabulary, wanted)
            if found:
                return found
            names.append(vocabulary.info.name)
    if not names:
        raise CuratorError(
            f"“{wanted}” cannot be looked up, since no vocabulary has been imported. "
            "Name its file with --vocabulary."
        )
    raise CuratorError(f"There is no heading “{wanted}” in {listed(list(dict.fromkeys(names)))}.")


def delete_vocabulary(path: Path) -> None:
    """Delete a vocabulary file, which must be closed. Projects keep the headings they use."""
    with explained(path):
        path.unlink(missing_ok=True)


def _folder() -> Path:
    with explained("The folder for vocabularies"):
        return data_folder("vocabularies")


def _info(path: Path) -> VocabularyInfo:
    with Vocabulary.open(path) as vocabulary:
        return vocabulary.info


def _sound_info(path: Path) -> VocabularyInfo | None:
    """None for a file that is missing or damaged, which importing again should mend."""
    try:
        with explained(path):
            return _info(path) if VOCABULARY_FILE.recognises(path) else None
    except FileError as error:
        if error.__cause__ is None:
            raise  # The file is not damaged: a newer version wrote it, so it must stay.
        return None


def _keep_settings(earlier: VocabularyInfo, draft: Path) -> None:
    configure(draft, name=earlier.name)
    if not earlier.needs_code:
        configure(draft, code=earlier.code)
    if earlier.language_chosen:
        with suppress(CuratorError):  # Its only labels in that language may have been withdrawn.
            configure(draft, language=earlier.language)


def _copy(source: Path, draft: Path) -> None:
    """It is the copy that is checked, since opening an older file upgrades it."""
    shutil.copyfile(source, draft)
    try:
        _info(draft)
    except FileError as error:
        raise FileError(source, error.cause) from error


def _language_tag(typed: str, info: VocabularyInfo) -> str:
    tag = typed.strip().lower().replace("_", "-")
    if info.languages and tag not in info.languages:
        raise CuratorError(
            f"{info.name} has no headings in “{typed}”. It has {listed(info.languages, 12)}."
        )
    if not re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{1,8})*", tag):
        raise CuratorError(f"“{typed}” is not a language code, such as “en” or “fi”.")
    return tag
