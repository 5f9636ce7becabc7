import shutil
import subprocess

import pytest
import yaml

from support import REPOSITORY, TIDY, broken_links, contents

WORKFLOW = ".github/workflows/accuracy.yml"


def test_an_empty_folder_gets_a_project_that_builds_strictly(folder):
    folder.ok("init")
    folder.ok("build", "--strict")
    assert {row["architecture"] for row in folder.stats()} == {"Sample"}
    assert not broken_links(folder / "output")


def test_a_named_folder_is_made_whatever_its_name(folder):
    assert "serve" in folder.ok("init", 'my "é" report').err
    assert folder.stats('my "é" report')


@pytest.mark.parametrize("name", ["data/zen.csv", "zen.csv", "zen [1].csv", "results/2024/zen.csv", "nightly/zen.csv"])
def test_results_that_are_there_are_used_and_get_no_sample_beside_them(folder, name):
    folder.write(name, TIDY)
    folder.write("README.md", "# Notes\n\n| who | what |\n|---|---|\n| me | this |\n")
    folder.write("requirements.txt", "numpy\n")
    folder.ok("init")
    assert [(row["architecture"], row["mape"]) for row in folder.stats()] == [("Zen", pytest.approx(5.5))]


def test_results_that_need_help_are_named_and_get_no_sample_either(folder):
    folder.write("zen.csv", "test,a,b\ncopy,1,2\ntriad,3,4\n")
    assert "left out zen.csv" in folder.ok("init").err
    assert not (folder / "data/sample.csv").exists()


def test_a_second_init_changes_nothing(folder):
    folder.ok("init")
    folder.write("accudoc.toml", 'title = "Mine"')
    before = contents(folder.root)
    assert "wrote" not in folder.ok("init").err
    assert contents(folder.root) == before


@pytest.mark.parametrize(
    ("given", "installed"),
    [
        ("https://example.org/lab/accudoc@v1", "git+https://example.org/lab/accudoc@v1"),
        ("git@example.org:lab/accudoc.git", "git+ssh://git@example.org/lab/accudoc.git"),
    ],
)
def test_the_workflow_is_this_repositorys_own_with_the_given_address(folder, given, installed):
    folder.ok("init", "--ci", "github", "--install-from", given)
    written = (folder / WORKFLOW).read_text()
    assert written.replace(f"pip install {installed}\n", "pip install .\n") == (REPOSITORY / WORKFLOW).read_text()
    deploy = yaml.safe_load(written)["jobs"]["deploy"]
    assert deploy["permissions"] == {"contents": "read", "pages": "write", "id-token": "write"}
    assert deploy["environment"]["name"] == "github-pages"
    if shutil.which("actionlint"):  # CI has it wherever it has micromamba
        subprocess.run(["actionlint", WORKFLOW], check=True)


@pytest.mark.parametrize("address", ["", "https://me:s3cret@example.org/a", "https://example.org/a; echo", "accudoc"])
def test_a_workflow_needs_a_plain_git_address(folder, address):
    assert "s3cret" not in folder.refused("init", "--ci", "github", "--install-from", address)
    assert not contents(folder.root)


def test_a_workflow_below_the_root_of_a_repository_is_pointed_out(folder):
    (folder / ".git").mkdir()
    assert "repository's root" in folder.ok("init", "sub", "--ci", "github", "--install-from", "https://a.org/b").err


def test_accel_sims_statistics_get_the_profiles_beside_them(folder):
    blocks = [("Accel-Sim-build", "commit-5c5b0c2"), (r"gpu_tot_sim_cycle\s*=\s*(.*)", "1100")]
    folder.write("stats.csv", "".join(f"{'-' * 30},\n{name},\nCFG,bfs/A--k--0\nQV100-SASS,{v}\n" for name, v in blocks))
    profile = (
        "ID,Process ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n0,7,k,gpc__cycles_elapsed.avg,cycle,1000\n"
    )
    folder.write("hw_run/bfs/A/run.csv.0", profile)
    folder.ok("init")
    folder.ok("build")
    assert "MAPE 10.00%" in folder.page().text
    assert "Version commit-5c5b0c2" in folder.page().text
