"""Refit resources/tagging/networks.json on ../shared/catalogued.

From the top of the checkout: PYTHONPATH=. python packaging/fit_tagging.py FOLDER

It needs the language model. The collections' projects are trained once and kept in FOLDER.
"""

import argparse
from pathlib import Path

from benchmarks.catalogued import TRIALS, load
from benchmarks.tagging_fit import examples_of, fit_networks
from curator.tagging.networks import NETWORKS_FILE, as_json


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    networks = fit_networks([examples_of(load(*trial, folder)) for trial in TRIALS])
    NETWORKS_FILE.write_text(as_json(networks), "utf-8")


if __name__ == "__main__":
    main()
