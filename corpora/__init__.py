"""The catalogue of public downloads, and tiny sample corpora. Installed as ``framekit._corpora``."""
