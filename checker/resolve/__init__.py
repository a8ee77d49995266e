"""Names to their targets: what a result cites, what depends on it, and what goes in a circle."""

from checker.resolve.library import Library, collection_folder
from checker.resolve.outlines import outline

__all__ = ["Library", "collection_folder", "outline"]
