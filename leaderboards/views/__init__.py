"""Pages of boards, friends, profiles and shared results."""
