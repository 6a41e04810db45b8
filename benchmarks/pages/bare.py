"""The yardstick: a bare Streamlit page that draws fixed figures."""

import json
import sys
from pathlib import Path

import plotly.graph_objects as go
import streamlit as st

st.set_page_config(layout="wide")
figures = json.loads(Path(sys.argv[1]).read_text("utf-8"))
setting = st.sidebar.number_input("Rows held out", value=0)
for number, drawn in enumerate(figures):
    st.plotly_chart(go.Figure(drawn).update_layout(meta=setting), key=f"figure-{number}")
