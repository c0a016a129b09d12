"""The organiser's page: the site's identity, its members, and a log of what is done to them."""
