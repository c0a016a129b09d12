"""The sockets of races, watchers and friends who are online."""
