"""The figures behind the advice."""

from curator.advice.scoring.conceptual import model_relevance
from curator.gui.pane import PANE_MARGINS, Pane
from curator.gui.session import Session
from curator.gui.widgets import column_of, fill_table, table


class NumbersPane(Pane):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.figures = table("The topic’s figures", ["Measure", "Value", "Meaning"], stretched=2)
        self.setFocusProxy(self.figures)
        self.setLayout(column_of(self.figures, margins=PANE_MARGINS))

    def refresh(self) -> None:
        advice = self.session.advice.get(self.topic_id or "")
        if advice is None:
            self.figures.clear()
            return
        own = advice.assessment
        model = model_relevance(a.assessment.conceptual for a in self.session.advice.values())
        share = self.session.shares.get(self.topic_id or "")
        rows = [
            ("Quality", own.quality, "The rating that people would give, from 1 to 3"),
            ("PMI", own.pmi, "How often the words meet, beyond chance"),
            ("NPMI", own.npmi, "The same, on a scale from −1 to 1"),
            ("Conceptual relevance", own.conceptual, "How well one concept covers the words"),
            ("… of the model", model, "The mean over all topics"),
            ("Share, in per cent", share and 100 * share, "How much of the collection is about it"),
        ]
        for word, score in sorted(own.word_scores.items(), key=lambda pair: -pair[1]):
            role = "Fits best. " if word == own.best_word else ""
            pmi = f"PMI {own.word_pmi[word]:.2f}. " if word in own.word_pmi else ""
            rows.append((f"Fit of “{word}”", score, pmi + role + own.word_notes.get(word, "")))
        shown = [(name, "none" if n is None else f"{n:.2f}", meaning) for name, n, meaning in rows]
        fill_table(self.figures, shown)
