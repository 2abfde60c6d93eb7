"""A result as Jupyter shows it."""

from html import escape

from solekey.present.report import Report
from solekey.present.svg import draw
from solekey.present.view import View


def notebook_html(view: View | None, report: Report) -> str:
    drawing = draw(view) if view else ""
    return f"{drawing}<pre>{escape(report.text(drawn=False))}</pre>"
