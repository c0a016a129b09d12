"""Each of these views is for organisers alone: `organiser/urls.py` sees to it."""
