"""How soon a lesson can be used, and how fast its sliders are: `python -m tests.benchmarks.lessons`."""

import time
from statistics import median

from tests.browser.pages import Pages, chromium
from tests.browser.servers import App, write_notebook
from tests.course.reading import LESSONS

RUNS = 5
ONE_WIDGET = "import ipywidgets\n\nipywidgets.Checkbox(description='Ready')"

# The milliseconds from each of several moves of a slider until its chart has changed.
REDRAWS = """async (slider) => {
  const times = [];
  for (const share of [0, 1, 0.5, 0, 1, 0.25, 0.75]) {
    const drawn = new Promise((resolve) => {
      const observer = new MutationObserver(() => resolve(observer.disconnect()));
      observer.observe(slider.closest(".course-chart").querySelector(".cr-plot"), { childList: true });
    });
    const start = performance.now();
    slider.value = Math.round(share * slider.max);
    slider.dispatchEvent(new Event("input"));
    await drawn;
    times.push(performance.now() - start);
  }
  return times;
}"""


def first_use(app, new_page, name):
    """Seconds from asking for the page, with an empty cache, until its first control has been ticked."""
    page = new_page()
    start = time.perf_counter()
    page.goto(f"{app.url}voila/render/{name}.ipynb", wait_until="commit")
    page.locator(".app-output input").first.check(timeout=90_000)
    seconds = time.perf_counter() - start
    new_page.close()
    return seconds


def redraws(page):
    """Reveal everything, then yield each slider's label and times."""
    for card in page.locator(".cg.course").all():
        if (show := card.get_by_role("button", name="Show the result")).count():
            if card.get_by_role("radio").count():
                card.get_by_role("radio").first.check()
            if show.count():  # a result that waits for a game has no chart
                show.click()
                card.locator(".course-result").wait_for()
    for place in page.locator(".course-chart").all():
        place.scroll_into_view_if_needed()
        place.locator(".cr-plot svg").wait_for()
        for slider in place.get_by_role("slider").all():
            yield slider.get_attribute("aria-label"), slider.evaluate(REDRAWS)


def main():
    with App(scratch_notebooks=True) as app, chromium() as browser, Pages(browser) as new_page:
        new_page.allow("model not found")  # the page reloads itself, and that time counts
        empty = write_notebook(app.copies, [ONE_WIDGET])
        names = [empty, *LESSONS[:3]]
        rounds = [[first_use(app, new_page, name) for name in names] for _ in range(RUNS)]
        base, *others = map(median, zip(*rounds, strict=True))
        print(f"First use, median of {RUNS}. One widget: {base:.2f} s")
        for name, seconds in zip(names[1:], others, strict=True):
            print(f"  {name}: {seconds:.2f} s ({seconds - base:+.2f}; the target is under +2)")
        print("Slider to new chart, median and worst (the target is under 300 ms)")
        for name in names[1:]:
            for label, times in redraws(app.open(new_page(), name)):
                print(f"  {name}, {label}: {median(times):.0f} ms, {max(times):.0f} ms")
            new_page.close()


if __name__ == "__main__":
    main()
