"""Command-line arguments and value types that the scripts share."""

import argparse
import math

from lib.project import ROOT


def add_engine_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--engine", default=str(ROOT / "engine"), help="default: what scripts/run built")


def count(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def seconds(text: str) -> float:
    if not 0.001 <= float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a time of 0.001 seconds or more")
    return float(text)


def setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not name or not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not like NAME=VALUE")
    return name, value
