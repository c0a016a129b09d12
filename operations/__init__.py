"""For whoever runs the site: health, metrics, backups and the first admin."""
