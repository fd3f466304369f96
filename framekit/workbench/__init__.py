"""The workbench: a study served on this machine, to be corrected in a browser."""
