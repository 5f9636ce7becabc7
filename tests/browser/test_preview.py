import pytest
from playwright.sync_api import expect

from support import TIDY, Folder

LONG = "".join(f"Paragraph {number}.\n\n" for number in range(150))
PATIENCE = 60_000


@pytest.fixture(scope="module")
def served(tmp_path_factory, browser):
    folder = Folder(tmp_path_factory.mktemp("previewed"))
    folder.write("data/zen.csv", TIDY)
    with folder.spawn("serve", "--port", 0) as process:
        yield folder, process.stdout.readline().strip()
        process.kill()


def shows(page, text, part="main"):
    expect(page.locator(part)).to_contain_text(text, timeout=PATIENCE)


def opened(page, served, words):
    folder, address = served
    folder.write("site_src/index.md", words)
    page.goto(address)
    shows(page, words.split("\n")[0])
    return folder


def test_the_page_reloads_by_itself_and_keeps_its_scroll_position(page, served):
    folder = opened(page, served, f"First\n\n{LONG}")
    page.evaluate("scrollTo({top: 1500, behavior: 'instant'})")
    folder.write("site_src/index.md", f"Other\n\n{LONG}")
    shows(page, "Other")
    page.wait_for_function("scrollY === 1500")


def test_a_mistake_shows_over_the_page_and_goes_with_the_place_kept(page, served):
    folder = opened(page, served, f"Sound\n\n{LONG}")
    page.evaluate("scrollTo({top: 1500, behavior: 'instant'})")
    folder.write("site_src/index.md", f"Broken\n\n{{{{ <b> }}}}\n\n{LONG}")
    shows(page, "site_src/index.md:3", "#accudoc-problems")
    expect(page.locator("#accudoc-problems")).to_be_in_viewport()
    shows(page, "Sound")
    folder.write("site_src/index.md", f"Mended\n\n{LONG}")
    shows(page, "Mended")
    expect(page.locator("#accudoc-problems")).to_have_count(0)
    page.wait_for_function("scrollY === 1500")


def test_a_page_that_does_not_exist_yet_appears_when_it_is_written(page, served):
    folder, address = served
    page.goto(f"{address}later/")
    shows(page, "not found")
    folder.write("site_src/later.md", "Here now")
    shows(page, "Here now")


def test_ten_tabs_all_load_and_all_reload(page, served):
    folder = opened(page, served, "Before")
    tabs = [page, *(page.context.new_page() for _ in range(9))]
    for tab in tabs[1:]:
        tab.goto(served[1])
    folder.write("site_src/index.md", "After")
    for tab in tabs:
        shows(tab, "After")
