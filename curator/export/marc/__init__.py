"""The user's MARC 21 or UNIMARC records with their tags, in each of MARC's three syntaxes."""
