"""Logs go to standard output, where platforms collect them."""

import logging
import sys

from flask import Flask


def init_app(_app: Flask) -> None:
    """Leaves logging alone where a server or a test has already set it up."""
    logging.basicConfig(stream=sys.stdout, format="%(asctime)s %(levelname)s %(message)s")
