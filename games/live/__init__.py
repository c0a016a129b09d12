"""A game being played: from a socket message, through the engine, into the log."""
