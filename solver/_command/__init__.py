"""The parts of the ``solve`` command."""
