"""The bots' judgement. All of it starts from a sight, never from the real state."""
