"""`fusefuda`, with one seed for every room. The seats' entropy alone then decides the dice."""

from types import SimpleNamespace

from fusefuda.command import main
from fusefuda.rooms import node

SEED = bytes(32)

if __name__ == "__main__":
    node.secrets = SimpleNamespace(token_bytes=lambda size: SEED)
    main()
