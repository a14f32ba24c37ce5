"""The rules of a room: seats, presence, clocks, talk, rematch and views. All are pure."""
