"""What people call events: rounds of matches for two, paired by Swiss or as a round robin."""
