"""The widgets: one module, one template and one stylesheet each."""
