"""Where the project's files are, and how its scripts fail."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[2]


class ScriptError(Exception):
    """A failure that the user can fix; its text names the cause."""


def run_script(main: Callable[[], int]) -> NoReturn:
    try:
        sys.exit(main())
    except (ScriptError, OSError) as error:
        sys.exit(f"{Path(sys.argv[0]).name}: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
