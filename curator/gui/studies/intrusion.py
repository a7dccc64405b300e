"""The view of intrusion tests: choosing one, and the results of people and of the product."""

from PySide6.QtWidgets import QComboBox, QGridLayout, QSpinBox, QWidget

from curator.errors import CuratorError
from curator.gui.dialog_parts import fit
from curator.gui.session import Session
from curator.gui.studies.colleagues import AskDialog, merge_answers
from curator.gui.studies.dialog import StudyDialog, caption, show_report
from curator.gui.widgets import button, plain_label, table
from curator.progress import Progress
from curator.strings import listed
from curator.studies import detection
from curator.studies.forms import Questionnaire
from curator.studies.intrusion import MAX_SEED, SOURCES, IntrusionTest, describe, questions
from curator.studies.reports import detection_report

_PURPOSE = (
    "Each question shows a topic’s five top words and one intruder from another topic. The "
    "better the topic, the easier the intruder is to spot. Guessing finds one in six."
)
_READING = (
    "Top and bottom are the ten best and ten worst ranked of the topics answered. A gain above "
    "zero means that the top ones did better, as they should if the ranking is sound."
)
_DIFFICULTY = {"closest": "hard", "farthest": "easy", "random": "usual"}


class IntrusionDialog(StudyDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(session, parent, "Intrusion tests", _PURPOSE)
        self._product: list[detection.IntrusionAnswer] = []
        self._failure = ""
        self.source = QComboBox()
        for source, name in SOURCES.items():
            self.source.addItem(f"{name.capitalize()} ({_DIFFICULTY[source]})", source)
        self.seed = QSpinBox()
        self.seed.setRange(0, MAX_SEED)
        self.seed.setKeyboardTracking(False)
        self.seed.setToolTip("The same number gives the same questions again.")
        self.scope = QComboBox()
        self.scope.addItems(["The ten best and ten worst topics", "Every topic"])
        self.ranking = QComboBox()
        self.ranking.addItems(["Quality", "Conceptual relevance"])
        self.about = plain_label()
        self.results = table("Results", [])
        self.take_button = button("&Take the test…", self._take)
        self.ask_button = button("&Ask a colleague…", self._ask)
        self._lay_out()

        test = next(iter(session.read(detection.answered_tests)), IntrusionTest("random"))
        self.source.setCurrentIndex(list(SOURCES).index(test.source))
        self.seed.setValue(test.seed)
        self.source.currentIndexChanged.connect(self._prepare)
        self.seed.valueChanged.connect(self._prepare)
        self.ranking.currentIndexChanged.connect(self._show)
        session.changed.connect(self._show)
        session.advised.connect(self._show)
        self._prepare()

    @property
    def test(self) -> IntrusionTest:
        return IntrusionTest(self.source.currentData(), self.seed.value())

    def _lay_out(self) -> None:
        grid = QGridLayout()
        self.body.addLayout(grid)
        fields: dict[str, QWidget] = {
            "&Intruders from:": self.source,
            "Question &set (seed):": self.seed,
            "Ask &people about:": self.scope,
            "&Rank topics by:": self.ranking,
        }
        for place, (name, field) in enumerate(fields.items()):
            row, column = divmod(2 * place, 4)
            grid.addWidget(caption(name, field), row, column)
            grid.addWidget(field, row, column + 1)
            grid.setColumnStretch(column + 1, 1)
        self.body.addWidget(self.about)
        self.body.addWidget(self.results, 1)
        self.body.addWidget(plain_label(_READING, muted=True))
        merge = button("&Merge answers…", lambda: merge_answers(self.session, self))
        self.set_buttons(self.take_button, self.ask_button, merge)
        fit(self, 1060, 660)

    def _prepare(self) -> None:
        """Make the questions, and let the product answer them."""
        test, topics, sources = self.test, list(self.session.topics.values()), self.session.sources

        def work(progress: Progress) -> list[detection.IntrusionAnswer]:
            return detection.product_answers(questions(topics, test, progress), sources, progress)

        self._take_answers([])
        self.run("Making the questions", work, self._take_answers, self._show_failure)

    def _take_answers(self, answers: list[detection.IntrusionAnswer]) -> None:
        self._product, self._failure = answers, ""
        self._show()

    def _show_failure(self, error: CuratorError) -> None:
        self._failure = str(error)
        self._show()

    def _show(self) -> None:
        read, test = self.session.read, self.test
        about = describe(test, list(self.session.topics.values()))
        if others := [other for other in read(detection.answered_tests) if other != test]:
            names = [f"{other.source}, seed {other.seed}" for other in others]
            about += f" People have also answered {listed(names)}."
        self.about.setText(self._failure or about)
        found = []
        if self._product:
            people = read(detection.load_answers, test)
            found = detection.results(people, self._product, self._ranked())
        show_report(self.results, detection_report(found))
        is_ready = bool(found) and len(self.session.advice) == len(self.session.topics)
        self.take_button.setEnabled(is_ready)
        self.ask_button.setEnabled(is_ready)

    def _ranked(self) -> list[str]:
        """The topics that have a question, best first."""
        advice, asked = self.session.advice, {answer.question.topic_id for answer in self._product}
        scored = {id: advice[id].assessment for id in self.session.topics if id in advice}
        ranking = detection.rank_topics(scored, conceptual=self.ranking.currentIndex() == 1)
        return [topic_id for topic_id in ranking if topic_id in asked]

    def _questionnaire(self) -> Questionnaire:
        top, bottom = detection.extremes(self._ranked())
        if self.scope.currentIndex() == 1 or len(top) < detection.GROUP_SIZE:
            return Questionnaire(self.test)
        # Sorted, so that a colleague's copy does not give the ranking away.
        return Questionnaire(self.test, tuple(sorted([*top, *bottom])))

    def _take(self) -> None:
        self.accept()
        self.questions_wanted.emit(self._questionnaire())

    def _ask(self) -> None:
        AskDialog(self.session, self, self._questionnaire()).open()
