"""What the tests of vocabularies share."""

LCSH = "http://id.loc.gov/authorities/subjects/sh"


def lcsh_list(headings):
    """Annif's TSV, in which heading n has the URI of LCSH's number n."""
    return "".join(f"<{LCSH}{n}>\t{text}\n" for n, text in enumerate(headings))
