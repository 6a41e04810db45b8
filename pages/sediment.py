"""Basin sediment by projection pursuit."""

from datasets.sediment import SEDIMENT
from pages.ui.shell import main
from pages.ui.view import analysis_page


def render() -> None:
    analysis_page(SEDIMENT)


if __name__ == "__main__":
    main()
