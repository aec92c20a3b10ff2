"""The web page, as a reader uses it in a browser."""

import csv
import io
import re
import subprocess
from itertools import combinations

import pytest
from playwright.sync_api import expect

from mqcop.catalog.model import Scheme, Security
from mqcop.report.bundle import make_report
from mqcop.tables.security import our_sets
from tests.support.browser import chromium, drawn, opened
from tests.support.made_up import made_up_run
from tests.support.tools import needs

pytestmark = needs("chromium", "gnuplot")
expect.set_options(timeout=60_000)

FEW = ["mayo1", "mayo3", "uov1p", "uov1pr2", "cuov31o34", "cuov31o53", "mqsignrr46", "ecdsap256"]
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
MARKUP = "</script><img src=x onerror=alert(1)><!--$$x$$\"'&amp;"


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def few(tmp_path_factory):
    folder = tmp_path_factory.mktemp("few")
    return make_report([made_up_run(folder / "run", FEW, rounds=4, drift=0.001)], folder / "out")


@pytest.fixture(scope="module")
def every(tmp_path_factory):
    folder = tmp_path_factory.mktemp("every")
    return make_report([made_up_run(folder / "run", rounds=3)], folder / "out")


def shown(page):
    return page.locator("tr[data-row]:visible").evaluate_all("rows => rows.map(row => row.dataset.set)")


def column(page, name):
    index = page.locator(f'th[data-name="{name}"]:visible').evaluate("title => title.cellIndex")
    return page.locator(f"tr[data-row]:visible > :nth-child({index + 1}) > span").all_inner_texts()


def labels(page):
    return {each["text"] for each in drawn(page)}


def field(page, name):
    return page.locator(f'.filters [name="{name}"]')


def copied(page, kind):
    page.get_by_role("button", name=f"Copy as {kind}").click()
    expect(page.locator("output:visible")).to_contain_text(f"as {kind}")
    return page.evaluate("navigator.clipboard.readText()")


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_it_opens_on_the_summary_and_a_plot_that_follows_the_address(browser, few):
    with opened(browser, few) as page:
        expect(page.locator("#summary")).to_be_in_viewport()
        expect(page.locator(".frame")).to_be_in_viewport()
        assert {"MAYO-1", "UOV-Ip r2 (below claim)", "ECDSA P-256, prepared (classical only)"} <= labels(page)
        assert "MAYO-3" not in labels(page)
        field(page, "level").select_option("3")
        assert (shown(page), "MAYO-3" in labels(page)) == (["mayo3"], True)
        page.go_back()
        expect(field(page, "level")).to_have_value("")
        assert "mayo1" in shown(page)
        assert "MAYO-1" in labels(page)


@pytest.mark.full
def test_back_forward_and_shared_links(browser, few):
    def view(page):
        return shown(page), [field(page, name).input_value() for name in ("name", "status")], page.title()

    with opened(browser, few) as page:
        steps = [
            page.get_by_role("link", name="Every set").click,
            lambda: field(page, "name").press_sequentially("uov"),
            lambda: field(page, "status").select_option("broken"),
            page.locator('#main th[data-name="sign"]').click,
        ]
        history = [(page.url, view(page))]
        for step in steps:
            step()
            history.append((page.url, view(page)))
        assert page.url.endswith("#view=main&name=uov&status=broken&sort=sign")
        for move, expected in ((page.go_back, history[-2::-1]), (page.go_forward, history[1:])):
            for address, seen in expected:
                move()
                page.evaluate("new Promise(requestAnimationFrame)")
                assert (page.url, view(page)) == (address, seen)
        page.goto("about:blank")
        page.go_back()
        assert view(page) == history[-1][1]
    with opened(browser, few, "#" + history[-1][0].partition("#")[2]) as page:
        assert view(page) == history[-1][1]
    with opened(browser, few, "#main") as page:
        assert view(page) == history[1][1]
    with opened(browser, few, "#view=constructor&level=9&status=%22]&sort=-&x=__proto__&name=") as page:
        assert view(page) == history[0][1]
        assert "MAYO-1" in labels(page)


@pytest.mark.full
def test_the_filters(browser, few):
    level_1 = {"mayo1", "uov1p", "uov1pr2", "cuov31o53", "mqsignrr46", "ecdsap256"}
    with opened(browser, few, "#main") as page:
        for name, value, expected in [
            ("name", "Circulant", {"cuov31o34", "cuov31o53"}),
            ("name", "mq-sign", {"mqsignrr46"}),
            ("name", "UOV round 2", {"uov1pr2"}),
            ("name", "level I", level_1),
            ("name", "no such", set()),
            ("level", "1", level_1),
            ("level", "under", {"cuov31o34"}),
            ("status", "below claim", {"uov1pr2", "mqsignrr46"}),
            ("family", "mayo", {"mayo1", "mayo3"}),
            ("implementation", "openssl", {"ecdsap256"}),
        ]:
            (field(page, name).fill if name == "name" else field(page, name).select_option)(value)
            assert set(shown(page)) == expected
            page.get_by_role("button", name="Clear").click()
        assert set(shown(page)) == set(FEW)


