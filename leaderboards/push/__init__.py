"""Web Push: the devices that ask for it, what waits to be sent, and the services that take it."""
