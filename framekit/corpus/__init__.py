"""Reading corpora, and annotating their words."""
