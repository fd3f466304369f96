"""Tables and examples as a paper has them, in LaTeX and Word."""
