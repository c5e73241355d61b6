"""Import and export. Whatever is read here is untrusted, and is refused with the cause."""
