"""Deployment files, and the same deployment as local processes."""
