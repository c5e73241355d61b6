"""The data folder, the keys that open campaigns, and where a dashboard is served."""
