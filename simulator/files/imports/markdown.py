"""Markdown and plain text, holding tables of ships or stat blocks."""

import re
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from simulator.files.imports import delimited
from simulator.files.imports.draft import Reading
from simulator.files.imports.stat_block import Line, read_stat_blocks
from simulator.files.imports.tables import read_tables
from simulator.files.reading import read_text


def read(path: Path, reading: Reading) -> None:
    text = read_text(path)
    separator = None if re.search(r"(?im)^\W*(ac|armou?r class)\W*\d", text) else delimited.separator_of(text)
    lines, tables = parse(text) if separator in (None, "|") else ([], [])
    if separator and not tables:
        delimited.read(path, reading)  # a spreadsheet saved as text
        return
    others = read_tables({f"table {number}, ": rows for number, rows in enumerate(tables, 1)}, reading)
    # Any other table may be part of a stat block, as that of its ability scores is.
    kept = [line for line in lines if not line.table or f"table {line.table}" in others]
    read_stat_blocks(kept, reading)


def parse(text: str) -> tuple[list[Line], list[list[list[str]]]]:
    """The lines without their markup, a table's rows among them; and the tables."""
    # Homebrewery's own marks: {{blocks}}, the :: of a definition, and page breaks.
    text = re.sub(r"(?m)^[ >]*(\{\{[^\n]{0,200}?|\}\}|\\page|\\column|:+|</?div[^\n>]{0,200}>) *$", "", text).replace(
        " :: ", " "
    )
    lines, tables, heading, row = list[Line](), list[list[list[str]]](), False, None
    for token in MarkdownIt("commonmark").enable("table").disable(["code", "fence", "html_block"]).parse(text):
        if token.type == "table_open":
            tables.append([])
        elif token.type == "tr_open":
            row = list[str]()
        elif token.type == "tr_close" and row is not None:
            tables[-1].append(row)
            lines.append(Line(" ".join(row), table=len(tables)))
            row = None
        elif token.type.startswith("heading"):
            heading = token.type == "heading_open"
        elif token.type == "inline" and row is not None:
            row.append(_words(token).strip())
        elif token.type == "inline":
            lines += [Line(line.strip(), heading) for line in _words(token).split("\n") if line.strip(" `")]
    return lines, tables


def _words(inline: Token) -> str:
    def words(token: Token) -> str:
        if token.type.endswith("break") or (token.type == "html_inline" and re.match(r"(?i)<br|</p>", token.content)):
            return "\n"
        is_tag = token.type == "html_inline" and re.match(
            r"(?i)</?(p|b|i|u|em|strong|span|div|font|img|hr|!--)\b", token.content
        )
        return "" if is_tag or token.type == "image" else token.content

    return "".join(map(words, inline.children or ()))
