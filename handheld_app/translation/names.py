"""The names that come with Greenway, which are translated. A venue's own stay as they are."""

from handheld_app.translation.translator import translatable

BUILT_IN_NAMES = frozenset(
    {
        translatable("Guide"),
        translatable("Rider"),
        translatable("Child"),
        translatable("Schoolgirl"),
        translatable("Astronaut"),
        translatable("Waiter"),
        translatable("Artist"),
        translatable("Grandmother"),
        translatable("Grandfather"),
        translatable("Doctor"),
        translatable("Chef"),
        translatable("Gardener"),
        translatable("Runner"),
        translatable("Student"),
        translatable("Ball Field"),
        translatable("Central Plaza"),
        translatable("Folly"),
        translatable("Little House"),
        translatable("Lodge"),
        translatable("Museum"),
        translatable("Obelisks"),
        translatable("Obstacle Course"),
        translatable("Orientation Center"),
        translatable("Outer Space"),
        translatable("Plaza Cafe"),
        translatable("Poet's Grove"),
        translatable("Velodrome"),
    }
)
