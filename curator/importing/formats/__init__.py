"""One module for each tool's own files, and for each layout of a table. `read` lists them.

A reader is given a `ModelFile`. It returns None if the file is not of its format, and raises
`FileError` if it is but cannot be read. `read_topics` gives a `TopicModel`. `read_weights` gives
`RawDocTopics`, which `alignment` then fits to a model.
"""
