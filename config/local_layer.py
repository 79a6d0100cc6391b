"""The channel layer of one process."""

import time

from channels.layers import InMemoryChannelLayer

SECONDS_BETWEEN_SWEEPS = 5


class LocalLayer(InMemoryChannelLayer):
    _next_sweep = 0.0

    def _clean_expired(self) -> None:
        # Channels goes through every socket of the process at each send and each receive.
        if (now := time.monotonic()) >= self._next_sweep:
            self._next_sweep = now + SECONDS_BETWEEN_SWEEPS
            super()._clean_expired()  # type: ignore[misc]
