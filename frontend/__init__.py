"""Templates, styles, scripts and card art."""
