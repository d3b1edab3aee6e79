"""Life on the station: `senses` and `loans` make its inputs, and `publishing` shows its figures."""

from park_director.life.shell.shell import LifeShell

__all__ = ["LifeShell"]
