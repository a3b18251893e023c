"""Starting a study from another's questions and texts."""

from elicitor_gui.study.privacy.masking import masking_for_experts
from elicitor_gui.study.privacy.sharing import Images
from elicitor_gui.study.record import Stored, new_id, rewritten
from elicitor_gui.study.records.alternatives import Alternatives
from elicitor_gui.study.records.order import Order
from elicitor_gui.study.records.relation import AskedPair, Derivation, DirichletGroup, Relation
from elicitor_gui.study.records.scoring import Scoring
from elicitor_gui.study.records.survival_choices import SurvivalChoices
from elicitor_gui.study.records.training import OwnContent
from elicitor_gui.study.records.trial_design import TrialDesign
from elicitor_gui.study.structure.dependence import pair_topics
from elicitor_gui.study.study import Study

_AS_THEY_ARE: tuple[type[Stored], ...] = (
    Derivation,
    Relation,
    Order,
    DirichletGroup,
    Alternatives,
    TrialDesign,
    SurvivalChoices,
    OwnContent,
)


def study_like(other: Study) -> Study:
    """With no experts, answers, priors or history, and with its experts' names masked in the texts."""
    mask, images = masking_for_experts(other), Images(other)
    records = [
        other.settings.but(id=new_id(), facilitator="", pin="", illustrative=False),
        *(question.but(meaning="", former_meaning=None) for question in other.questions),
        *(AskedPair(first=topic.question.id, second=topic.questions[1].id) for topic in pair_topics(other)),
        *(one.but(round=None) for one in other.all(Scoring)),
        *(one for kind in _AS_THEY_ARE for one in other.all(kind)),
    ]

    def rewrite(text: str, field: str) -> str:
        return images.key(text) if field == "attachment" else mask(text, field)

    return Study.of([rewritten(one, rewrite) for one in records], attachments=images.shown)
