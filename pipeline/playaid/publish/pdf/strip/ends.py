"""What a number past either end of a table counts as, where the end's label does not say."""

from playaid.core.axis import Axis
from playaid.core.bands import Span
from playaid.core.labels import printed_point
from playaid.core.refusal import Refusal
from playaid.publish.pdf.strip.context import Procedure, flagged


def clamped_ends(axis: Axis, procedure: Procedure) -> str:
    """A sentence with a space before it, or nothing.

    | 1-2 | 1-1 | 4-1 |            Lower counts as 1-2, and higher as 4-1.
    | 1-2 | 1-1 | 4-1 or more |    Lower counts as 1-2.
    """
    spans = _printed_spans(axis)
    lows = [(span.low, title) for span, title in spans if span.low is not None]
    highs = [(span.high, title) for span, title in spans if span.high is not None]
    ends = {}
    if spans and len(lows) == len(spans) and _declares_clamp(axis, "below"):
        ends["below"] = min(lows)[1]
    if spans and len(highs) == len(spans) and _declares_clamp(axis, "above"):
        ends["above"] = max(highs)[1]
    if not ends:
        return ""
    if len(ends) == 2:
        text = f"Lower counts as {ends['below']}, and higher as {ends['above']}"
    elif "below" in ends:
        text = f"Lower counts as {ends['below']}"
    else:
        text = f"Higher counts as {ends['above']}"
    table = "columns" if axis is procedure.grid.columns else "rows"
    return f" {flagged(text, procedure.assumes(*(f'{table}.{end}' for end in ends)))}."


def _declares_clamp(axis: Axis, end: str) -> bool:
    return end in axis.spec.keys and getattr(axis.spec, end) == "clamp"


def _printed_spans(axis: Axis) -> list[tuple[Span, str]]:
    """What the labels themselves name, with each one's title."""
    titles = [axis.title(position) for position in axis.positions]
    if axis.spec.type == "ratios":
        points = [(printed_point(title, axis.spec), title) for title in titles]
        return [(point, title) for point, title in points if point]
    bands = axis.scale().bands
    if isinstance(bands, Refusal):
        return []
    return [(span, axis.title(at)) for at in axis.positions for span in bands[at] or ()]
