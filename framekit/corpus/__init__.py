"""Files to a stream of lemma and part-of-speech ids: a reader for each format, an annotator for each language."""
