"""What finished matches leave in profiles: history, ratings and the leaderboards."""
