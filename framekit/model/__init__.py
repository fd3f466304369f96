"""A model: a corpus as arrays of ids, with its vocabulary, counts and vectors, kept in a folder."""
