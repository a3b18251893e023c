"""The report as one web page that needs no other file, and runs no script."""

from base64 import b64encode

from elicitor_gui.progress import Progress
from elicitor_gui.report.content import Block, Report
from elicitor_gui.report.writers.markup import template


def write(report: Report[Block], progress: Progress) -> bytes:
    page = template("report.html").render(report=report, base64=lambda data: b64encode(data).decode())
    return page.encode()
