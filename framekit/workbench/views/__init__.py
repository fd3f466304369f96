"""What each page shows. A view only reads; `workbench/actions.py` has all that changes a study."""