def tabular_heads(latex):
    return set(re.findall(r"\\toprule.*?\\midrule", latex, re.S))


@pytest.mark.full
def test_copies_and_downloads_hold_what_is_shown(browser, few):
    with opened(browser, few, "#main") as page:
        for kind, ending in (("LaTeX", "tex"), ("CSV", "csv")):
            whole = (few.parent / f"tables/main.{ending}").read_bytes()
            assert copied(page, kind).encode() == whole
            assert downloaded(page, f"Download as {kind}") == (f"main.{ending}", whole)
        page.goto(few.as_uri() + "#view=main&family=mayo&sort=-sign")
        expect(field(page, "family")).to_have_value("mayo")
        rows = list(csv.DictReader(io.StringIO(copied(page, "CSV"))))
        assert [row["set"] for row in rows] == shown(page)
        times = [float(row["sign"]) for row in rows]
        assert times == sorted(times, reverse=True)
        in_part, whole = copied(page, "LaTeX"), (few.parent / "tables/main.tex").read_text()
        assert tabular_heads(in_part) == tabular_heads(whole)
        for tabular in in_part.split(r"\midrule")[1:]:
            assert re.findall(r"^(\w+) & ", tabular.partition(r"\bottomrule")[0], re.M) == shown(page)
        page.get_by_role("link", name="Figures").click()
        assert downloaded(page, "Download speed as PDF")[1] == (few.parent / "plots/speed.pdf").read_bytes()
        assert all(page.locator("img").evaluate_all("all => all.map(image => image.naturalWidth)"))


@pytest.mark.full
@needs("pdflatex")
def test_a_part_of_any_table_compiles(browser, every, tmp_path):
    parts = []
    with opened(browser, every) as page:
        for name in ("summary", "main", "claims", "sse"):
            page.goto(every.as_uri() + f"#view={name}&name=o&sort=-sign")
            expect(page.locator(f"#{name}")).to_be_visible()
            parts.append(copied(page, "LaTeX") + r"\clearpage")
            assert tabular_heads(parts[-1]) == tabular_heads(
                (every.parent / f"tables/{name}.tex").read_text()
            )
    start = r"\documentclass{article}\usepackage[margin=2cm]{geometry}\usepackage{booktabs,graphicx}"
    (tmp_path / "paper.tex").write_text("\n".join([start, r"\begin{document}", *parts, r"\end{document}"]))
    latex = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-draftmode", "paper"]
    assert not re.search(b"too large|Overfull", subprocess.check_output(latex, cwd=tmp_path))


@pytest.mark.full
def test_printed_sizes_sort_as_numbers(browser, every):
    with opened(browser, every, "#circulant-7") as page:
        title = page.locator('#circulant-7 th[data-name^="published_p"]').first
        title.click()
        sizes = [
            re.match(r"([\d.,]+) ?(K?)", each) for each in column(page, title.get_attribute("data-name"))
        ]
        numbers = [float(each[1].replace(",", "")) * (1024 if each[2] else 1) for each in sizes if each]
        assert len(numbers) > 5
        assert numbers == sorted(numbers)


@pytest.mark.full
def test_a_point_is_read_by_keyboard_mouse_and_touch(browser, few):
    with opened(browser, few, "#family=mayo&x=pk&y=sig") as page:
        drawn(page)
        page.locator(".frame").focus()
        page.keyboard.press("ArrowRight")
        tip = page.locator(".tip")
        expect(tip).to_contain_text(
            re.compile(f"MAYO-1, NIST round 3.*{our_sets()['mayo1'].sizes.pk:,} bytes")
        )
        ring = page.locator(".ring").bounding_box()
        marker = page.locator('.canvas svg path[stroke="rgb(0,102,166)"]').bounding_box()
        centres = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in (ring, marker)]
        assert centres[0] == pytest.approx(centres[1], abs=1.5)
        page.keyboard.press("Escape")
        expect(tip).to_be_hidden()
        page.mouse.move(*centres[1])
        expect(tip).to_contain_text("MAYO-1")
    with opened(browser, few, "#family=mayo", **PHONE) as page:
        drawn(page)
        page.locator(".frame").scroll_into_view_if_needed()
        box = page.locator('.canvas svg path[stroke="rgb(0,102,166)"]').bounding_box()
        page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
        expect(page.locator(".tip")).to_contain_text("MAYO-1")


