"""Public corpora, dictionaries, vectors and word lists, downloaded once into the cache."""

from framekit.fetch.cache import cached, fetch
from framekit.fetch.catalogue import Entry, find_entry, in_catalogue, list_entries
from framekit.fetch.remote import locate

__all__ = ["Entry", "cached", "fetch", "find_entry", "in_catalogue", "list_entries", "locate"]
