"""What every app shares: refusals, links, limits, the export registry and the task queue."""
