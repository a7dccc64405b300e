"""What the fork server loads once, so that its children begin with the work itself."""

import gc
import importlib
import pkgutil
from pathlib import Path

import curator
from curator.advice.advice import Sources
from curator.advice.advisor import open_advisor
from curator.io.files import detect_encoding
from curator.progress import Progress
from curator.text.corpus import analyse

for name in ("pytest", "filelock", "lxml.etree", "openpyxl", "pymarc", "xlsxwriter"):
    importlib.import_module(name)
for module in pkgutil.walk_packages(curator.__path__, "curator."):
    if module.name != "curator.__main__":
        importlib.import_module(module.name)
for name in ("test_kills", "test_disks", "test_limits", "test_fuzz"):
    importlib.import_module(f"tests.faults.{name}")
detect_encoding("Un café, s’il vous plaît".encode("windows-1252"), Path())
with open_advisor(Sources()) as advisor:
    advisor.advise([["silk", "lace", "wool", "viii"]], Progress())
analyse([("Silk and lace", "Dentelles de Bruges", "")], Progress())
gc.freeze()
