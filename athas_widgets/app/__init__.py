"""The `athas` command, and how it serves the dashboards."""
