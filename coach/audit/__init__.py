"""A closed day as a file, and checking one. Checking needs no Django."""
