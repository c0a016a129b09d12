"""Live races. The database holds all of a race, and stored times decide what is due."""
