"""What happens before the first card is met: picking, and dealing."""
