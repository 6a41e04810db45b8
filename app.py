"""Fewcast's entry point: `streamlit run app.py`."""

from pages.ui.shell import main

main()
