"""Settings, routes and the `patience` command: what joins the apps into one program."""
