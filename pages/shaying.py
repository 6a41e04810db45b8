"""Water demand by sector, with BP and PSO-BP networks."""

from datasets.shaying.declaration import SHAYING
from engine.text import msg
from pages.ui.page import Tabs, analysis_page
from pages.ui.shell.main import main
from pages.ui.studies import network_tabs, sector_tabs

TABS: Tabs = {
    "sectors": (msg("Sectors"), sector_tabs.sectors),
    "screening": (msg("Screening"), sector_tabs.screening),
    "training": (msg("Training"), network_tabs.training),
    "shuffled": (msg("Shuffled split"), network_tabs.shuffled),
}


def render() -> None:
    analysis_page(SHAYING, TABS, sector_tabs.roles)


if __name__ == "__main__":
    main()
