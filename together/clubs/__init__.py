"""Clubs: their members, their rules and their seasons."""
