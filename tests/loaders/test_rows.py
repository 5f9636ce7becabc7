"""Which rows are cases. Whatever is set aside is reported."""

import pytest
from pytest import approx

TABLE = "app,real,sim,error %\na,100,110,10\nb,400,440,10\n"


def stats_and_remarks(folder, text, *options):
    folder.write("t.csv", text)
    return folder.stats("t.csv", *options)[0], folder.ok("stats", "t.csv", *options).err


@pytest.mark.parametrize(
    "footer",
    [
        "average,0.1",
        "Total,500,550,",
        "Avg CHIP Power,250,275,10",
        "GM,200,220,10",
        "max,400,440,10",
        ",250,275,10",
        "Mean Absolute Error,,,10\nCorrelation,0.99,,\nR2,0.98,,",
        "Source: measured by us in the lab",
    ],
)
def test_a_footer_is_no_case(folder, footer):
    found, remarks = stats_and_remarks(folder, f"{TABLE}{footer}\n")
    assert (found["n"], found["excluded"]) == (2, 0)
    assert "t.csv:4" in remarks and "set aside" in remarks


@pytest.mark.parametrize("row", ["TTFT Mean,250,275,10", "sum,7,8,14", "max,3,4,33", "c,250,275,10"])
def test_a_last_row_with_a_name_like_a_summary_is_a_case(folder, row):
    assert stats_and_remarks(folder, f"{TABLE}{row}\n")[0]["n"] == 3


@pytest.mark.parametrize(
    ("rows", "cases"),
    [
        ("s,Total,500,550\ns,a,100,110\ns,b,400,440", 2),
        ("s,a,100,110\ns,b,400,440\ns,mean,250,275\nt,c,10,11\nt,d,20,22\nt,mean,15,16.5", 4),
        ("s,a,100,110\ns,mean,7,8\nt,a,10,11\nt,mean,3,4", 4),
    ],
)
def test_a_label_among_the_cases_is_a_summary_only_if_its_values_are(folder, rows, cases):
    assert stats_and_remarks(folder, f"suite,app,real,sim\n{rows}\n")[0]["n"] == cases


@pytest.mark.parametrize("cell", ["", "NA", "-", "n/a", "#DIV/0!", "nan", "inf"])
def test_a_missing_value_leaves_its_case_out_and_counted(folder, cell):
    found, remarks = stats_and_remarks(folder, f"{TABLE}c,100,{cell},\n")
    assert (found["n"], found["excluded"], found["mape"]) == (2, 1, approx(10))
    assert "missing: 1 case" in remarks


def test_a_further_text_can_stand_for_no_value(folder):
    assert stats_and_remarks(folder, TABLE + "c,1,OOM,\n", "--missing", "OOM")[0]["excluded"] == 1


def test_references_of_zero_are_counted(read):
    assert [(r["n"], r["zero_reference"], r["mape"]) for r in read("app,real,sim\na,0,1\nb,0,0\n")] == [(2, 2, None)]


@pytest.mark.parametrize("option", [("--keep", "app=a"), ("--drop", "app=b*"), ("--rows", "2-2")])
def test_rows_that_an_option_cuts_off_are_reported(folder, option):
    found, remarks = stats_and_remarks(folder, TABLE, *option)
    assert found["n"] == 1
    assert "t.csv:3: set aside" in remarks


def test_a_short_row_is_reported_since_its_cells_may_have_shifted(folder):
    assert "t.csv:4: assumed: these rows have fewer cells" in stats_and_remarks(folder, TABLE + "c,1,2\n")[1]


def test_an_empty_name_repeats_the_one_above_only_on_request(read, refusal):
    text = "app,size,real,sim\na,1,1,2\n,2,1,2\nb,1,1,2\n"
    assert "--fill-down" in refusal(text)
    assert [row["n"] for row in read(text, "--fill-down", by="test")] == [2, 1]


def test_a_second_table_with_the_same_cases_is_refused(refusal):
    assert "t.csv:6: a second table" in refusal(TABLE + "\n" + TABLE)


def test_inspect_accounts_for_every_row(folder):
    folder.write("t.csv", TABLE + "Total,500,550,\n")
    assert "3 rows read: 2 used, 1 set aside." in folder.ok("inspect", "t.csv").out
