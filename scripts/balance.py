"""Runs one tool, such as `balance`, of every installed game that has it. Exits with 1 if any of them fails.

The first argument names the tool, and the others are its flags.
"""

import subprocess
import sys

from loadtest.games import tool_modules


def main() -> None:
    tool, *flags = sys.argv[1:] or ["balance"]
    codes = [subprocess.call([sys.executable, "-m", each, *flags]) for each in tool_modules(tool)]
    sys.exit(int(any(codes)) if codes else f"No installed game has a tools/{tool}.py.")


if __name__ == "__main__":
    main()
