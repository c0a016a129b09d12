"""Pages for choosing and playing games."""
