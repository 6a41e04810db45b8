"""A lake's outflow of water and sediment, with projection pursuit and support vector machines."""

from datasets.dongting.declaration import DONGTING
from engine.text import msg
from pages.ui.page import Tabs, analysis_page
from pages.ui.shell.main import main
from pages.ui.studies import cascade_tabs, kernel_tab

TABS: Tabs = {
    "cascade": (msg("Two stages"), cascade_tabs.stages),
    "kernels": (msg("Kernels and search"), kernel_tab.kernels),
    "budget": (msg("Sediment budget"), cascade_tabs.budget),
}


def render() -> None:
    analysis_page(DONGTING, TABS, cascade_tabs.roles)


if __name__ == "__main__":
    main()
