"""The user's own spreadsheet, given back as it was but for its subjects."""
