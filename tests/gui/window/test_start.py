import subprocess
import sys

FIRST_PAINTING = """
import os, sys
from curator.gui.topics.topic_table import TopicTable
def tell_and_leave(table, event):
    print(len(table.rows.ranks), sum(row.label.endswith("?") for row in table.rows.by_id.values()))
    print(*sys.modules, flush=True)
    os._exit(0)
TopicTable.paintEvent = tell_and_leave
from curator.cli import main
sys.argv[1:] = ["demo"]
main()
"""


def test_stored_advice_is_shown_before_any_heavy_library_loads():
    command = [sys.executable, "-c", FIRST_PAINTING]
    ranked, labelled, *loaded = subprocess.check_output(command, text=True, timeout=60).split()
    assert int(ranked) >= 24
    assert int(labelled) >= 10
    assert {"numpy", "scipy", "lxml", "asyncio", "curator.advice.advisor"}.isdisjoint(loaded)
