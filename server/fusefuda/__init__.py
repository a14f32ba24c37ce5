"""The Fusefuda server."""
