"""A model's fitted equation."""

import streamlit as st

from engine.models.base import Fit
from engine.report.sheets.equations import PrintedEquation
from engine.text import _
from engine.validation.results import Results

from ..display import cells, safe
from ..widgets import folded


def show_equation(fit: Fit, results: Results, key: str) -> None:
    """`key` tells apart the equations on one page."""
    if not (printed := PrintedEquation.of(fit, results.plan.table, results.target)):
        return

    def formulas() -> None:
        st.caption(_("Put headings in row 1 of a sheet and these in row 2, and fill them down, a row a period."))
        cells(printed.formulas)

    st.code(printed.text, language=None, wrap_lines=True)
    st.caption(safe(printed.key))
    folded(_("As a spreadsheet formula"), f"formula-{key}", formulas, type="compact")
