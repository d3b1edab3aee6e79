"""The visits that a venue has stored, and deleting one. See docs/reference/privacy.md."""

from greenway.privacy.deleting import Deletion, delete_visit
from greenway.privacy.listing import Visit, visits

__all__ = ["Deletion", "Visit", "delete_visit", "visits"]
