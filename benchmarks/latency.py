"""The time from a save until Chromium shows it."""

import shutil
import signal
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import sync_playwright
from timing import ACCUDOC, ENVIRONMENT

_REPEATS = 9


def latencies(project: Path) -> dict[str, float]:
    prose, template, data = (
        project / "site_src/arch0/G0/test0.md",
        project / "themes/test.html",
        project / "data/arch0.csv",
    )
    original = data.read_text()
    header, first, rest = original.split("\n", 2)
    saves: dict[str, Callable[[str], object]] = {
        "prose": lambda mark: prose.write_text(f'{mark} {{{{ stats("arch0", "G0").mape | percent }}}}'),
        "template": lambda mark: template.write_text(
            f'{{% extends "base.html" %}}{{% block footer %}}{mark}{{% endblock %}}'
        ),
        "data": lambda mark: data.write_text(f"{header}\n{first}\narch0,G0,test0,{mark},1,MByte/s,1,1\n{rest}"),
    }
    for file, kind in ((prose, "prose"), (template, "template")):
        file.parent.mkdir(parents=True, exist_ok=True)
        saves[kind]("start")
    command = [*ACCUDOC, "-C", project, "serve", "--port", "0"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, env=ENVIRONMENT)
    try:
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            # The page itself notes when its first frame with the new content is due.
            page.add_init_script(
                "addEventListener('DOMContentLoaded', () => requestAnimationFrame(() => "
                "console.log(Date.now(), document.querySelector('main')?.textContent)))"
            )
            page.goto(f"{server.stdout.readline().strip()}arch0/G0/test0/")
            found = {}
            for kind, save in saves.items():
                times = []
                for repeat in range(_REPEATS):
                    time.sleep(0.5 + repeat / 100)
                    mark = f"{kind}mark{repeat}"
                    with page.expect_console_message(lambda message, mark=mark: mark in message.text) as shown:
                        start = time.time()
                        save(mark)
                    times.append(float(shown.value.text.split()[0]) / 1000 - start)
                found[kind] = statistics.median(times)
            return found
    finally:
        server.send_signal(signal.SIGINT)
        server.wait()
        data.write_text(original)
        for name in ("site_src", "themes"):
            shutil.rmtree(project / name)
