"""Fewcast's entry point: `streamlit run app.py`."""

from pages.ui.shell.main import main

main()
