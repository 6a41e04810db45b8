"""What this server can promise about the links that it hands out."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st
from platformdirs import user_data_dir

from engine.sharing.links import Store

LOOPBACK = ("localhost", "127.0.0.1", "::1")


def store() -> Store:
    folder = os.environ.get("FEWCAST_DATA_DIR") or user_data_dir("fewcast")
    return Store(Path(folder), int(float(os.environ.get("FEWCAST_STORE_MB", "500")) * 2**20))


def on_this_machine() -> bool:
    return urlsplit(st.context.url or "").hostname in LOOPBACK


def disk_lasts() -> bool:
    """A user's own computer keeps its disk. Any other host must name a folder that it keeps."""
    own_computer = on_this_machine() and st.get_option("server.address") in LOOPBACK
    return own_computer or bool(os.environ.get("FEWCAST_DATA_DIR"))
