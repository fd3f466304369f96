"""Drafting a field of verbs from situations with several participants."""
