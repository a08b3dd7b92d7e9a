"""Parses the manual's Markdown into sections of paragraphs, tables and diagrams, and finds rule anchors."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from game.files import DOCS, read_text
from game.manual.chapters import ManualLocation, pages, slug
from game.manual.tables import with_tables

# What follows this in a page is for those who write scenarios, and is left out of the game.
_FOR_AUTHORS = "<!-- for authors -->"
_ANCHOR = re.compile(r'<a id="([^"]+)">')


class Run(NamedTuple):
    """Words in one style. `markup` is "strong", "em", "code_inline" or nothing."""

    text: str
    markup: str = ""
    link: ManualLocation | None = None
    anchor: str = ""  # the id of the rule that begins here. Such a run has no text.


Text = tuple[Run, ...]


class Paragraph(NamedTuple):
    text: Text
    depth: int = 0  # of lists
    marker: str = ""  # the bullet or number of the item that it begins


class Table(NamedTuple):
    rows: tuple[tuple[Text, ...], ...]  # the first is the heading


class DiagramBlock(NamedTuple):
    diagram: str
    text: Text


Block = Paragraph | Table | DiagramBlock


class Section(NamedTuple):
    chapter: str
    heading: str
    level: int
    blocks: list[Block]
    heading_text: Text

    @property
    def location(self) -> ManualLocation:
        return ManualLocation(self.chapter, self.heading)

    @property
    def passages(self) -> list[str]:
        """The words of each paragraph, caption and table cell."""
        return [plain(text) for block in self.blocks for text in _texts(block)]


def plain(text: Text) -> str:
    return "".join(run.text for run in text)


@cache
def chapter(name: str) -> tuple[Section, ...]:
    """The first section is headed by the chapter's title."""
    page = with_tables(read_text(DOCS / pages()[name]).partition(_FOR_AUTHORS)[0])
    sections: list[Section] = []
    for node in SyntaxTreeNode(MarkdownIt().enable("table").parse(page)).children:
        if node.type == "heading":
            sections.append(Section(name, plain(_text(node, name)), int(node.tag[1]), [], _text(node, name)))
        else:
            sections[-1].blocks.extend(_blocks(node, name))
    return tuple(sections)


@cache
def title(name: str) -> str:
    """A chapter's title, read without generating its tables."""
    return read_text(DOCS / pages()[name]).splitlines()[0].removeprefix("# ")


def section(location: ManualLocation) -> Section:
    """The section with that heading, or else the chapter's first."""
    sections = chapter(location.chapter)
    wanted = slug(location.heading)
    return next((section for section in sections if slug(section.heading) == wanted), sections[0])


@cache
def rule_locations(name: str) -> dict[str, ManualLocation]:
    """Where each rule of a chapter is, by its id."""
    found: dict[str, ManualLocation] = {}
    for section in chapter(name):
        found |= {run.anchor: section.location for run in section.heading_text if run.anchor}
        for text in (text for block in section.blocks for text in _texts(block)):
            for index, run in enumerate(text):
                if run.anchor:
                    start = len(plain(text[:index]))
                    found[run.anchor] = section.location._replace(quote=plain(text), start=start)
    return found


@cache
def locate(rule: str) -> ManualLocation | None:
    """Where a rule is explained.

    >>> locate("undo").heading
    'Turns and undoing'
    """
    names = (name for name, page in pages().items() if f'<a id="{rule}">' in read_text(DOCS / page))
    return next((rule_locations(name).get(rule) for name in names), None)


def _texts(block: Block) -> list[Text]:
    return [cell for row in block.rows for cell in row] if isinstance(block, Table) else [block.text]


def _blocks(node: SyntaxTreeNode, chapter: str, depth: int = 0, marker: str = "") -> Iterator[Block]:
    match node.type:
        case "paragraph" if (image := node.children[0].children[0]).type == "image":
            path = PurePosixPath(str(image.attrs["src"]))
            if path.parent.name == "diagrams":  # the game has no need of a screenshot of itself
                yield DiagramBlock(path.stem, _text(image, chapter))
        case "paragraph":
            yield Paragraph(_text(node, chapter), depth, marker)
        case "bullet_list" | "ordered_list":
            for number, item in enumerate(node.children, 1):
                marker = "•" if node.type == "bullet_list" else f"{number}."
                for index, child in enumerate(item.children):
                    yield from _blocks(child, chapter, depth + 1, "" if index else marker)
        case "table":
            rows = (row for part in node.children for row in part.children)
            yield Table(tuple(tuple(_text(cell, chapter) for cell in row.children) for row in rows))


def _text(node: SyntaxTreeNode, chapter: str, markup: str = "", link: ManualLocation | None = None) -> Text:
    match node.type:
        case "text":
            return (Run(node.content.replace("'", "’"), markup, link),)
        case "code_inline":
            return (Run(node.content, node.type, link),)
        case "softbreak" | "hardbreak":
            return (Run(" ", markup, link),)
        case "html_inline" if anchor := _ANCHOR.fullmatch(node.content):
            return (Run("", anchor=anchor[1]),)
        case "strong" | "em":
            markup = node.type
        case "link":
            link = _target(str(node.attrs["href"]), chapter)
    return tuple(run for child in node.children for run in _text(child, chapter, markup, link))


def _target(address: str, chapter: str) -> ManualLocation | None:
    """A link to a page that the game does not hold is plain text."""
    page, _, anchor = address.partition("#")
    names = [name for name in pages() if pages()[name] == page] if page else [chapter]
    return ManualLocation(names[0], anchor) if names else None
