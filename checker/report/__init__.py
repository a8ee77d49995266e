"""Reports as text for people and for other programs. One module a format."""
