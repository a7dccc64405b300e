"""What the Review menu and its keys do to the selected topics."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from curator.gui.topics import PANES
from curator.gui.topics.suggestions import SHOWN
from curator.gui.topics.topic_rows import Column
from curator.gui.view import Command
from curator.gui.widgets import isolated
from curator.project import decisions
from curator.strings import counted, topics_named

if TYPE_CHECKING:
    from curator.gui.topics.view import TopicsView


def approve(view: "TopicsView") -> None:
    """Approve with the typed or saved label. A mere suggestion is never taken for one."""
    typed, ids = view.card.typed_label(), view.table.selected
    reviews = view.session.reviews
    bare = [id for id in ids if not reviews[id].label] if typed is None else []
    if len(ids) > 1 and bare:
        view.remarked.emit(f"Nothing was approved: {counted(len(bare), 'topic')} had no label.")
    elif bare or (isinstance(typed, str) and not typed.strip()):
        waits = reviews[ids[0]].carried is not None
        view.card.needs_label.setVisible(not waits)
        how = "C to confirm the earlier review" if waits else "a suggestion’s number"
        view.remarked.emit(f"A topic needs a label first: press {how}, or L to type one.")
    elif ids and view.card.decide("approved", typed):
        label = f" as “{isolated(reviews[ids[0]].label)}”" if len(ids) == 1 else ""
        view.remarked.emit(f"Approved {topics_named(ids)}{label}.")
        go_on(view)


def junk(view: "TopicsView") -> None:
    ids = view.table.selected
    if ids and view.card.decide("junk", view.card.typed_label()):
        view.remarked.emit(f"Marked {topics_named(ids)} as junk. Undo takes it back.")
        go_on(view)


def reset(view: "TopicsView") -> None:
    view.card.label.setModified(False)
    view.session.do(decisions.reset, view.table.selected)
    view.card.refresh()


def go_on(view: "TopicsView") -> None:
    """Move to the next undecided topic."""
    view.table.setFocus()
    if topic_id := view.table.next_undecided():
        view.table.select(topic_id)
    elif any(review.decision == "unreviewed" for review in view.session.reviews.values()):
        view.remarked.emit("All the listed topics are decided. “To review” shows the rest.")
    else:
        view.remarked.emit("Every topic is decided. Ctrl+G goes on to the proposed subjects.")


def take_suggestion(place: int, view: "TopicsView") -> None:
    view.card.take_suggestion(place)


def visit_pane(name: str, view: "TopicsView") -> None:
    has_entered = view.panes.visit(PANES.index(name))
    if not has_entered and not view.card.isAncestorOf(view.focusWidget()):
        view.table.setFocus()


def sort_by_next(view: "TopicsView") -> None:
    how = view.table.arrangement
    view.table.arrange(replace(how, column=(how.column + 1) % len(Column), descending=False))


def reverse_order(view: "TopicsView") -> None:
    how = view.table.arrangement
    view.table.arrange(replace(how, descending=not how.descending))


def edit_label(view: "TopicsView") -> None:
    view.card.label.setFocus()
    view.card.label.selectAll()


def edit_note(view: "TopicsView") -> None:
    view.panes.open("Note")
    view.panes["Note"].setFocus()


def junk_flagged(view: "TopicsView") -> None:
    rows = view.table.rows.by_id.values()
    ids = [row.id for row in rows if row.flagged and row.review.decision == "unreviewed"]
    if not ids:
        view.remarked.emit("No flagged topic is still undecided.")
    elif view.session.do(decisions.junk_undecided, ids):
        view.remarked.emit(f"Marked {counted(len(ids), 'topic')} as junk. Undo takes it back.")
        if view.table.current in ids:
            go_on(view)


def strike_worst(view: "TopicsView") -> None:
    chips = view.card.words.chips
    if misfit := next((chip for chip in chips if chip.misfit and not chip.isHidden()), None):
        view.card.toggle_word(misfit.word)
    elif len(view.table.selected) != 1:
        view.remarked.emit("Select one topic first.")
    else:
        chips[0].setFocus()
        view.remarked.emit("No word clearly misfits. Tab to a word, and Space strikes it out.")


def confirm_carried(view: "TopicsView") -> None:
    if _settle_carried(view, confirm=True):
        go_on(view)


def dismiss_carried(view: "TopicsView") -> None:
    _settle_carried(view, confirm=False)


def share_label(view: "TopicsView") -> None:
    if not (view.table.current and view.card.notices.share_label(view.table.current)):
        view.remarked.emit("That needs two nearly equal topics, of which one has a label.")


def tag_by_weight(view: "TopicsView") -> None:
    view.panes.open("Records")
    if topic_id := view.table.current:
        own = view.session.reviews[topic_id].threshold
        view.panes.records.set_threshold(own or view.session.settings.threshold)
        view.panes.records.threshold.setFocus()


def split(view: "TopicsView") -> None:
    if len(view.table.selected) == 1:
        view.save_typing()
        view.split_wanted.emit(view.table.selected[0])
    else:
        view.remarked.emit("Select one topic first.")


def _settle_carried(view: "TopicsView", confirm: bool) -> bool:
    ids = [id for id in view.table.selected if view.session.reviews[id].carried]
    if not ids:
        view.remarked.emit("No earlier review waits on the selected topics.")
    return bool(ids) and view.session.do(decisions.settle_carried, ids, confirm)


COMMANDS = (
    *(
        Command(f"Suggestion &{n}", str(n), partial(take_suggestion, n - 1), "Take a &Suggestion")
        for n in range(1, SHOWN + 1)
    ),
    Command("Type a &Label", "L; F2", edit_label),
    Command("Add Another Su&bject…", "M", lambda view: view.card.ask_for_subject()),
    Command("&Approve and Go On", "A; Ctrl+Return", approve),
    Command("Mark as &Junk and Go On", "J; Ctrl+J", junk),
    Command("&Reset", "R", reset),
    Command("Mark All &Flagged as Junk", "Ctrl+Shift+J", junk_flagged),
    Command(),
    Command("Write a N&ote", "O; Ctrl+M", edit_note),
    Command("Stri&ke Out the Worst Word", "X", strike_worst),
    Command("S&hare a Label with the Near-Duplicate", "D", share_label),
    Command("Split &Topic…", "S", split),
    Command("Tag This Topic by &Weight", "W", tag_by_weight),
    Command(),
    Command("&Confirm the Earlier Review", "C", confirm_carried),
    Command("&Dismiss the Earlier Review", "Shift+C", dismiss_carried),
    Command(),
    Command("Next &Undecided Topic", "N", go_on),
    Command("&Next Topic", "Alt+Down", lambda view: view.table.step(1), repeats=True),
    Command("&Previous Topic", "Alt+Up", lambda view: view.table.step(-1), repeats=True),
    Command("Sort by the Next Column", "Ctrl+Shift+Right", sort_by_next, "Ord&er"),
    Command("Reverse the Order", "Ctrl+Shift+Left", reverse_order, "Ord&er"),
    *(
        Command(name, f"Alt+{number}", partial(visit_pane, name), "&View a Tab")
        for number, name in enumerate(PANES, 1)
    ),
)
