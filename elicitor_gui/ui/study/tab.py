"""The Study tab."""

from typing import ClassVar

from elicitor_gui.ui.view import PagedTab


class StudyTab(PagedTab):
    PAGES: ClassVar = {
        "Questions": "study.questions:QuestionPage",
        "Experts": "study.experts:ExpertPage",
        "Rounds and progress": "workshop.rounds:RoundsPage",
        "About the study": "study.about:AboutPage",
    }
