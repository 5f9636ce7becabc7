"""Tables in Markdown (`|`), in wiki markup (`||`) and in HTML. One page may mix them."""

import html
import re
from html.parser import HTMLParser

from accudoc.loaders.files import InputFile
from accudoc.loaders.grids.grid import Grid, check_shape, grid_of

Row = tuple[int, list[str]]

_RULE = re.compile(r"[\s|:+]*[-=][-=\s|:+]*")
# The frames that terminal programs draw around a table.
_BOX = dict.fromkeys(range(0x2500, 0x2580), ord("+")) | str.maketrans("─━═│┃║", "---|||")
_WRAPPED = re.compile(r"(\*\*|\*|`)(?=\S)(.+)(?<=[^\s\\])\1")
_LINK = re.compile(r"\[((?:[^\]\\]|\\.)+)\]\([^)]*\)")


def read(file: InputFile) -> list[Grid]:
    tables = [] if file.suffix in (".html", ".htm") else _bar_tables(file)
    if re.search(r"<table", file.text, re.IGNORECASE):
        parser = _HtmlTables(file)
        try:
            parser.feed(file.text)
            parser.close()
        except AssertionError:  # how html.parser rejects a malformed <![ section
            raise file.refusal(parser.getpos()[0], "this HTML is malformed. Save the page again.") from None
        tables += parser.tables
    return sorted((grid_of(file, rows) for rows in tables if len(rows) > 1), key=lambda grid: grid.lines[0])


def plain_text(cell: str) -> str:
    """What a reader sees of a Markdown cell or heading."""
    cell = cell.strip()
    while match := _WRAPPED.fullmatch(cell) or _LINK.fullmatch(cell):
        cell = match[match.lastindex or 1]
    return re.sub(r"\\([!-/:-@\[-`{-~])|&#?\w+;", lambda match: match[1] or html.unescape(match[0]), cell)


def _bar_tables(file: InputFile) -> list[list[Row]]:
    tables: list[list[Row]] = []
    previous = -1
    for number, text in file.lines():
        text = text.strip().translate(_BOX)
        if _RULE.fullmatch(text) and ("|" in text or "+" in text):
            previous = number if previous == number - 1 else previous
        elif "|" in text:
            bar = "||" if text.startswith("||") and text.endswith("||") and "|" not in text.replace("||", "") else "|"
            inner = re.sub(rf"(?<!\\){re.escape(bar)}$", "", text.removeprefix(bar))
            if previous != number - 1:
                tables.append([])
            tables[-1].append((number, [plain_text(cell) for cell in re.split(rf"(?<!\\){re.escape(bar)}", inner)]))
            previous = number
    return tables


class _HtmlTables(HTMLParser):
    def __init__(self, file: InputFile) -> None:
        super().__init__()
        self.file = file
        self.tables: list[list[Row]] = []
        self.row: list[str] | None = None
        self.cell: list[str] | None = None
        self.span = (1, 1)
        self.hanging: dict[int, tuple[int, str]] = {}  # column → rows still covered by a cell above, and its text

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self._end_row()
            self.tables.append([])
            self.hanging = {}
        elif tag in ("tr", "thead", "tbody"):
            self._end_row()
        elif tag in ("td", "th") and self.tables:
            self._end_cell()
            if self.row is None:  # LIKWID's pages put header cells straight into <thead>
                self.row = []
                self.tables[-1].append((self.getpos()[0], self.row))
            self._fill_hanging()
            spans = (dict(attrs).get(name) or "" for name in ("colspan", "rowspan"))
            columns, rows = (max(int(text), 1) if re.fullmatch(r"[0-9]{1,3}", text) else 1 for text in spans)
            self.cell, self.span = [], (columns, rows)
        elif tag == "br":
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th"):
            self._end_cell()
        elif tag in ("tr", "thead", "table"):
            self._end_row()

    def close(self) -> None:
        super().close()
        self._end_row()  # closing tags are optional

    def handle_data(self, data: str) -> None:
        if self.cell is not None:
            self.cell.append(data)

    def _end_cell(self) -> None:
        if self.cell is not None and self.row is not None:
            text = " ".join("".join(self.cell).split())
            self.hanging[len(self.row)] = (self.span[1] - 1, text)
            self.row += [text] + [""] * (self.span[0] - 1)
            check_shape(self.file, self.getpos()[0], len(self.tables[-1]), len(self.row))
        self.cell = None

    def _end_row(self) -> None:
        self._end_cell()
        self._fill_hanging()
        self.row = None

    def _fill_hanging(self) -> None:
        while self.row is not None and (above := self.hanging.get(len(self.row), (0, "")))[0]:
            self.hanging[len(self.row)] = (above[0] - 1, above[1])
            self.row.append(above[1])
