import pandas as pd
import pytest
from pytest import approx

import accudoc
from support import TIDY


def test_the_public_names_are_these():
    assert sorted(accudoc.__all__) == ["InputError", "__version__", "build", "init", "inspect", "load", "stats"]


def test_load_gives_each_row_with_its_parameters_and_its_line(folder):
    rows = accudoc.load(folder.write("a.csv", TIDY))
    assert rows[["test", "size", "reference", "estimate", "file", "line"]].iloc[1].tolist() == [
        "copy",
        "2MB",
        200,
        180,
        "a.csv",
        3,
    ]


def test_stats_takes_a_project_a_path_loaded_rows_or_any_table(folder):
    path = folder.write("data/a.csv", TIDY)
    for data in (None, path, [path], accudoc.load(), pd.read_csv(path)):
        assert accudoc.stats(data)["mape"].tolist() == approx([5.5])


def test_loaded_rows_can_be_filtered_and_given_new_keys(folder):
    rows = accudoc.load(folder.write("a.csv", TIDY))
    found = accudoc.stats(rows[rows["size"] == "1MB"].assign(large=lambda own: own["reference"] > 60), by="large")
    assert dict(zip(found["large"], found["mape"], strict=True)) == approx({"False": 2, "True": 10})


def test_options_are_the_keys_of_a_source(folder):
    path = folder.write("a.csv", "name,left,right\na,100,104\nb,100,150")
    found = accudoc.stats(path, columns={"reference": "left", "estimate": 3}, drop={"name": "b"}, set={"group": "time"})
    assert found[["group", "mape"]].values.tolist() == [["time", approx(4)]]
    with pytest.raises(accudoc.InputError, match="Did you mean 'columns'"):
        accudoc.load(path, colums={})


def test_bad_input_raises_an_error_with_the_file_and_line(folder):
    with pytest.raises(accudoc.InputError) as raised:
        accudoc.load(folder.write("a.csv", TIDY + "Zen,L2,copy,4MB,MB/s,1,oops\n"))
    assert [(problem.file, problem.line) for problem in raised.value.problems] == [("a.csv", 6)]


def test_init_and_build_make_a_site(folder):
    assert folder / "new/accudoc.toml" in accudoc.init(folder / "new")
    assert accudoc.build(folder / "new", strict=True) == folder / "new/output"
    assert "Sample" in (folder / "new/output/index.html").read_text("utf-8")
    assert "read as table" in accudoc.inspect(folder / "new/data/sample.csv")
