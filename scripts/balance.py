"""Runs every installed game's `tools/balance.py`, with the given flags. Exits with 1 if any of them fails."""

import subprocess
import sys

from loadtest.games import tool_modules


def main() -> None:
    codes = [subprocess.call([sys.executable, "-m", each, *sys.argv[1:]]) for each in tool_modules("balance")]
    sys.exit(int(any(codes)) if codes else "No installed game has a tools/balance.py.")


if __name__ == "__main__":
    main()
