"""A sheet of an Excel or OpenDocument workbook as text, so that it is then read as its CSV would be."""

import csv
import io
import re
import zipfile
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from clew.errors import BadInput
from clew.files.cells import spelled
from clew.files.layout import IsHeader
from clew.files.text import check_length, file_and_sheet, plain_lines
from clew.messages import listing, quote

POINTED = re.compile(r"[-+]?[1-9]\d{0,2}\.\d{3}")


def read_sheet(path: Path, is_header: IsHeader, decimal: str | None) -> tuple[bytes, str]:
    """Return the sheet that is named after `#`, or else the only one that fits, and the separator of its cells."""
    file, name = file_and_sheet(path)
    with file.open("rb") as stream:
        try:
            if zipfile.is_zipfile(stream):
                with zipfile.ZipFile(stream) as archive:
                    check_length(sum(member.file_size for member in archive.infolist()))
            stream.seek(0)
            rows = _chosen(CalamineWorkbook.from_filelike(stream), name, is_header, file)
        except (CalamineError, zipfile.BadZipFile) as error:
            raise BadInput(f"it is damaged, locked, too large or no workbook ({error})") from None
    # Between commas a point is taken for decimal, as it is in a true number. In a cell of text it may not be.
    in_doubt = any(isinstance(cell, str) and POINTED.fullmatch(cell) for row in rows for cell in row)
    text, separator = io.StringIO(), ";" if in_doubt else ","
    csv.writer(text, delimiter=separator).writerows([_text(cell, decimal) for cell in row] for row in rows)
    return plain_lines(text.getvalue().encode(errors="replace")), separator


def _chosen(book: CalamineWorkbook, name: str | None, is_header: IsHeader, file: Path) -> list[list[Any]]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if name is None:
        names = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    elif not (names := [sheet.name for sheet in sheets if sheet.name.casefold() == name.casefold()]):
        raise BadInput(f"it has no sheet {quote(name)}; choose {listing(quote(sheet.name) for sheet in sheets)}")
    read = {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(False, preserve_errors=True)
        for name in names
    }
    filled = {name: rows for name, rows in read.items() if rows}
    headed = [
        rows for rows in filled.values() if any(is_header([_text(cell).strip() for cell in row]) for row in rows[:30])
    ]
    if len(filled) > 1 and len(headed) != 1:
        example = f"{file.name}#{next(iter(filled))}"
        raise BadInput(f"it has the sheets {listing(map(quote, filled), 'and')}; name one, as in {quote(example)}")
    return next(iter(headed or filled.values()), [])


def _text(cell: Any, decimal: str | None = None) -> str:
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, float):  # a spreadsheet shows 15 digits, so its 0.1 + 0.2 is 0.3
        return spelled(cell if cell.is_integer() else float(f"{cell:.15g}")).replace(".", decimal or ".")
    return spelled(cell)
