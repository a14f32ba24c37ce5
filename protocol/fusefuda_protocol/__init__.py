"""The wire protocol of Fusefuda, and what a Python client needs to speak it."""
