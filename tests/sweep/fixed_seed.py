"""`fusefuda`, rolling every room's dice from one seed. The seats' entropy alone then decides them."""

from fusefuda.command import main
from fusefuda.engine.dice import match_key
from fusefuda.rooms.rules import live

SEED = bytes(32)

if __name__ == "__main__":
    # Each room still has a seed of its own, because the server keeps replays under it.
    live.match_key = lambda seed, entropy: match_key(SEED, entropy)
    main()
