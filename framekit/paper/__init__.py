"""From a study to a paper: its figures, tables, examples, references and method, and what is needed to rerun it."""
