import openpyxl


def test_a_pattern_of_sheets_passes_over_one_of_notes(folder):
    book = openpyxl.Workbook()
    book.active.title = "Notes"
    book.active.append(["todo: ask about the outliers"])
    for name in ("Xeon", "M1"):
        sheet = book.create_sheet(name)
        sheet.append(["test", "real", "sim"])
        sheet.append(["a", 100, 104])
    book.save(folder / "a.xlsx")
    assert [row["architecture"] for row in folder.stats("a.xlsx", "--sheet", "{architecture}")] == ["M1", "Xeon"]
    assert "'Notes'" in folder.ok("stats", "a.xlsx", "--sheet", "{architecture}").err
