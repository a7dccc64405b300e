"""The Records view: search, and each record with its subjects, tags and suggestions."""