@pytest.mark.full
def test_the_keyboard_alone_reaches_a_table_its_notes_and_their_sources(browser, few):
    with opened(browser, few) as page:

        def enter(selector):
            for _ in range(60):
                page.keyboard.press("Tab")
                if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                    return page.keyboard.press("Enter")
            raise AssertionError(f"Tab never reaches {selector}")

        enter("nav summary")
        enter('nav li a[href="#view=mqsign-speed"]')
        enter('th[data-name="sign"] button')
        enter('tr[data-set="mqsignrr46"] sup a')
        assert "view=mqsign-speed&sort=sign&note=" in page.url
        expect(page.locator("li:focus")).to_be_in_viewport()
        assert page.locator("li:focus a").first.get_attribute("href") == "https://eprint.iacr.org/2026/298"


@pytest.mark.full
@pytest.mark.parametrize("screen", [{}, PHONE])
def test_no_label_overlaps_and_names_stay_in_view(browser, every, screen):
    with opened(browser, every, **screen) as page:
        for view in ("#y=sign&every=1", "#y=verify&plot=3", "#x=pk&y=sig&every=1"):
            page.goto(every.as_uri() + view)
            expect(page.locator('[name="y"]')).to_have_value(re.search(r"y=(\w+)", view)[1])
            texts = drawn(page)
            assert len(texts) > 12
            for a, b in combinations(texts, 2):
                across = min(a["right"], b["right"]) - max(a["left"], b["left"])
                assert across <= 0 or min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) <= 2, (a, b)
        for name in ("summary", "the_plots", "the_machine", "sse", "main"):
            page.goto(every.as_uri() + f"#{name}")
            expect(page.locator(f"#{name}")).to_be_visible()
            assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
        page.locator("#main .scroll").evaluate("box => (box.scrollIntoView(), box.scrollTo(1e4, 1e5))")
        expect(page.locator("#main .titles th").last).to_be_in_viewport()
        expect(page.locator("#main tbody .name").last).to_be_in_viewport()


@pytest.mark.full
def test_a_crowded_plot_starts_with_few_sets_and_the_true_front(browser, every):
    def markers_and_front():
        drawn(page)
        strokes = page.locator(".canvas svg path").evaluate_all(
            "all => all.map(x => x.getAttribute('stroke'))"
        )
        return strokes.count("rgb(0,102,166)"), strokes.count("rgb(156,203,235)")

    with opened(browser, every, "#x=pk&y=sig") as page:
        few, steps = markers_and_front()
        page.get_by_role("checkbox").check()
        assert page.url.endswith("&every=1")
        many, all_steps = markers_and_front()
        assert many > few
        assert all_steps == steps > 0
        page.go_back()
        expect(page.get_by_role("checkbox")).not_to_be_checked()


@pytest.mark.full
@needs("pdftotext")
def test_a_dark_screen_prints_every_digit_of_the_widest_table_on_white(browser, every, tmp_path):
    def paper():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    with opened(browser, every, "#sse", color_scheme="dark") as page:
        assert max(map(int, re.findall(r"\d+", paper()))) < 40
        numbers = page.locator("#sse td.number[data-value] > span").all_inner_texts()
        page.pdf(path=tmp_path / "page.pdf", prefer_css_page_size=True)
        page.emulate_media(media="print")
        assert paper() == "rgb(255, 255, 255)"
    printed = subprocess.check_output(["pdftotext", "-raw", tmp_path / "page.pdf", "-"], text=True)
    assert len(numbers) > 100
    assert [each for each in numbers if each not in printed] == []


@pytest.mark.full
def test_a_users_text_stays_text_and_runs_can_be_chosen(browser, tmp_path):
    def rename(record):
        record.machine.cpu = record.label = record.command = MARKUP
        for row in record.rows:
            row.primitive, row.family, row.title, row.checksums = "__proto__", MARKUP, MARKUP, {}
            row.scheme = Scheme(MARKUP, MARKUP, MARKUP, 1)
            row.security = Security("broken", MARKUP, MARKUP, ("javascript:alert(1)",))

    runs = [made_up_run(tmp_path / "a", ["tts31"], change=rename), made_up_run(tmp_path / "b", ["mayo1"])]
    with opened(browser, make_report(runs, tmp_path / "out")) as page:
        assert f"{MARKUP} (broken)" in labels(page)
        page.locator(".frame").press("Home")
        expect(page.locator(".tip")).to_contain_text(MARKUP)
        field(page, "run").select_option(index=2)
        assert "MAYO-1" in labels(page)
        page.get_by_role("link", name="Every set").click()
        assert set(shown(page)) == {"mayo1"}
        field(page, "run").select_option(MARKUP)
        field(page, "family").select_option(MARKUP)
        assert shown(page) == ["__proto__"]
        assert not page.locator('img[src="x"], a[href^="javascript"]').count()


@pytest.mark.full
def test_without_scripts_every_table_is_shown(browser, few):
    with opened(browser, few, java_script_enabled=False) as page:
        assert page.locator("table:visible").count() == len(list(few.parent.glob("tables/*.csv")))
