"""The export formats, and which of them a project can use."""

from pathlib import Path

from curator.errors import CuratorError, FileError
from curator.export import annif, dspace, lists, mods, oai_dc, omeka, report, skos
from curator.export.interface import Format
from curator.export.marc import iso2709, marcxml, mrk
from curator.export.site import format as site
from curator.export.table import format as table
from curator.project.project import Project

FORMATS = {
    format.name: format
    for format in (
        *(iso2709.FORMAT, marcxml.FORMAT, mrk.FORMAT),
        *(dspace.FORMAT, omeka.FORMAT, mods.FORMAT, oai_dc.FORMAT),
        *(table.FORMAT, lists.XLSX, lists.TAGS_CSV, lists.TOPICS_CSV),
        *(site.FORMAT, skos.FORMAT, annif.FORMAT, report.FORMAT),
    )
}
"""By name, in the order in which they are offered."""

_FOR_KIND = {"table": "table", "dspace": "dspace", "omeka": "omeka", "mods": "mods", "dc": "oai-dc"}
_MARC_FOR_SUFFIX = {".mrc": "marc", ".xml": "marcxml", ".mrk": "mrk"}
# The endings that promise one kind of content. Any file may end in .txt or .dat.
_TELLING_SUFFIXES = {".pdf", ".docx", ".json"}.union(*(f.suffixes for f in FORMATS.values()))
_TELLING_SUFFIXES -= {".txt", ".dat"}


def format_named(project: Project, name: str | None, target: Path | None = None) -> Format:
    """With no name, the format that the records came in, or the one that the target's ending asks
    for: a workbook, or another syntax of MARC."""
    if name is not None:
        if name not in FORMATS:
            raise CuratorError(
                f"There is no format “{name}”. The formats are {', '.join(FORMATS)}."
            )
        return FORMATS[name]
    suffix = target.suffix.lower() if target else ""
    own = _own_format(project, suffix)
    format = FORMATS["xlsx" if obstacle(project, own) else own]
    if target and suffix in _TELLING_SUFFIXES.difference(format.suffixes):
        raise FileError(
            target,
            f"these records go out in the format {format.name}, whose files do not end in "
            f"{suffix}. Choose another name, or name the format that you want.",
        )
    return format


def obstacle(project: Project, name: str) -> str | None:
    """Why the project's records cannot be exported in this format, if they cannot. Quick."""
    format, source = FORMATS[name], project.record_source()
    if not format.needs_records:
        return None
    if source is None or not (project.shares() or project.standings()):
        return (
            "The project does not know which topics each record is about. "
            "Add the model’s doc-topics file to it first."
        )
    return format.obstacle(project, source)


def _own_format(project: Project, suffix: str) -> str:
    source = project.record_source()
    if source is None:
        return "xlsx"
    if suffix == ".xlsx" and (source.kind != "table" or table.ending_of(project) != suffix):
        return "xlsx"
    if source.kind in ("marc", "unimarc"):
        is_mrk = source.details.get("syntax") == "mrk"
        own = "mrk" if is_mrk else "marcxml" if "XML" in source.format else "marc"
        return _MARC_FOR_SUFFIX.get(suffix, own)
    return _FOR_KIND.get(source.kind, "xlsx")
