"""Example studies. Installed as ``framekit._questionnaires``."""
