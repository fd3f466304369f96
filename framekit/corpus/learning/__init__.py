"""Learning the tables by which raw text is tagged, from a treebank or from a spaCy pipeline."""
