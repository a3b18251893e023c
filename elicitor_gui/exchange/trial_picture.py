"""A trial's curve as an SVG picture, drawn without Qt so that any thread can put it in a page or a form."""

from html import escape

from elicitor_gui.phrasing import in_hundreds
from elicitor_gui.study.durations import TIME_UNITS
from elicitor_gui.study.kinds.survival import survival_settings
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.survival.trial import curve_for_experts
from elicitor_gui.study.survival.wording import curve_caption, stepped, time_ticks
from elicitor_gui.translation import tr

WIDTH, HEIGHT = 600, 350
_LEFT, _RIGHT, _TOP, _BOTTOM = 54, 584, 28, 262
_INK, _MUTED, _RULE, _ACCENT = "#1c2430", "#566272", "#dce1e8", "#0b6bb0"


def trial_picture(question: Question) -> tuple[bytes, str] | None:
    """With its caption, in the current language; None if the experts are shown no curve."""
    curve, settings = curve_for_experts(question), survival_settings(question)
    if curve is None or settings is None:
        return None
    end = 1.06 * max(settings.target_time or 0, curve.times[-1]) or 1

    def across(time: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * time / end, 1)

    def up(per_cent: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * per_cent / 100, 1)

    def corners(shares: tuple[float, ...]) -> list[str]:
        return [f"{across(x)},{up(y)}" for x, y in zip(*stepped(curve.times, shares), strict=True)]

    parts = [f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>']
    for level in range(0, 101, 20):
        parts.append(f'<path d="M{_LEFT} {up(level)}H{_RIGHT}" stroke="{_RULE}"/>')
        parts.append(_text(_LEFT - 8, up(level) + 5, in_hundreds(level / 100), anchor="end"))
    for time, label, at_risk in time_ticks(curve, end, 12):
        parts.append(f'<path d="M{across(time)} {_BOTTOM}v5" stroke="{_MUTED}"/>')
        parts += [_text(across(time), _BOTTOM + 21, label), _text(across(time), HEIGHT - 8, at_risk, _INK)]
    steps = " ".join(corners(curve.survival))
    band = " ".join([*corners(curve.lower), *corners(curve.upper)[::-1]])
    parts += [
        _text((_LEFT + _RIGHT) / 2, _BOTTOM + 40, tr(TIME_UNITS[curve.unit].title)),
        _text(8, HEIGHT - 27, tr("Patients still followed"), anchor="start"),
        _text(8, 15, tr("Alive"), anchor="start"),
        f'<polygon points="{band}" fill="{_MUTED}" fill-opacity="0.2"/>',
        f'<polyline points="{steps}" fill="none" stroke="{_INK}" stroke-width="2"/>',
    ]
    if target := settings.target_time:
        line = f'd="M{across(target)} {_TOP}V{_BOTTOM}"'
        parts.append(f'<path {line} stroke="{_ACCENT}" stroke-width="2" stroke-dasharray="6 4"/>')
        parts.append(_text(across(target) + 16, _TOP - 9, settings.said(target), _ACCENT, "end"))
    size = f'width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="15">'
    return f"{opening}{''.join(parts)}</svg>".encode(), curve_caption(curve)


def _text(x: float, y: float, text: str, colour: str = _MUTED, anchor: str = "middle") -> str:
    return text and f'<text x="{x:g}" y="{y:g}" fill="{colour}" text-anchor="{anchor}">{escape(text)}</text>'
