"""Generated projects with secrets planted in them, in several scripts, and a search of any output's bytes."""

import base64
import hashlib
import html
import io
import json
import random
import re
import unicodedata
import zipfile
from contextlib import suppress
from typing import NamedTuple

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageWriter

from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study import editing, roster
from elicitor_gui.study.pooling import consensus
from elicitor_gui.study.pooling.choosing import choose
from elicitor_gui.study.records.analysis import Observations
from elicitor_gui.study.records.decision import Recipe
from elicitor_gui.study.records.expert import GROUP, Withdrawal
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.workshop import rounds
from tests.studies import answer


class Person(NamedTuple):
    name: str
    certain: list[str]
    """Sentences, with the words that can only mean this person in «»."""
    doubtful: list[str]


PEOPLE = [
    Person(
        "Anneke Vosberg",
        ["Mail «anneke.vosberg@uni.example» today", "As «ANNEKE VOSBERG» found", "Ask Prof. «Vosberg» first"],
        ["I side with «anneke» here", "It is in «Vosberg»2019.pdf too"],
    ),
    Person("Jörg Müller", ["Same as «Jorg Muller» says", "So «Müller, Jörg» wrote"], ["And «Mueller» too"]),
    Person("王伟", ["我同意«王伟»的看法"], []),
    Person("山田太郎", ["私は«山田太郎»さんに賛成です"], ["これは«山田»の意見です"]),
    Person("Иван Петров", ["Так считает «Иван Петров» давно"], ["По мнению «Петрова» это мало"]),
    Person("محمد الفارسي", ["قال «محمد الفارسي» ذلك"], ["ويرى «الفارسي» غير ذلك"]),
    Person("Ελένη Παπαδάκη", ["Όπως η «ΕΛΕΝΗ ΠΑΠΑΔΑΚΗ» λέει"], ["Η «Ελένη» διαφωνεί"]),
    Person("Łucja Żebrowska", ["Per «Lucja Zebrowska» it holds"], ["Zdaniem «Żebrowskiej» mniej"]),
    Person("김민수", ["나는 «김민수»의 의견에 동의한다"], []),
    Person("Will Rice", ["Ask «Will Rice» about it"], ["Here «Rice» is sown early"]),
]
FILLER = ["The cores are old.", "It may fail, and prices will rise.", "Données incomplètes.", "数据很少。"]


