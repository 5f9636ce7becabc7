"""A build harms nothing, whatever happens to it."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from support import COMMAND, TIDY, contents


def many_tests(estimate=11):
    rows = (f"Zen,L2,t{test},{size}MB,MB/s,10,{estimate}\n" for test in range(300) for size in (1, 2))
    return TIDY + "".join(rows)


def stamps(folder):
    return {
        path: path.stat().st_mtime_ns
        for path in (folder / "output").rglob("*")
        if path.is_file() and "lock" not in path.name
    }


def cold(folder):
    folder.ok("build", "-o", "cold", "--jobs", "1")
    return contents(folder / "cold")


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.002)
    return found


@pytest.fixture
def site(folder):
    folder.write("data/a.csv", TIDY)
    folder.ok("build")
    return folder


def test_a_build_with_nothing_changed_rewrites_no_file(site):
    before = stamps(site)
    site.ok("build")
    assert stamps(site) == before


def test_a_changed_file_rewrites_only_what_depends_on_it(site):
    site.write("data/b.csv", TIDY.replace("Zen", "Arm"))
    site.ok("build")
    before = stamps(site)
    site.write("data/b.csv", TIDY.replace("Zen", "Arm").replace("50,51", "50,52"))
    site.ok("build")
    changed = {
        path.relative_to(site / "output").as_posix() for path, stamp in stamps(site).items() if before[path] != stamp
    }
    assert "Arm/L2/triad/index.html" in changed
    assert not [name for name in changed if name.startswith(("Zen/", "assets/", "Arm/L2/copy"))]


def test_a_renamed_page_goes_and_a_foreign_file_stays(site):
    site.write("output/Zen/L2/triad/mine.txt", "keep")
    site.write("data/a.csv", TIDY.replace("triad", "load").replace("copy", "move"))
    site.ok("build")
    assert not (site / "output/Zen/L2/copy").exists()
    assert contents(site / "output/Zen/L2/triad") == {"mine.txt": b"keep"}


def test_a_foreign_file_is_never_overwritten(site):
    site.write("output/about/index.html", "mine")
    site.write("site_src/about.md", "# About")
    assert "did not write 'about/index.html'" in site.refused("build")
    assert (site / "output/about/index.html").read_text() == "mine"


@pytest.mark.parametrize("target", [".", "notes", "data/site"])
def test_someone_elses_folder_is_refused(site, target):
    site.write("notes/thesis.tex", "years of work")
    before = contents(site.root)
    assert "Choose another with -o" in site.refused("build", "-o", target)
    assert contents(site.root) == before


@pytest.mark.parametrize(
    ("name", "content", "place"),
    [
        ("data/a.csv", TIDY + "Zen,L2,copy,4MB,MB/s,1O0,1\n", "data/a.csv:6: "),
        ("accudoc.toml", 'title = "x"\ntolerence = 1', "accudoc.toml:2: "),
        ("site_src/index.md", "fine\n\n{{ stats( }}", "site_src/index.md:3: "),
        ("themes/sources.html", "{{ missing }}", "themes/sources.html:1: "),
    ],
)
def test_bad_input_leaves_the_last_good_site(site, name, content, place):
    before = contents(site / "output")
    site.write("data/b.csv", TIDY.replace("Zen", "Arm"))
    site.write(name, content)
    assert place in site.refused("build")
    assert contents(site / "output") == before


@pytest.mark.parametrize("name", [".accudoc-cache", ".accudoc-files"])
@pytest.mark.parametrize("damage", [b"", b"\xff\x00garbage", b'\n"../data/a.csv"\n'])
def test_a_corrupt_cache_changes_no_byte(site, name, damage):
    site.write(f"output/{name}", damage)
    site.ok("build")
    assert contents(site / "output") == cold(site)


def test_a_link_in_the_output_does_not_lead_a_write_outside(site, tmp_path):
    shutil.rmtree(site / "output/Zen")
    (outside := tmp_path / "outside").mkdir()
    (site / "output/Zen").symlink_to(outside)
    assert "is a link" in site.refused("build")
    assert not list(outside.iterdir())


@pytest.mark.parametrize(
    "name", ["data/b.csv", "site_src/secret.md", "site_src/picture.png", "themes/assets/x.css", "accudoc.toml"]
)
@pytest.mark.parametrize("target", ["../secret", ".git/config"])
def test_a_link_cannot_read_outside_the_project_or_into_git(site, name, target):
    secret = site.write(target, "title = 'secret'")
    (site / name).parent.mkdir(parents=True, exist_ok=True)
    (site / name).symlink_to(secret)
    assert f"{name}: this link leads out of the project" in site.refused("build")


def test_too_many_pages_are_refused_with_the_setting_to_raise(site):
    site.write("accudoc.toml", "limits.pages = 4")
    assert "5 pages, over the limit of 4. Raise pages under [limits]" in site.refused("build")


def test_a_full_disk_gives_a_message_and_leaves_the_site(site):
    before = contents(site / "output")
    site.write("data/a.csv", many_tests())
    process = site.spawn("build", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000)))
    assert "File too large" in process.communicate()[1]
    assert (process.returncode, contents(site / "output")) == (2, before)


def test_a_read_only_output_gives_a_message(site):
    site.write("data/a.csv", TIDY.replace("110", "120"))
    (site / "output").chmod(0o555)
    without_privilege = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] * (os.geteuid() == 0)
    done = subprocess.run([*without_privilege, *COMMAND, "build"], capture_output=True, text=True)
    (site / "output").chmod(0o755)
    assert (done.returncode, "Permission denied. Check" in done.stderr, "Traceback" in done.stderr) == (2, True, False)


@pytest.mark.parametrize("moment", ["output/.accudoc-stage", "output/.accudoc-stage/Zen/L2/t100", "output/Zen/L2/t0"])
def test_after_a_kill_the_next_build_gives_the_right_bytes(site, moment):
    site.write("data/a.csv", many_tests())
    process = site.spawn("build", "--jobs", "2")
    wait_for(lambda: (site / moment).exists() or process.poll() is not None)
    process.kill()
    process.communicate()
    site.write("data/a.csv", TIDY.replace("110", "120"))
    site.ok("build")
    assert contents(site / "output") == cold(site)


def test_a_killed_worker_gives_a_message_and_leaves_the_site(site):
    before = contents(site / "output")
    site.write("data/a.csv", many_tests())
    process = site.spawn("build", "--jobs", "2")
    workers = wait_for(lambda: Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split())
    os.kill(int(workers[0]), signal.SIGKILL)
    assert "a worker process was killed" in process.communicate()[1]
    assert (process.returncode, contents(site / "output")) == (2, before)


def test_two_builds_at_once_both_succeed(folder):
    folder.write("data/a.csv", many_tests())
    processes = [folder.spawn("build") for _ in range(2)]
    assert [(process.communicate()[1].count("Traceback"), process.returncode) for process in processes] == [(0, 0)] * 2
    assert contents(folder / "output") == cold(folder)


def test_spawned_workers_under_the_c_locale_give_the_same_bytes(folder):
    folder.root = folder / "mes données"
    folder.write("data/größe 1.csv", many_tests().replace("t1,", "帯域,"))
    folder.write("site_src/über uns.md", '# Über\n\n![ä](bild%20ä.png) {{ stats("Zen").n }}')
    folder.write("site_src/bild ä.png", b"\x89PNG")
    folder.ok("release", "r1")
    start = "import multiprocessing as m, accudoc.cli as c; m.set_start_method('spawn'); c.main()"
    c_locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run(
        [sys.executable, "-c", start, "build", "-j2", "--strict"], cwd=folder.root, env=c_locale, capture_output=True
    )
    assert done.returncode == 0, done.stderr
    assert contents(folder / "output") == cold(folder)
