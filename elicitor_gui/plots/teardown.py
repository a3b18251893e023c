"""Taking Qt down in order at exit. Python would free its objects in any order, which can crash."""

import shiboken6
from PySide6.QtCore import QEvent, QThreadPool
from PySide6.QtGui import QFont, QFontMetrics, QFontMetricsF, QIcon, QPicture, QPixmap
from PySide6.QtWidgets import QApplication

_NEED_THE_APPLICATION = QFont, QFontMetrics, QFontMetricsF, QIcon, QPicture, QPixmap


def tear_down(application: QApplication) -> None:
    """For `atexit`, which runs it after the workers have ended and before PySide's own clean-up."""
    if not shiboken6.isValid(application):
        return
    QThreadPool.globalInstance().waitForDone()
    # Any other has an owner in Qt, such as a figure's layout, which would delete it a second time.
    for widget in filter(shiboken6.ownedByPython, application.topLevelWidgets()):
        widget.deleteLater()
    application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    for one in shiboken6.getAllValidWrappers():
        if isinstance(one, _NEED_THE_APPLICATION) and shiboken6.isValid(one) and shiboken6.ownedByPython(one):
            shiboken6.delete(one)
    application.shutdown()
