"""Clubs: their members, and their seasons of nine dailies."""
