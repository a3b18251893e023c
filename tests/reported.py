"""A study with one of everything that a report can hold, and awkward text in it."""

from elicitor_gui.study import editing
from elicitor_gui.study.judging import answering
from elicitor_gui.study.levels import QUARTILES
from elicitor_gui.study.methods.population import Population
from elicitor_gui.study.methods.quantiles import Quantiles
from elicitor_gui.study.methods.roulette import Roulette
from elicitor_gui.study.pooling import consensus
from elicitor_gui.study.pooling.choosing import choose
from elicitor_gui.study.records.analysis import Observations
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.decision import Recipe
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.records.training import Practice
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop import rounds
from tests.studies import answer, experts

AWKWARD = "Is <b>β-blocker</b> use in Zürich =1+1 */ {{ 7 * 7 }} & <script>so on</script>?"
NAMES = {"n0": "Zoë Quarryman", "n1": "Ximena Oddfellow", "n2": "Yusuf Thornapple"}
RATE = Question(
    id="rate",
    name="Response <i>rate</i>",
    wording=AWKWARD,
    unit="%",
    lower=0,
    upper=100,
    evidence="A pilot saw 9 of 24.\n\nNothing else is known.",
)
FLOOD = Question(id="flood", position=1, name="Flood", kind="event")
HEIGHT = Question(id="height", position=2, name="Height", kind="population", unit="cm")
UNASKED = Question(id="unasked", position=3, name="Unasked")


def workshop(image=None):
    """Two rounds on the rate, then a consensus, from which the third expert dissents."""
    people, _ = experts(3)
    people[0] = people[0].but(expertise="Cardiology", interests="Advises the sponsor")
    settings = Settings(
        title="Étude <u>α</u>", purpose="To plan a trial.", protocol="SHELF", facilitator="Chair"
    )
    study = Study.of([settings, *people, RATE, FLOOD, HEIGHT, UNASKED], NAMES)

    def put(label, *records):
        return study.after(study.edit(label, records))

    first = answer(RATE, "e0", (20, 30, 40), rationale="As Ximena Oddfellow found in her pilot.")
    study = put(
        "Answer",
        answering.accept(first, RATE),
        answer(RATE, "e1", Roulette(edges=(10, 20, 30, 40, 50), chips=(1, 4, 4, 1))),
        answer(RATE, "e2", Quantiles(probabilities=QUARTILES, values=(50, 52, 70), family="normal")),
        answer(FLOOD, "e0", 0.2),
        answer(FLOOD, "e1", 0.4),
        answering.decline(Answer.blank(FLOOD, "e2")),
        answer(HEIGHT, "e0", Population(median=100, quartile=125, octile=145, gap=30)),
        Practice(expert="e0", exercise="anchoring", completed="2024-05-06T12:00:00+00:00"),
        Observations(
            question="rate", basis=RATE.basis, model="binomial", summary={"successes": 14, "trials": 25}
        ),
    )
    study = study.after(rounds.reveal(study, 1))
    study = study.after(rounds.note_discussion(study, RATE, 1, "Thornapple doubted the pilot."))
    study = study.after(rounds.open_next(study))
    study = put("Answer again", answer(RATE, "e0", (31, 41, 51), round=2, rationale="Persuaded."))
    study = put("Think again", answer(RATE, "e0", (35, 45, 55), round=2, rationale="Persuaded."))
    study = put("Agree", answer(RATE, GROUP, (30, 40, 50), round=2))
    study = study.after(consensus.sign(study, RATE, ["e0", "e1"], True))
    study = study.after(consensus.sign(study, RATE, ["e2"], False, "Far too low."))
    study = study.after(choose(study, RATE, Recipe(source="consensus")))
    study = study.after(choose(study, FLOOD, Recipe(source="linear")))
    study = put("Change of heart", answer(FLOOD, "e1", 0.6, round=2))
    return study.after(editing.add_image(study, RATE, image)) if image else study
