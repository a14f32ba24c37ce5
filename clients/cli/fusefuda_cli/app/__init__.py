"""The full-screen client."""

import os

# Under the kitty keyboard protocol, text from a Japanese input method is lost. Textual reads this on import.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
