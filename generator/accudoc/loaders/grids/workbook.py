"""Spreadsheets: xlsx, xls and ods. A formula gives the value that was saved with it."""

import io
import re
import zipfile
import zlib
from typing import Any

from accudoc.loaders.files import InputFile
from accudoc.loaders.grids.grid import Grid, check_shape, grid_of

_ADDRESS = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)>')
_UNSAVED = re.compile(rb'<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def read(file: InputFile) -> list[Grid]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _check_archive(file)
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        return [_grid(file, book.get_sheet_by_name(name)) for name in book.sheet_names]
    except (CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError) as error:
        raise file.refusal(None, f"this workbook cannot be opened ({error}). Save it again as xlsx or CSV.") from None


def _check_archive(file: InputFile) -> None:
    """A sheet is unpacked into a full rectangle, so its size must be known before it is opened."""
    if not file.data.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        file.check_size(sum(member.file_size for member in archive.infolist()))
        for name in archive.namelist():
            sheet = archive.read(name) if name.endswith(".xml") else b""
            if unsaved := _UNSAVED.search(sheet):
                message = f"the formula in {unsaved[1].decode()} has no saved value. Open the workbook and save it."
                raise file.refusal(None, message)
            if cells := _ADDRESS.findall(sheet):
                letters = max((column for column, _ in cells), key=lambda column: (len(column), column))
                width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
                height = max(int(row) for _, row in cells)
                check_shape(file, height, height, width)


def _grid(file: InputFile, sheet: Any) -> Grid:
    rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:  # a name that is merged downwards holds for each row
            if left < len(row) and not re.fullmatch(r"-?\d*\.\d+", rows[top][left]):
                row[left] = rows[top][left]
    return grid_of(file, list(enumerate(rows, 1)), sheet.name)


def _text(cell: object) -> str:
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell).removesuffix(" 00:00:00")
