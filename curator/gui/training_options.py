"""The choices about training, each with a default that suits most collections."""

import re

from PySide6.QtWidgets import QCheckBox, QFormLayout, QHBoxLayout, QLineEdit, QSpinBox, QWidget

from curator.gui.widgets import plain_label
from curator.strings import size
from curator.text.encoder import DOWNLOAD_BYTES, encoder_installed, encoder_ready
from curator.training.settings import MAX_SEED, MAX_TOPICS, MIN_TOPICS, TrainingSettings

_USUAL_TOPICS = 30
_PHRASE_OR_WORD = re.compile(r'["“„«]([^"“”„«»]+)["“”»]|([^\s,;"“”„«»]+)')


class TrainingOptions(QWidget):
    def __init__(self) -> None:
        super().__init__()
        defaults = TrainingSettings()
        self.automatic = QCheckBox("To suit the &collection")
        self.automatic.setAccessibleName("Choose the number of topics to suit the collection")
        self.topics = QSpinBox()
        self.topics.setAccessibleName("Number of topics")
        self.topics.setToolTip("Fewer topics are broader. More are narrower, and more to review.")
        self.topics.setRange(MIN_TOPICS, MAX_TOPICS)
        self.topics.setValue(_USUAL_TOPICS)
        self.topics.setSuffix(" topics")
        space = self.topics.sizePolicy()
        space.setRetainSizeWhenHidden(True)
        self.topics.setSizePolicy(space)
        self.automatic.toggled.connect(self.topics.setHidden)
        self.automatic.setChecked(True)
        self.language_model = _language_model_box()
        self.keep_names = QCheckBox("Keep &names of people and places")
        self.keep_names.setToolTip("Without names, topics are more general.")
        self.keep_names.setChecked(defaults.keep_names)
        self.use_subjects = QCheckBox("&Use the subject headings that records have")
        self.use_subjects.setToolTip(
            "This helps when records have little other text, but the topics then repeat "
            "what the headings already say."
        )
        self.use_subjects.setChecked(defaults.use_subjects)
        self.stop_words = QLineEdit()
        self.stop_words.setAccessibleName("Words to leave out")
        self.stop_words.setPlaceholderText('Words, or "a phrase in quotation marks"')
        self.stop_words.setToolTip("Words such as “the” and “with” are always left out.")
        self.seed = QSpinBox()
        self.seed.setAccessibleName("Variation")
        self.seed.setRange(0, MAX_SEED)
        self.seed.setValue(defaults.seed)

        number = QHBoxLayout()
        number.addWidget(self.automatic)
        number.addWidget(self.topics)
        number.addStretch()
        variation = QHBoxLayout()
        variation.addWidget(self.seed)
        variation.addWidget(plain_label("Another number gives other topics."), 1)
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow("How many:", number)
        form.addRow("Leave out &words:", self.stop_words)
        form.addRow("Variation:", variation)
        for box in (self.language_model, self.keep_names, self.use_subjects):
            form.addRow(box)
        form.setRowVisible(self.language_model, encoder_installed())

    def settings(self) -> TrainingSettings:
        return TrainingSettings(
            topics=None if self.automatic.isChecked() else self.topics.value(),
            seed=self.seed.value(),
            keep_names=self.keep_names.isChecked(),
            use_subjects=self.use_subjects.isChecked(),
            stop_words=tuple(map("".join, _PHRASE_OR_WORD.findall(self.stop_words.text()))),
        )


def _language_model_box() -> QCheckBox:
    """Ticked if the model is here. Nothing is downloaded unless the user ticks it."""
    is_here = encoder_ready()
    download = f"Download and use the language &model ({size(DOWNLOAD_BYTES)})"
    box = QCheckBox("Use the language &model" if is_here else download)
    box.setToolTip(
        "It gives better topics, labels and tags for records in English, and takes longer. "
        "It runs on this computer: your records are not sent anywhere."
    )
    box.setChecked(is_here)
    return box
