"""What identifies an approved subject: its heading's URI, or one made for it."""

import re
import uuid
from collections import Counter
from dataclasses import replace
from urllib.parse import quote

from curator.export.interface import Export
from curator.subjects import Heading, Subject, label_key

# Changing this would change every URI that users have published.
_NAMESPACE = uuid.UUID("6f1d3c52-7a0e-5b8d-9c44-2e5a8b17f0d3")
_NOT_IN_A_URI = re.compile(r'[\s\0-\x1f\x7f-\x9f<>"{}|\\^`\ufffe\uffff]')


def heading_of(subject: Subject) -> Heading | None:
    """The heading as it is written: the approved text, and a URI that breaks no syntax."""
    if subject.heading is None:
        return None
    uri = _NOT_IN_A_URI.sub(lambda found: quote(found[0], safe=""), subject.uri.strip())
    coded = tuple((code, " ".join(value.split())) for code, value in subject.heading.coded)
    return replace(subject.heading, text=subject.label, uri=uri, coded=coded)


def own_uris(export: Export) -> dict[Subject, str]:
    """A URI for each subject. It depends on the label alone, so it outlasts the project."""
    uses = Counter(label_key(subject.label) for subject in export.subjects)
    return {
        # Two headings may have the same words.
        subject: _uri(export, subject.key if uses[key] > 1 else key)
        for subject in export.subjects
        for key in [label_key(subject.label)]
    }


def scheme_uri(export: Export) -> str:
    """A URI for the project's scheme, which stays the same when its file is renamed."""
    created = f"scheme {export.project.fact('created')}"
    return export.options.base_uri or uuid.uuid5(_NAMESPACE, created).urn


def _uri(export: Export, key: str) -> str:
    name = uuid.uuid5(_NAMESPACE, key)
    base = export.options.base_uri
    if not base:
        return name.urn
    return f"{base}{'' if base.endswith(('/', '#', ':', '=')) else '/'}c{name.hex[:12]}"
