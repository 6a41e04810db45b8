"""Every model on the user's own table."""

from datasets.catalogue import YOUR_DATA
from pages.ui.shell import main
from pages.ui.view import analysis_page


def render() -> None:
    analysis_page(YOUR_DATA)


if __name__ == "__main__":
    main()
