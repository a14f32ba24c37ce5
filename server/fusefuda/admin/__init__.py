"""What an operator does to the store while servers run."""
