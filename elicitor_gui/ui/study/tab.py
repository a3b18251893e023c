"""The Study tab."""

from typing import ClassVar

from elicitor_gui.ui.study.about import AboutPage
from elicitor_gui.ui.study.experts import ExpertPage
from elicitor_gui.ui.study.questions import QuestionPage
from elicitor_gui.ui.view import PagedTab
from elicitor_gui.ui.workshop.rounds import RoundsPage


class StudyTab(PagedTab):
    PAGES: ClassVar = {
        "Questions": QuestionPage,
        "Experts": ExpertPage,
        "Rounds and progress": RoundsPage,
        "About the study": AboutPage,
    }
