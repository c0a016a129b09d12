#!/usr/bin/env python
"""Django's management commands. The same as `patience manage`."""

import sys

from config.cli import main

if __name__ == "__main__":
    sys.exit(main(["manage", *sys.argv[1:]]))
