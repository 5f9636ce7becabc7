"""References in one file meet estimates in others."""

import pytest
from pytest import approx

import accudoc

JOIN = ("s.csv", "--reference", "r.csv")

JOINS = {
    "rows in another order": ("app,t\na,110\nb,220", "app,t\nb,200\na,100", ""),
    "headers spelt otherwise": ("app,run time\na,110", "App,Run_Time\na,100", ""),
    "sides named in the headers": ("app,sim_t\na,110", "app,hw_t\na,100", ""),
    "another unit": ("app,t_ms\na,110", "app,t (s)\na,0.1", ""),
    "keys in another order": ("suite,prog,t\ns,a,110", "prog,suite,t\na,s,100", ""),
    "sizes spelt otherwise": ("app,size,t\na,1.0,110\na,2,220", "size,app,t\n2,a,200\n1,a,100", ""),
    "a numeric key": ("id,t\n1,110\n2,220", "id,t\n2,200\n1,100", "--column variant=id"),
    "runs of the reference": ("app,t\na,110", "app,run,t\na,1,90\na,2,110", ""),
    "runs of the estimate": ("app,run,t\na,1,100\na,2,120", "app,t\na,100", ""),
    "unequal runs of both": ("app,run,t\na,1,100\na,2,100\na,3,130", "app,run,t\na,1,90\na,2,110", ""),
    "a run column in one file": ("app,t\na,110", "app,i,t\na,1,90\na,2,110", "--column run=i"),
    "a further parameter": ("app,mode,t\na,x,100\na,y,120", "app,t\na,100", ""),
    "groups in rows": ("app,metric,value\na,t,110", "app,metric,value\na,t,100", ""),
    "one name for both": ("app,x,y\na,110,1", "app,x,y\na,100,9", "--column estimate=x"),
    "a name for each": ("app,x,y\na,110,1", "app,z,y\na,100,9", "--column estimate=x --column reference=z"),
    "a name for the estimate alone": ("app,x,y\na,110,1", "app,measured\na,100", "--column estimate=x"),
    "a filter on both": ("app,m,t\na,x,110\na,y,1", "app,m,t\na,x,100\na,y,9", "--keep m=x"),
    "ignored columns": ("app,ok,t\na,y,110", "app,by,t\na,me,100", "--column ignore=ok --column ignore=by"),
}


def write(folder, estimates, references):
    folder.write("s.csv", estimates)
    folder.write("r.csv", references)


@pytest.mark.parametrize("name", JOINS)
def test_the_estimates_are_ten_percent_above_their_references(folder, name):
    *files, options = JOINS[name]
    write(folder, *files)
    assert [(row["bias"], row["excluded"]) for row in folder.stats(*JOIN, *options.split())] == [(approx(10), 0)]


def test_each_numeric_column_is_a_group_and_candidates_share_the_reference(folder):
    write(folder, "app,tool,t,p\na,x,110,12\na,y,130,14", "app,t,p\na,100,10")
    found = {(row["group"], row["candidate"]): row["bias"] for row in folder.stats(*JOIN)}
    assert found == approx({("t", "x"): 10, ("p", "x"): 20, ("t", "y"): 30, ("p", "y"): 40})


def test_what_finds_no_partner_is_counted_and_listed(folder):
    write(folder, "app,t\na,110\nb,1", "app,t\na,100\nc,1")
    assert [(row["n"], row["excluded"]) for row in folder.stats(*JOIN)] == [(1, 2)]
    remarks = folder.ok("stats", *JOIN).err
    assert "s.csv:3: unmatched" in remarks and "r.csv:3: unmatched" in remarks


@pytest.mark.parametrize("references", ["app,t,t_std\na,100,2", "app,t,t_min,t_max\na,100,98,102"])
def test_the_uncertainty_comes_with_the_reference(folder, references):
    write(folder, "app,t\na,110", references)
    rows = accudoc.load(folder / "s.csv", reference="r.csv")
    assert (list(rows["reference_low"]), list(rows["reference_high"])) == ([98], [102])


@pytest.mark.parametrize(
    ("estimates", "references", "message"),
    [
        ("app,t\na,1", "app,t\na,1\na,2", "r.csv:3: the case t/a is also at r.csv:2"),
        ("app,t\na,1\na,2", "app,t\na,1", "s.csv:3: the case t/a is also at s.csv:2"),
        ("app,t\na,1", "app,t\nb,1", "no estimate matches any reference"),
        ("app,time\na,1", "app,power\na,1", "no estimate matches any reference"),
        ("app,t (W)\na,1", "app,t (s)\na,1", "s.csv:2: this value is in W, but r.csv has s"),
    ],
)
def test_a_join_that_would_be_wrong_or_empty_is_refused(folder, estimates, references, message):
    write(folder, estimates, references)
    assert message in folder.refused("stats", *JOIN)


def test_references_alone_are_refused(folder):
    folder.write("r.csv", "app,reference\na,1\n")
    assert "r.csv: there are references here, but no estimates" in folder.refused("stats", "r.csv")


def test_files_of_one_side_each_join_unaided(folder):
    folder.write("data/r.csv", "app,reference\na,100\n")
    folder.write("data/s.csv", "app,estimate\na,110\n")
    assert folder.stats()[0]["bias"] == approx(10)


def test_sides_in_alternate_rows_are_read_by_two_sources(folder):
    folder.write("data/t.csv", "app,by,x\na,hw,100\na,sim,110\n")
    source = '[[source]]\npath = "data/t.csv"\nkeep.by = "{}"\ncolumns.{} = "x"\n'
    folder.write("accudoc.toml", source.format("hw", "reference") + source.format("sim", "estimate"))
    assert folder.stats()[0]["bias"] == approx(10)


def test_two_sources_share_one_table_of_references(folder):
    write(folder, "app,tool,t\na,x,110\na,y,120", "app,t\na,100")
    source = '[[source]]\npath = "s.csv"\nreference = "r.csv"\nkeep.tool = "{0}"\nset.candidate = "{0}"\n'
    folder.write("accudoc.toml", source.format("x") + source.format("y"))
    assert [row["bias"] for row in folder.stats()] == approx([10, 20])


def test_a_maximum_without_a_minimum_is_a_group(folder):
    write(folder, "app,t,t_max\na,110,120", "app,t,t_max\na,100,100")
    assert {row["group"]: row["bias"] for row in folder.stats(*JOIN)} == approx({"t": 10, "t_max": 20})
