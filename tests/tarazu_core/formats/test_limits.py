import io
import zipfile

import openpyxl
import pytest
import xlsxwriter

from tarazu_core.errors import TarazuError
from tarazu_core.formats.refusals import MAX_BYTES, MAX_ROWS, MEGABYTE, read_within_limit
from tests.files import read, saved, workbook


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(TarazuError, match="limit of 200 MB"):
        read_within_limit(tmp_path / "big.csv")


@pytest.mark.parametrize("text", ["a\n" * (MAX_ROWS + 2), "a," * 2000], ids=["rows", "columns"])
def test_too_many_rows_or_columns_are_refused(text):
    with pytest.raises(TarazuError, match="the limit is"):
        read(text)


def test_a_workbook_that_unpacks_to_far_more_than_its_size_is_refused():
    file = io.BytesIO(workbook(Words=[["good"]]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", b" " * 30 * MEGABYTE)
    with pytest.raises(TarazuError, match="unpacks to 30 MB"):
        read(file.getvalue())


def test_a_workbook_with_one_cell_far_away_is_refused():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["ZZ1000000"] = "good", "bad"
    with pytest.raises(TarazuError, match="702,000,000 cells"):
        read(saved(book))


def test_a_workbook_that_repeats_one_long_text_is_refused():
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        book.add_worksheet().write_column(0, 0, ["long " * 6000] * 1000)
    with pytest.raises(TarazuError, match="unpacks to"):
        read(file.getvalue())
