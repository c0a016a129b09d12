"""Deals, dailies and games, with the sockets and tasks that serve them."""
