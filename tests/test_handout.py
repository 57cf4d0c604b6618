"""The sheets: what is on them, and how they print."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader

from narrate.render.handout import on_a_die

BROWSER = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
SHEETS = [
    ("natasha",),
    ("bill-of-lading",),
    ("over-the-tiles",),
    ("sweet-water",),
    ("natasha", "--by-the-book"),
]


def sheet(cli, *arguments):
    return cli("handout", *arguments, "--seed", 1, "--chases", 20).stdout


def faces(rolls):
    spans = [list(map(int, roll.split("–"))) for roll in rolls]
    return [face for span in spans for face in range(span[0], span[-1] + 1)]


@pytest.mark.parametrize("count", range(1, 7))
def test_any_number_of_rows_covers_the_die(count):
    assert faces(roll for roll, _ in on_a_die(range(count))) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("arguments", SHEETS)
def test_the_markdown_renders_and_every_table_covers_its_die(cli, arguments):
    page = MarkdownIt("commonmark").enable("table").render(sheet(cli, *arguments))
    assert not re.search(r"\||\*\*|[{}]", page)
    tables = [table for table in re.findall(r"(?s)<table>.*?</table>", page) if ">d6<" in table]
    assert len(tables) == 4 + (arguments in SHEETS[::3])
    for table in tables:
        assert faces(re.findall(r"<tr>\n<td[^>]*>(.*?)<", table)) == [1, 2, 3, 4, 5, 6]
    for table in tables[:4]:
        assert not re.search(r"<td></td>\n</tr>|Natasha|Ada", table)
    for heading in ("Read aloud", "The cast", "The track", "The rules in brief", "The odds"):
        assert f"<h2>{heading}</h2>" in page


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_the_players_sheet_gives_nothing_away(cli, format):
    players = sheet(cli, "bill-of-lading", "--players", "--format", format)
    assert "Imani Cole" in players and "Ravi Dutt" in players
    assert not re.search(r"Oskar|jeep|simulated|Set-up|Cunning", players)
    assert "Ferrante" in sheet(cli, "the-reliquary", "--players", "--format", format)
    assert "Lucan" not in sheet(cli, "the-reliquary", "--players", "--format", format)


@pytest.mark.skipif(not BROWSER and not os.environ.get("CI"), reason="needs Chromium on the PATH")
@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(("audience", "pages"), [((), {2, 3}), (("--players",), {1})])
@pytest.mark.parametrize("arguments", SHEETS[:4])
def test_it_prints_on_its_pages_and_loads_nothing(cli, tmp_path, arguments, audience, pages, paper):
    # The browser itself reports anything that the page tries to load, and blocks it.
    watch = (
        "<meta http-equiv='Content-Security-Policy' content=\"default-src 'unsafe-inline'\">"
        "<script>document.addEventListener('securitypolicyviolation', () => "
        "document.body.append('LOADS'))"
        f"</script><style>@page {{ size: {paper}; }}</style>"
    )
    page = tmp_path / "sheet.html"
    page.write_bytes(
        sheet(cli, *arguments, *audience, "--format", "html")
        .replace("<head>", f"<head>{watch}")
        .encode()
    )
    flags = [
        *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
        *(
            "--disable-background-networking",
            "--disable-component-update",
            "--no-pdf-header-footer",
        ),
        *(f"--user-data-dir={tmp_path / 'profile'}", "--print-to-pdf=sheet.pdf"),
        *["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0),
    ]
    subprocess.run([BROWSER, *flags, page.as_uri()], check=True, capture_output=True, timeout=120)
    printed = PdfReader(Path("sheet.pdf")).pages
    assert len(printed) in pages
    assert round(float(printed[0].mediabox.width)) == pytest.approx(
        {"A4": 595, "Letter": 612}[paper], abs=1
    )
    assert not any("LOADS" in leaf.extract_text() for leaf in printed)
