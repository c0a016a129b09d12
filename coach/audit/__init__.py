"""A closed day as a file, and checking one. Only ``publishing`` needs Django."""
