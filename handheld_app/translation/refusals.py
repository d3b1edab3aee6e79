"""The hub gives its reasons in a programmer's English. These are the sentences for people."""

import re

from handheld_app.translation.translator import tr, translatable

# The first pattern that is found in the reason applies, and its groups fill the placeholders.
_SENTENCES = (
    (r"^the lease ended: taken by (?P<name>.*)", translatable("{name} has taken over.")),
    (r"is held by (?P<name>.*)", translatable("{name} is holding that.")),
    (
        "belongs to another venue|another venue's object|only the staff of",
        translatable("That belongs to another venue. Only its staff can do that."),
    ),
    (
        r"does not answer$|has left the park$|no longer knows of it|: \S+ stopped answering",
        translatable("The other venue does not answer. Try again in a moment."),
    ),
    ("role may not upload", translatable("That is too large for this tablet to send.")),
    (
        "role may not|belongs to another station",
        translatable("This tablet is not allowed to do that."),
    ),
    ("there is no object|is gone", translatable("That is no longer in the park.")),
    ("the park is full", translatable("The park is full. Remove something first.")),
    (
        "at most .* (guides|loose bodies)|can have .* blocks",
        translatable("There are too many of those. Remove one first."),
    ),
    ("must stand on the ground", translatable("It must stand on the ground for that.")),
    (" at once|at most", translatable("That is too much at once. Let go of something first.")),
    ("cannot use its store|could not store", translatable("The park could not save that.")),
    ("has nothing with the hash", translatable("The park no longer has that.")),
    ("match its hash|arrived damaged", translatable("That was damaged on the way. Try again.")),
    (
        "lease had already ended|keep-alives stopped|was handed over",
        translatable("The tablet lost hold of that. Try again."),
    ),
    (
        "the token is wrong",
        translatable("The park no longer knows this tablet. Ask staff to join it again."),
    ),
    (
        "wire version",
        translatable("This app and the park are different versions. Update the older one."),
    ),
    ("this hub is full", translatable("The park has no room for another tablet.")),
    (
        "not connected|connection|no hub|no machine|said nothing|stopped answering|asleep",
        translatable("The tablet is offline, so that did not work."),
    ),
)


def explain(reason: str) -> str:
    for pattern, sentence in _SENTENCES:
        if found := re.search(pattern, reason):
            return tr(sentence, **found.groupdict())
    return tr("That did not work: {reason}.", reason=reason)
