"""The site beside the app: `python -m tests.benchmarks.site [BUILT_SITE]`. With no folder, it builds one.

The site comes from a file server that compresses nothing. Visits to it and to the app, which has a warm
kernel, alternate, each in a new browser profile. A lesson's first screen is all that is sent but Python.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from cryptogames.base.paths import data_folder, home
from tests.benchmarks.start import FIRST_MOVE, REST, VISITS, visit
from tests.browser.pages import Pages, chromium
from tests.browser.servers import App
from tests.browser.site import file_server

LESSONS = ("bull-and-bear", "volatility", "scams")
SLOW_LINE = 5_000_000 / 8  # bytes a second
TAPPED = """() => {
  const hold = document.querySelector('[data-move="hold"]');
  return hold?.offsetWidth && (hold.click() ?? performance.now());
}"""


def at_step(step):
    return f"""() => document.querySelector('.cg-table[data-step="{step}"]') && performance.now()"""


def first_move(server, page):
    server.sent.clear()
    page.goto(f"{server.url}moon.html", wait_until="commit")
    seconds = page.wait_for_function(FIRST_MOVE, timeout=120_000).json_value() / 1000
    page.close()
    return seconds, sum(size for _, size in server.sent) / 1e6


def on_a_slow_line(folder, browser):
    with file_server(folder, SLOW_LINE) as server, Pages(browser) as new_page:
        page = new_page(width=360, height=640)
        page.goto(server.url, wait_until="commit")
        shown, first, _, second = (
            page.wait_for_function(done, timeout=120_000).json_value() / 1000
            for done in (TAPPED, at_step(2), TAPPED, at_step(3))
        )
    print(f"At 5 Mbit/s, the opener took a tap after {shown:.2f} s")
    print(f"Its first card showed after {first:.2f} s, and its second, from Python, after {second:.1f} s")


def measure(folder):
    with file_server(folder) as server, chromium() as browser:
        on_a_slow_line(folder, browser)
        with Pages(browser) as new_page:
            for lesson in LESSONS:
                server.sent.clear()
                new_page().goto(f"{server.url}{lesson}.html", wait_until="networkidle")
                size = sum(size for path, size in server.sent if not path.endswith(".bin"))
                print(f"The first screen of {lesson}: {size / 1000:.0f} KB")
                new_page.close()
        first, later, apps = [], [], []
        with App(warm=True, env={"CRYPTOGAMES_SPEED": "1"}) as app:
            for _ in range(VISITS):
                time.sleep(REST)
                with Pages(browser) as new_page:
                    page = new_page()
                    first.append(first_move(server, page))
                    later.append(first_move(server, page.context.new_page()))
                apps.append(visit(browser, f"{app.url}voila/render/moon.ipynb", FIRST_MOVE))
    for label, visits in (("The site", first), ("The site again", later), ("The app", apps)):
        seconds, megabytes = zip(*visits, strict=True)
        print(
            f"{label}, a first move: {', '.join(f'{it:.2f}' for it in seconds)} s; {median(megabytes):.2f} MB"
        )
    print(f"Median ratio of times: {median(a[0] / b[0] for a, b in zip(first, apps, strict=True)):.2f}")


def build(label, *arguments):
    before, start = os.times(), time.perf_counter()
    command = [sys.executable, "-m", "cryptogames", "site", *arguments]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    worked = after.children_user + after.children_system - before.children_user - before.children_system
    print(f"{label}: {time.perf_counter() - start:.0f} s, and {worked:.0f} s of CPU")


def main(built=None):
    with tempfile.TemporaryDirectory() as scratch:
        site, notebooks = Path(built or f"{scratch}/site"), Path(scratch, "notebooks")
        if not built:
            shutil.rmtree(home() / "site" / "made", ignore_errors=True)
            shutil.copytree(data_folder("notebooks"), notebooks)
            build("A first build", site, "--notebooks", notebooks)
            lesson = notebooks / "volatility.ipynb"
            lesson.write_bytes(lesson.read_bytes().replace(b"# Volatility", b"# Volatility, edited", 1))
            build("After one lesson is edited", site, "--notebooks", notebooks)
        measure(site)


if __name__ == "__main__":
    main(*sys.argv[1:])
