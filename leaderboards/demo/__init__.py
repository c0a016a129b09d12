"""Made-up players with weeks of real games, so that the pages can be seen with life in them."""
