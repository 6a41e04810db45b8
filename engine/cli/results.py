"""A run's progress, and its results as JSON."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm

from ..comparing.comparison import Comparison
from ..groups.comparison import GroupComparison
from ..progress import Progress, Watcher

QUIET_SECONDS = 0.5


def write_json(
    results: Comparison | GroupComparison, more: Callable[[str | None], dict[str, Any]], shown: str | None
) -> None:
    """`more` gives what to add for a group, such as the one `shown`. Groups go one at a time, to save memory."""
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
    if isinstance(results, Comparison):
        print(encode(results.to_dict() | more(shown)))
        return
    for number, (group, values) in enumerate(results.dicts()):
        print("," if number else "{", encode(group), ": ", encode(values | more(group)), sep="")
    print("}")


@contextmanager
def progress_bar() -> Iterator[Watcher]:
    """On standard error, if that is a terminal and the job is not over at once."""
    layout = "{percentage:3.0f}% |{bar:30}| {remaining} {desc}"
    with tqdm(total=1.0, bar_format=layout, delay=QUIET_SECONDS, leave=False, disable=None) as bar:

        def watch(progress: Progress) -> None:
            bar.set_description_str(str(progress.doing), refresh=False)
            bar.update(progress.share - bar.n)

        yield watch
