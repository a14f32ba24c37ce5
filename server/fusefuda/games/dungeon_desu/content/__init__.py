"""The content pack: its types, its checks and its texts, and the classic pack itself."""
