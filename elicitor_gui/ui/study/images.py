"""The pictures in a question's evidence."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage

from elicitor_gui.disk.locks import read_file
from elicitor_gui.errors import InputError
from elicitor_gui.study import editing
from elicitor_gui.study.records.question import Image
from elicitor_gui.study.rules import require_small_image
from elicitor_gui.ui.elicit.editors.aside import picture_label
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.view import View
from elicitor_gui.ui.widgets.basics import STRETCH, Label, boxed, button, column, empty, row
from elicitor_gui.ui.widgets.dialogs import files_to_open
from elicitor_gui.ui.widgets.fields import LineField

_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff")


class ImageList(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.add = button("Add an image…", self._add)
        self.problem = Label(role="error")
        self.problem.hide()
        self.captions: list[LineField] = []
        self._shown: list[str] = []
        self._rows = column()
        self.setLayout(column(self._rows, row(self.add, STRETCH), self.problem))

    def refresh(self) -> None:
        question = self.session.question
        images = question.images if question else ()
        self.problem.hide()
        if (wanted := [image.attachment for image in images]) != self._shown:
            self._shown = wanted
            empty(self._rows)
            self.captions = [
                LineField("Caption", partial(self._caption, at), "Caption") for at in range(len(images))
            ]
            for at, (key, caption) in enumerate(zip(wanted, self.captions, strict=True)):
                thumbnail = picture_label(self.session.study.attachments.get(key, b""), 130, 90)
                remove = button("Remove", partial(self._replace, at, None), "link")
                self._rows.addWidget(boxed(row(thumbnail, (caption, 1), remove)))
        for image, caption in zip(images, self.captions, strict=True):
            caption.show_text(image.caption, question and question.id)

    def _add(self) -> None:
        for path in files_to_open(self, "Add images", {"Pictures": ".png .jpg .jpeg"}, many=True):
            assert self.session.question is not None
            try:
                self.session.apply(
                    editing.add_image(self.session.study, self.session.question, _picture(path))
                )
            except (InputError, OSError) as error:
                self.problem.say(f"{path.name}: {getattr(error, 'strerror', error)}")
                return

    def _caption(self, at: int, text: str) -> None:
        assert self.session.question is not None
        self._replace(at, self.session.question.images[at].but(caption=text))

    def _replace(self, at: int, image: Image | None) -> None:
        question = self.session.question
        assert question is not None
        images = (*question.images[:at], *([image] if image else []), *question.images[at + 1 :])
        label = f"{'Caption' if image else 'Remove'} an image of “{question.name}”"
        self.session.apply(
            replace(editing.change_question(self.session.study, question, images=images), label=label)
        )


def _picture(path: Path) -> bytes:
    require_small_image(path.stat().st_size)
    data = read_file(path)
    if not data.startswith(_SIGNATURES) or QImage.fromData(data).isNull():
        raise InputError("This is not a PNG or JPEG picture, or it is damaged.")
    return data
