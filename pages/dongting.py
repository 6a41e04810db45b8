"""A lake's outflow of water and sediment, with projection pursuit and support vector machines."""

from datasets.dongting import DONGTING
from engine.text import msg
from pages.ui import cascade_tabs, kernel_tab
from pages.ui.shell import main
from pages.ui.view import Tabs, analysis_page

TABS: Tabs = {
    "cascade": (msg("Two stages"), cascade_tabs.stages),
    "kernels": (msg("Kernels and search"), kernel_tab.kernels),
    "budget": (msg("Sediment budget"), cascade_tabs.budget),
}


def render() -> None:
    analysis_page(DONGTING, TABS, cascade_tabs.roles)


if __name__ == "__main__":
    main()
