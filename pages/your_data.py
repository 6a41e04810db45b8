"""Every model on the user's own table."""

from datasets.catalogue import YOUR_DATA
from pages.ui.page import analysis_page
from pages.ui.shell.main import main


def render() -> None:
    analysis_page(YOUR_DATA)


if __name__ == "__main__":
    main()
