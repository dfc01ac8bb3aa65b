"""Rebuild Paperformer's bundled model: python -m benchmarks.rebuild.forecaster"""

from benchmarks import virology
from citectx.files import write_text
from paperformer import BUNDLED
from paperformer.settings import Settings
from paperformer.storage import CARD, save_model

# Chosen on the 2013 papers. One tuned layer for each of the two forecasts keeps the model under 10 MB.
SETTINGS = Settings(contexts="both", tuned_layers=1, loss="squared", epochs=4, blend=True, refit=True)
CREDIT = """
The papers are from the commercial-use subset of the COVID-19 Open Research Dataset (CORD-19, version 2020-03-13,
doi:10.5281/zenodo.3715505), used for text and data mining. That corpus was gathered around coronaviruses, so a paper
that is uncited in it may be well cited elsewhere. The model says nothing about another field. `docs/benchmarks.md` has
its accuracy, and `python -m benchmarks.rebuild.forecaster` rebuilds it.
"""


def main() -> None:
    data = virology.dataset()
    save_model(virology.trained(data, virology.papers_of(data, SETTINGS), SETTINGS), BUNDLED)
    write_text(BUNDLED / CARD, (BUNDLED / CARD).read_text() + CREDIT)


if __name__ == "__main__":
    main()
