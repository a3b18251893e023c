"""A project full of secrets, for the tests that search for them."""

import hashlib

from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study import editing, roster
from elicitor_gui.study.privacy.erasure import Erasure
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.workshop import rounds
from elicitor_gui.study.workshop.pin import set_pin
from tests.studies import answer, small_study

PIN = "2468"
TRUTH = "31.4159"
OLD_IMAGE = b"an image that was taken out again"
# What only the second expert, Expert Birch, ever said or was called.
NAMES = ["Zorblat Quenthick", "Zorblat", "Quenthick", "Vexmoor Ulthane"]
WORDS = ["birch-rationale", "birch-undone", "birch-expertise"]
VALUES = ["27.1828", "41.4213", "57.7215", "0.66743"]
REMOVED = ["Ombrix Tallowend", "removed-rationale", "16.1803"]
FACILITATORS = [TRUTH, "secret-purpose", "secret-protocol", "secret-discussion", "22.3606", "Panellist"]
NOT_FOR_ALDER = [*NAMES, *WORDS, *VALUES, *REMOVED, *FACILITATORS, "Birch", "Cedar"]


def planted_project(path):
    """Round 1 is answered, discussed and locked, and round 2 is open."""
    project = ProjectFile.create(path, small_study())

    def put(*records, remove=()):
        project.apply(project.study.edit("Plant", records, remove))

    def expert(index):
        return project.study.experts[index]

    dose, flood = project.study.questions
    project.apply(roster.rename_expert(project.study, expert(1), "Vexmoor Ulthane"))
    project.apply(roster.rename_expert(project.study, expert(1), "Zorblat Quenthick"))
    put(expert(1).but(expertise="birch-expertise"))
    put(answer(dose, "e1", (27.1828, 41.4213, 60), rationale="birch-rationale"), answer(flood, "e1", 0.66743))
    put(answer(dose, "e1", (27.1828, 41.4213, 57.7215), rationale="birch-undone"))
    project.undo()
    put(answer(dose, "e0", (20, 30, 50), rationale="Lower than Dr Quenthick thinks"))
    project.apply(roster.add_expert(project.study, "Ombrix Tallowend"))
    put(answer(dose, expert(3).id, (16.1803, 30, 50), rationale="removed-rationale"))
    project.apply(editing.remove(project.study, expert(3)))
    project.apply(editing.add_image(project.study, dose, OLD_IMAGE))
    assert hashlib.sha256(OLD_IMAGE).hexdigest() in project.study.attachments
    put(dose.but(truth=float(TRUTH), evidence="A trial led by ZORBLAT\nQUENTHICK found little."))
    put(answer(dose, GROUP, (22.3606, 35, 50)))
    texts = {"introduction": "Welcome to the panel.", "consent": "Your answers will be published."}
    put(project.study.settings.but(purpose="secret-purpose", protocol="secret-protocol", **texts))
    project.apply(set_pin(project.study, PIN))
    notes = "secret-discussion: Vexmoor Ulthane, as Expert Birch, disagreed with Ombrix Tallowend."
    project.apply(rounds.note_discussion(project.study, dose, 1, notes))
    project.apply(rounds.open_next(project.study))
    put(answer(dose, "e1", (27.1828, 41.4213, 70), round=2, rationale="birch-rationale"))
    return project


def erased(study, expert, verdict=None):
    """With one verdict on every doubt."""
    erasure = Erasure(study, expert)
    return erasure.carried_out({doubt.mention.key: verdict for doubt in erasure.doubts})


def found(secrets, *haystacks):
    """The secrets that occur in any of the texts or bytes, in any letter case."""
    whole = b"\n".join(one if isinstance(one, bytes) else one.encode() for one in haystacks).lower()
    return [secret for secret in secrets if secret.lower().encode() in whole]
