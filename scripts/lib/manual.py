"""Reads the manual: its pages' examples and links. As a program, it checks the links of the copy in a folder."""

import re
import sys
from pathlib import Path

CODE_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def pages(folder: Path) -> list[Path]:
    return [folder / "README.md", *sorted((folder / "docs").glob("*.md"))]


def first_example(page: Path, heading: str = "") -> str:
    """The first block of shell commands, or the first after a heading. Empty if there is none."""
    text = page.read_text(encoding="utf-8")
    blocks = CODE_BLOCK.findall(text, text.index(f"# {heading}\n") if heading else 0)
    return next((str(code) for language, code in blocks if language == "sh"), "")


def prose(page: Path) -> str:
    return CODE_BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def is_alive(page: Path, link: str) -> bool:
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


def dead_links(folder: Path) -> list[str]:
    """Links to the web are not followed."""
    return [
        f"{page.relative_to(folder)}: {link}"
        for page in pages(folder)
        for link in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page)))
        if "://" not in link and not is_alive(page, link)
    ]


if __name__ == "__main__":
    sys.exit("\n".join(f"dead link in {link}" for link in dead_links(Path(sys.argv[1]))) or 0)
