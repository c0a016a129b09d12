"""Results, ranks, points and streaks."""
