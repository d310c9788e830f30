"""Reads the manual: its pages, their examples and their links."""

import re
from pathlib import Path

CODE_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def pages(folder: Path) -> list[Path]:
    return [folder / "README.md", *sorted((folder / "docs").glob("*.md"))]


def example_under(page: Path, heading: str) -> str:
    """The first block of code after a heading."""
    text = page.read_text(encoding="utf-8")
    return str(CODE_BLOCK.findall(text, text.index(f"# {heading}\n"))[0][1])


def opening_example(page: Path) -> str:
    """The block of code before the page's first section, as shell commands. Empty if there is none."""
    block = CODE_BLOCK.search(page.read_text(encoding="utf-8").partition("\n## ")[0])
    if not block or block[1] == "sh":
        return block[2] if block else ""
    # What is typed into a program: its command line, and then lines whose remarks follow two spaces.
    command, *typed = block[2].splitlines()
    if not command.startswith("$ "):
        return ""
    return "\n".join([f"{command[2:]} <<'END'", *(line.partition("  ")[0] for line in typed), "END"])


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
