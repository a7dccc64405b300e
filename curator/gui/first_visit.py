"""What is switched on, or offered, when a project opens."""

from functools import partial

from curator.gui.jobs import run_job
from curator.gui.preferences import preference, preferences
from curator.gui.status_bar import StatusBar
from curator.gui.strips import Ways
from curator.gui.workspace import Workspace
from curator.project.decisions import choose_tags
from curator.strings import size
from curator.tagging.data import DEFAULT_LEVEL
from curator.text import encoder

_DOWNLOAD_OFFERED = "language_model_offered"


def greet(workspace: Workspace, status: StatusBar) -> None:
    """Call it before the first scoring, since it may change the sources.

    The sources of a project that holds work are never changed unasked: its tags would change.
    """
    session = workspace.session
    if session.is_read_only:
        return
    last_step = session.read(lambda project: project.history.undo_name())
    is_new = workspace.is_first_visit and not (session.approved or last_step)
    # Training has asked about the language model already.
    if is_new and not session.read(lambda project: project.fact("training")):
        if not session.sources.encoder and encoder.encoder_ready():
            session.choose_sources(encoder=True)
        _offer_download(workspace, status)
    if is_new and not session.sources.vocabulary:
        _offer_vocabulary(workspace)


def introduce(workspace: Workspace, summary: str) -> None:
    """Say how the project was made, and how to begin."""
    from curator.vocabulary.library import usual_vocabulary

    session, ways = workspace.session, []
    if not session.approved:
        summary += " The best topics come first: give each useful one a label, and approve it."
        if not (session.sources.vocabulary or usual_vocabulary()):
            choose = partial(workspace.action_wanted.emit, "Vocabularies")
            ways.append(("Label from LCSH or another list…", choose))
    workspace.offers.report(summary.strip(), ways)


def offer_better_tags(workspace: Workspace, note: str) -> None:
    """For a project that has just been upgraded, and so still tags by weight."""
    session = workspace.session

    def check_again() -> None:
        if session.do(choose_tags, DEFAULT_LEVEL):
            if not session.sources.encoder and encoder.encoder_ready():
                session.choose_sources(encoder=True)
            workspace.show_view("Subjects")

    if session.shares and not session.is_read_only:
        text = (
            f"{note} Its tags are as they were. They can now be checked again against what each "
            "record says, which drops many wrong ones. Undo takes that back."
        )
        ways = [("Check the tags again", check_again)]
        workspace.offers.offer(text.strip(), ways, "Keep them as they are")
    elif note:
        workspace.offers.report(note)


def _offer_download(workspace: Workspace, status: StatusBar) -> None:
    session = workspace.session
    if session.sources.encoder or preference(_DOWNLOAD_OFFERED) or not encoder.encoder_installed():
        return

    def download() -> None:
        use = partial(session.choose_sources, encoder=True)
        job = run_job(workspace, encoder.download_encoder, lambda _: use())
        status.importing.watch(job, "Fetching the language model…")

    preferences().setValue(_DOWNLOAD_OFFERED, "yes")
    text = (
        "A small language model makes labels and tags better for English records. It is downloaded "
        "once from Hugging Face and runs on this computer: your records are sent nowhere."
    )
    ways = [(f"Download it ({size(encoder.DOWNLOAD_BYTES)})", download)]
    _offer_source(workspace, "encoder", text, ways, "No, thanks")


def _offer_vocabulary(workspace: Workspace) -> None:
    from curator.vocabulary.library import remember_use, usual_vocabulary

    if (usual := usual_vocabulary()) is None:
        return

    def use() -> None:
        remember_use(usual.path)
        workspace.session.choose_sources(vocabulary=usual.path)

    another = partial(workspace.action_wanted.emit, "Vocabularies")
    ways: Ways = [("Use it", use), ("Another…", another)]
    text = f"Take this project’s subjects from “{usual.name}”? Its headings will be suggested."
    _offer_source(workspace, "vocabulary", text, ways, "No vocabulary")


def _offer_source(workspace: Workspace, source: str, text: str, ways: Ways, dismiss: str) -> None:
    """Offer a source. The offer goes if the user sets that field of `Sources` elsewhere."""
    session, strip = workspace.session, workspace.offers.offer(text, ways, dismiss)

    def follow() -> None:
        if getattr(session.sources, source):
            workspace.offers.withdraw(strip)

    session.sources_changed.connect(follow)
