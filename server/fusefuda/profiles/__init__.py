"""What outlives a room. Keys are known here only by their fingerprints."""

from fusefuda.profiles.records import find, keys_of, leads_to, profile_of, replaced_keys
from fusefuda.profiles.unlocks import add_unlocks, unlocks_of

__all__ = ["add_unlocks", "find", "keys_of", "leads_to", "profile_of", "replaced_keys", "unlocks_of"]
