"""Matches played while their servers are attacked by faults, and a check of the journals afterwards."""
