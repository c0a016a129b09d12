"""Running the program: the web server, the workers and beat."""
