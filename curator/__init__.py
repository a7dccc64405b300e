"""Topic Curator: review a topic model, name its good topics, and export them as subject tags.

The names in `__all__` are the whole public API (see docs/api.md). Every submodule is private,
and may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from curator.api.project import OpenProject, open_project
    from curator.api.results import Label, ReviewedTopic, ScoredTopic, Topic
    from curator.api.scoring import read_model, score
    from curator.errors import CuratorError

__version__ = "2.0.0"
__all__ = [
    "CuratorError",
    "Label",
    "OpenProject",
    "ReviewedTopic",
    "ScoredTopic",
    "Topic",
    "open_project",
    "read_model",
    "score",
]
_HOMES = ("errors", "api.results", "api.scoring", "api.project")


def __getattr__(name: str) -> object:
    """Load the API on first use, since every command and child process imports this package."""
    if name not in __all__:
        raise AttributeError(f"module 'curator' has no attribute {name!r}")
    modules = (import_module(f"curator.{home}") for home in _HOMES)
    return next(getattr(module, name) for module in modules if hasattr(module, name))
