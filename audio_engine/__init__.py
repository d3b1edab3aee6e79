"""The world in, loudspeakers out.

`AudioStation` turns the world into a `scene`, which the pure `mixer` renders from the project's own
`sounds`, for one of the `outputs`: a sound device, or a WAV file.
"""

from audio_engine.settings import OUTPUTS, AudioError, AudioSettings
from audio_engine.station import AudioStation

__all__ = ["OUTPUTS", "AudioError", "AudioSettings", "AudioStation"]
