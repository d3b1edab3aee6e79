"""How staff read the logs of a bike on another machine.

They announce a question. The bike uploads the answer, and names it in its rider's properties.
The hub keeps an upload for longer than a venue keeps rides, so the answer is sealed with a key that
comes with the question, and that nobody stores.
"""

import secrets
import time

from cryptography.fernet import Fernet, InvalidToken

from bike_station.logbook.pages import Heading, LogError, Second, Synopsis, line_of, parsed
from bike_station.logbook.shelf import Shelf
from network_layer import RIDER, RefusedError, Station

# The event: {"asked": a random word, "key": a Fernet key, "ride": an id, or "" for the list}
# With "forgets": true, the bike first deletes that ride.
QUESTION = "logbook"
ASKED, ANSWER = "logbook_asked", "logbook_answer"  # the properties: that word, and a content hash


def sealed_answer(ride_id: str, shelf: Shelf, key: str) -> bytes:
    """Empty if there is nothing to tell, or that is no key."""
    try:
        seal = Fernet(key)
    except ValueError:
        return b""
    answer = _answer_to(ride_id, shelf)
    return answer and seal.encrypt(answer)


def _answer_to(ride_id: str, shelf: Shelf) -> bytes:
    if ride_id:
        return shelf.content(ride_id)
    return b"".join(line_of([each.heading.table(), each.last]) for each in shelf.synopses())


def synopses_in(answer: bytes) -> list[Synopsis]:
    found = []
    for line in answer.splitlines():
        match parsed(line):
            case [table, row] if last := Second.read(row):
                try:
                    found.append(Synopsis(Heading.read(table), last))
                except LogError:
                    continue
    return found


def ask_bikes(
    station: Station, ride_id: str, patience_s: float, *, forgets: bool = False
) -> tuple[list[bytes], list[str]]:
    """The answers of this venue's bikes, and the names of those that gave none. It blocks."""
    word, until = secrets.token_hex(8), time.monotonic() + patience_s
    key = Fernet.generate_key().decode()
    question = {"asked": word, "key": key, "ride": ride_id, "forgets": forgets}
    station.announce(QUESTION, question).result(patience_s)
    while True:
        own = [each for each in station.objects(RIDER) if each.home == station.venue]
        bikes = [each for each in own if ASKED in each.properties]
        silent = [each.name for each in bikes if each.properties[ASKED] != word]
        if not silent or time.monotonic() > until:
            break
        time.sleep(0.05)
    hashes = {str(b.properties.get(ANSWER, "")): b.name for b in bikes if b.name not in silent}
    answers = []
    for content_hash in filter(None, hashes):
        try:
            answers.append(Fernet(key).decrypt(station.download(content_hash).result(patience_s)))
        except (RefusedError, InvalidToken):
            silent.append(hashes[content_hash])
    return answers, silent
