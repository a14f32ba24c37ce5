"""A bot's judgement. It works on a state rebuilt from one seat's view, never on the real one."""
