"""The visits of which a venue has stored something, and deleting one. See docs/privacy.md."""

from greenway.privacy.deleting import Deletion, delete_visit
from greenway.privacy.listing import Visit, visits

__all__ = ["Deletion", "Visit", "delete_visit", "visits"]
