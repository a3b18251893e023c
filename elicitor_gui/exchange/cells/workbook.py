"""The cells of an xlsx, xls or ods workbook.

The spreadsheet library trusts a file's sizes and drops number formats. So a zipped workbook is unpacked
here under the limits, and cells shown as 12% are handed on as that text: 0.12 would be wrong for a
quantity measured in per cent. The formats in an xls file come from a second library.
"""

import html
import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.limits import MAX_BYTES, MAX_CELLS, MAX_FILES, require
from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.exchange.cells.unseen import UNSTORED, Unseen, marked_formulas, ods_unseen, xlsx_unseen

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ROOM = 6
"""Bytes of memory that reading takes, for each byte of a workbook once unpacked."""
_NUMBER = rb"(-?\d{1,30}(?:\.\d{0,30})?(?:[eE][+-]?\d{1,3})?)"
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s(?:[^<>]*?\s)?r=["']([A-Za-z]+)(\d{1,12})["'][^<>]*(?<!/)>""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^<>]*)?>")


def is_workbook(source: Source) -> bool:
    return source.cells is not None or source.data.startswith((_ZIP, _XLS))


def sheets(source: Source) -> list[tuple[str, list[list[Any]]]]:
    """Each sheet's name and rows, starting from A1."""
    return [(name, rows) for name, rows, _ in sheets_as_saved(source)]


def sheets_as_saved(source: Source) -> list[tuple[str, list[list[Any]], Unseen]]:
    """The same, with what a person who opened the workbook would not see, or would see differently."""
    if source.cells is not None:
        return [("", [row.copy() for row in source.cells], Unseen())]

    from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

    unseen: dict[str, Unseen] = defaultdict(Unseen)
    data = _repacked(source, unseen) if source.data.startswith(_ZIP) else source.data
    bytes(_ROOM * len(data))  # The library ends the process if memory runs out, where this only raises.
    try:
        mergeable = b"opendocument" not in data[:200]
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        found = {
            name: _rows(book.get_sheet_by_name(name, load_merged_cells=mergeable), mergeable)
            for name in book.sheet_names
        }
        for name, row, column in _xls_percent_cells(data, unseen) if data.startswith(_XLS) else ():
            found[name][row][column] = _percent(found[name][row][column]).decode()
        for about in book.sheets_metadata:
            unseen[about.name].sheet = about.visible != SheetVisibleEnum.Visible
            if UNSTORED.encode() in data:
                unseen[about.name].take_formulas(found[about.name])
        return [(name, rows, unseen[name]) for name, rows in found.items()]
    except PasswordError:
        raise InputError(f"{source.name} is protected by a password. Save a copy without one.") from None
    except (KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException:  # A panic in the library's Rust code is not an Exception.
        raise _damaged(source) from None


def _rows(sheet: Any, mergeable: bool) -> list[list[Any]]:
    """A name that is merged down over several rows stands in each of them."""
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    ends: dict[int, int] = {}
    for (top, column), (bottom, right) in sorted(sheet.merged_cell_ranges) if mergeable else ():
        if column == right and ends.get(column, -1) < top < len(rows) and column < len(rows[top]):
            ends[column] = bottom
            for row in rows[top + 1 : bottom + 1] if isinstance(rows[top][column], str) else ():
                row[column] = rows[top][column]
    return rows


def _xls_percent_cells(data: bytes, unseen: dict[str, Unseen]) -> Iterator[tuple[str, int, int]]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    scaled = [_scales(book.format_map[style.format_key].format_str or "") for style in book.xf_list]
    for sheet in book.sheets():
        unseen[sheet.name].rows = [range(at, at + 1) for at, row in sheet.rowinfo_map.items() if row.hidden]
        unseen[sheet.name].columns = [
            range(at, at + 1) for at, one in sheet.colinfo_map.items() if one.hidden
        ]
        for row in range(sheet.nrows):
            for column, kind in enumerate(sheet.row_types(row)):
                if kind == xlrd.XL_CELL_NUMBER and scaled[sheet.cell_xf_index(row, column)]:
                    yield sheet.name, row, column


def _scales(number_format: str) -> bool:
    """A quoted or escaped % is only a label, and does not scale the value."""
    return "%" in re.sub(r'".*?"|[\\_].', "", number_format)


def _damaged(source: Source) -> InputError:
    return InputError(f"{source.name} is damaged, or is not an xlsx, xls or ods spreadsheet.")


def _repacked(source: Source, unseen: dict[str, Unseen]) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            members = archive.infolist()
            require(len(members), MAX_FILES, "parts", source.name)
            require(sum(member.file_size for member in members), MAX_BYTES, "bytes unpacked", source.name)
            if any(member.compress_type > zipfile.ZIP_DEFLATED for member in members):
                raise _damaged(source)
            # Asking for the stated size keeps a part that lies about it from being inflated in full.
            parts = {member.filename: archive.open(member).read(member.file_size) for member in members}
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise _damaged(source) from None
    parts |= {name: _plain(xml) for name, xml in parts.items() if name.startswith("xl/") and ".xml" in name}
    styles = _percent_styles(parts.get("xl/styles.xml", b""))
    unseen |= xlsx_unseen(parts)
    cells = 0
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, xml in parts.items():
            if name == "content.xml":
                cells += sum(_ods_areas(xml))
                unseen |= ods_unseen(xml)
                xml = _ods_as_shown(xml)
            elif b"sheetData" in xml:
                cells += _xlsx_area(xml)
                xml = _xlsx_as_shown(marked_formulas(xml, parts.get("xl/workbook.xml", b"")), styles)
            require(cells, MAX_CELLS, "cells, counted from A1 to the last value", source.name)
            archive.writestr(zipfile.ZipInfo(name or "unnamed"), xml)
    return packed.getvalue()


def _plain(xml: bytes) -> bytes:
    """As Excel writes it: other programs prefix the tags, as in ``<x:c>``, or quote with apostrophes."""
    if prefix := re.search(rb"<(\w{1,40}:)(?:worksheet|styleSheet|workbook|Relationships)\b", xml[:2000]):
        xml = xml.replace(b"<" + prefix[1], b"<").replace(b"</" + prefix[1], b"</")
    if b"='" in xml:
        xml = re.sub(
            rb"<[^<>\"']*='[^<>]*>",
            lambda tag: re.sub(
                rb"='([^']*)'", lambda one: b'="%s"' % one[1].replace(b'"', b"&quot;"), tag[0]
            ),
            xml,
        )
    return xml


def _xlsx_area(xml: bytes) -> int:
    columns, last_row = {b""}, 0
    for match in _FILLED_CELL.finditer(xml):
        columns.add(match[1].upper())
        last_row = max(last_row, int(match[2]))
    letters = max(columns, key=lambda column: (len(column), column))[:8]
    return last_row * sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _ods_areas(xml: bytes) -> Iterator[int]:
    row = column = height = width = 0
    for tag in _ODS_TAG.finditer(xml):
        attributes = tag[2] or b""
        repeated = re.search(rb"""-repeated=["'](\d{1,18})""", attributes)
        count = int(repeated[1]) if repeated else 1
        if tag[1] == b"table":
            yield height * width
            row = height = width = 0
        elif tag[1] == b"table-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value" in attributes or b"formula" in attributes:
                height, width = row, max(width, column)
    yield height * width


def _percent_styles(xml: bytes) -> list[bytes]:
    formats = {b"9", b"10"}
    for tag in re.findall(rb"<numFmt [^<>]*>", xml):
        number, code = re.search(rb'numFmtId="(\d+)"', tag), re.search(rb'formatCode="([^"]{0,255})"', tag)
        if number and code and _scales(html.unescape(code[1].decode(errors="replace"))):
            formats.add(number[1])
    styles = re.findall(rb"<xf\b[^<>]*>", xml.partition(b"<cellXfs")[2].partition(b"</cellXfs>")[0])
    numbers = [re.search(rb'numFmtId="(\d+)"', style) for style in styles]
    return [b"%d" % index for index, number in enumerate(numbers) if number and number[1] in formats]


def _percent(number: bytes | float) -> bytes:
    # A fourth decimal keeps 1.125% from reading as 1125% in a sheet with decimal commas.
    value = f"{Decimal(f'{float(number):.15g}').scaleb(2):f}"
    return f"{value}{'0' if re.fullmatch(r'.*[.]...', value) else ''}%".encode()


def _xlsx_as_shown(xml: bytes, styles: list[bytes]) -> bytes:
    wanted = set(styles)

    def shown(cell: re.Match[bytes]) -> bytes:
        attributes = cell[1].replace(b' t="n"', b"")
        style = re.search(rb' s="(\d+)"', attributes)
        if b" t=" in attributes or not style or style[1] not in wanted:
            return cell[0]
        return b'<c%s t="str"><v>%s</v>' % (attributes, _percent(cell[2]))

    pattern = rb"<c( [^<>]*)>\s*(?:<f[^<>]*/>\s*|<f[^<>]*>[^<]*</f>\s*)?<v>" + _NUMBER + b"</v>"
    return re.sub(pattern, shown, xml) if wanted else xml


def _ods_as_shown(xml: bytes) -> bytes:
    xml = xml.replace(b'string-value="" calcext:value-type="error"', b'string-value="#ERROR"')
    xml = re.sub(
        rb"(<table:table-cell)(?![^<>]*value-type)([^<>]* table:formula=[^<>]*?)(/>|></table:table-cell>)",
        rb'\1 office:value-type="string" office:string-value="%s"\2\3' % UNSTORED.encode(),
        xml,
    )
    return re.sub(
        b'office:value-type="percentage" office:value="' + _NUMBER + b'"',
        lambda cell: b'office:value-type="string" office:string-value="%s"' % _percent(cell[1]),
        xml,
    )
