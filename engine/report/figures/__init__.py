"""Plotly figures, for pages and exports alike."""
