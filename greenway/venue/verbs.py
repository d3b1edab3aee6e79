"""A venue's vocabulary: the built-in one, and what its maker's file adds."""

from pathlib import Path

from avatars_hanim.planning import Vocabulary
from avatars_hanim.words import VocabularyError, built_in_vocabulary, extended
from greenway.errors import InputError
from greenway.parks import venue_park
from greenway.venue.document import Document
from greenway.venue.settings import Venue


def venue_vocabulary(venue: Venue) -> Vocabulary:
    """Raises InputError, with the file and the line of a mistake."""
    if not venue.verbs:
        return built_in_vocabulary()
    path = Path(venue.verbs)
    if not path.is_file():
        raise venue.error(("verbs",), f"names {path}, but there is no such file")
    document = Document(path)
    try:
        return extended(built_in_vocabulary(), document.table, venue_park(venue))
    except VocabularyError as error:
        message = str(document.error(error.keys, str(error)))
        raise InputError(message.replace("?.", "?")) from None
