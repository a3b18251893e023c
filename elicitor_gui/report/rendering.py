"""From a draft to a report that any format can set."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing

from elicitor_gui.progress import OnGui, Progress
from elicitor_gui.report.content import Block, CaptionedTable, Draft, Picture, Plots, Report, numbered
from elicitor_gui.report.easel import Easel
from elicitor_gui.report.typesetting import Typesetter

_MOST_WAITING = 4
"""Images that are drawn but not yet compressed. Each takes megabytes."""


def rendered(draft: Report[Draft], vector: bool, on_gui: OnGui, progress: Progress) -> Report[Block]:
    """With the figures drawn, tables that are too wide divided, and both numbered."""
    vector &= not draft.leftward_labels  # A recording plays such text back with its brackets turned round.
    setter, blocks = Typesetter(), list[Block | Future[Picture]]()
    waiting: deque[Future[Picture]] = deque()
    with closing(Easel(vector, on_gui)) as easel, ThreadPoolExecutor(2) as compressors:
        for done, block in enumerate(draft.blocks):
            if not isinstance(block, Plots):
                blocks += setter.divided(block) if isinstance(block, CaptionedTable) else [block]
                continue
            for drawing in easel.drawings(block):
                progress(done / len(draft.blocks))
                waiting.append(compressors.submit(drawing.picture))
                blocks.append(waiting[-1])
                if len(waiting) > _MOST_WAITING:
                    waiting.popleft().result()
    finished = (block.result() if isinstance(block, Future) else block for block in blocks)
    return Report(draft.title, draft.footer, draft.cover, list(numbered(finished)))
