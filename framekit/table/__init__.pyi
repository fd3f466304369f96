from .sheets import read_sheets as read_sheets
