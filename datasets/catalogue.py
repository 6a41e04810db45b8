"""Every study, in the order of the menu, and every bundled table."""

from engine.text import msg

from .dongting.declaration import DONGTING
from .jiangsu import JIANGSU
from .qinghai import QINGHAI
from .sediment.declaration import SEDIMENT
from .shaying.declaration import SHAYING
from .study import Study

STUDIES = (QINGHAI, SEDIMENT, SHAYING, JIANGSU, DONGTING)
DATASETS = {dataset.id: dataset for study in STUDIES for dataset in study.datasets}

# A study with no paper: it runs every model, and offers the bundled tables as samples.
YOUR_DATA = Study(
    id="your_data",
    title=msg("Your data"),
    question=msg("Which method can be trusted on your table, and what does it forecast?"),
    datasets=tuple(DATASETS.values()),
)
