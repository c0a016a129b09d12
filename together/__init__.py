"""Playing together: challenges, live races, ghosts, watching and clubs."""