def photograph(author, format="jpeg"):
    image = QImage(30, 20, QImage.Format.Format_RGB32)
    for at in range(600):
        image.setPixel(at % 30, at // 30, (at * 7919 + len(author)) % 2**24)
    image.setText("Author", author)
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QImageWriter(buffer, b"png" if format == "png" else b"jpeg")
    writer.setProgressiveScanWrite(format == "progressive")
    writer.write(image)
    return bytes(buffer.data().data())


class Planted:
    """A project made by the edits of a workshop, and what was put into it."""

    def __init__(self, path, seed):
        self.random = random.Random(seed)
        self.project = project = ProjectFile.create(path)
        self.people = self.random.sample(PEOPLE, 7)
        self.marked = {}
        """Each text that was written, with its «» marks."""
        for person in self.people:
            project.apply(roster.add_expert(self.study, person.name))
        self.ids = [expert.id for expert in self.study.roster]
        self.truth = float(f"{self.random.uniform(11, 39):.4f}1")
        for name in ("Depth", "Flow", "undone-question"):
            fields = {"wording": f"What is the {name}?", "unit": "m", "lower": 0, "truth": self.truth}
            project.apply(editing.add_question(self.study, Question(name=name, **fields)))
        project.apply(editing.remove(self.study, self.study.questions[2]))
        self._prepare()
        self._answer()
        self._leave()

    @property
    def study(self):
        return self.project.study

    def text(self):
        sentences = [one for person in self.people for one in (*person.certain, *person.doubtful)]
        marked = " | ".join(self.random.sample(sentences, 3) + self.random.sample(FILLER, 1))
        self.marked[plain := marked.replace("«", "").replace("»", "")] = marked
        return plain

    def put(self, *records, **belongings):
        self.project.apply(self.study.edit("Edit", records, **belongings))

    def _prepare(self):
        project, depth = self.project, self.study.questions[0]
        self.put(self.study.settings.but(purpose=self.text(), introduction=self.text(), consent="Agreed?"))
        self.put(*(one.but(expertise=f"post-{at}-in-Leeds") for at, one in enumerate(self.study.roster)))
        project.apply(editing.change_question(self.study, depth, evidence=self.text()))
        project.apply(editing.add_image(self.study, self.study.questions[0], b"undone-image"))
        project.undo()
        # As 0.1.0 stored it, with its metadata.
        data = photograph("EXIFMARK " + self.people[0].name, self.random.choice(["png", "jpeg"]))
        image = {"attachment": (key := hashlib.sha256(data).hexdigest()), "caption": self.text()}
        self.put(self.study.questions[0].but(images=[image]), attachments={key: data})
        source = f"{self.people[1].name} cores.csv"
        self.put(Observations(question=depth.id, basis=depth.basis, model="exponential", source=source))

    def _answer(self):
        project = self.project
        for question in self.study.questions:
            for at, expert in enumerate(self.ids):
                self.put(answer(question, expert, (10, 20.7301 + at, 40), rationale=f"{self.text()}"))
            self.put(answer(question, self.ids[0], (10, 33.3377, 40), rationale="undone-rationale"))
            project.undo()
            project.apply(choose(self.study, question, Recipe(source="linear")))
        depth = self.study.questions[0]
        self.put(answer(depth, GROUP, (12, 22, 42)))
        project.apply(consensus.sign(self.study, depth, self.ids[:1], False, self.text()))
        project.apply(rounds.note_discussion(self.study, depth, 1, self.text()))
        project.apply(editing.change_question(self.study, depth, evidence=self.text()))

    def _leave(self):
        """The last three: one is removed, one refuses, and one withdraws with their answers."""
        project, (removed, refuses, withdraws) = self.project, self.study.roster[4:]
        for expert, words in ((removed, "removed"), (refuses, "refused"), (withdraws, "withdrawn")):
            held = self.study.answer(self.study.questions[1].id, expert.id, 1)
            self.put(held.but(rationale=f"{words}-rationale"))
        project.apply(roster.record_consent(self.study, refuses, False))
        leaving = Withdrawal(date="2026-03-01", reason=self.text(), answers_stay=False)
        project.apply(roster.withdraw(self.study, withdraws, leaving))
        project.apply(editing.remove(self.study, removed))

    @property
    def names(self):
        """Every spelling of them that was planted, but for those that are also ordinary words."""
        sentences = (one for person in self.people for one in (*person.certain, *person.doubtful))
        spelt = {word for one in sentences for word in re.findall("«(.*?)»", one)} - {"Rice"}
        return [*spelt, *(person.name for person in self.people), "EXIFMARK", "@uni.example"]


TAKEN_BACK = [
    "undone-question",
    "undone-image",
    "undone-rationale",
    "33.3377",
    "removed-rationale",
    "24.7301",
]
UNUSABLE = ["refused-rationale", "withdrawn-rationale", "25.7301", "26.7301"]


def leaked(secrets, data):
    """The secrets in a file, however it packs, escapes or encodes them."""
    parts = [data]
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts += map(archive.read, archive.namelist())
    for block in re.findall(rb"[A-Za-z0-9+/]{16,}={0,2}", b"\n".join(parts)):
        with suppress(ValueError):
            parts.append(base64.b64decode(block))
    text = html.unescape(b"\n".join(parts).decode(errors="replace"))
    text += "".join(json.loads(f'"{run}"') for run in re.findall(r"(?:\\u[0-9a-f]{4})+", text))
    text = unicodedata.normalize("NFC", text).casefold()
    return [secret for secret in secrets if secret.casefold() in text]
