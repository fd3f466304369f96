"""The domain's types. Nothing here reads or writes a file."""
