import json
import re

import pytest
from playwright.sync_api import expect

import athas_widgets as aw
from athas_widgets.engine import limits
from tests.browser import servers
from tests.browser.pages import set_up
from tests.files.samples import (
    BEYOND_PDF,
    FILLABLE_PDF,
    ROSTER,
    SAGA_ROSTER,
    beyond,
    foundry,
    item,
    pdf,
    workbook,
)

DROP = """(panel, [name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    panel.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def pick(panel, **files):
    chosen = [
        {"name": name.replace("_", "."), "mimeType": "application/octet-stream", "buffer": data}
        for name, data in files.items()
    ]
    panel.locator("input[type=file]").set_input_files(chosen)


def test_importing_and_downloading(page, dashboard, demo, snap, tmp_path):
    campaign = demo()
    page.goto(dashboard(campaign))
    files = set_up(page, "Import and export")
    preview = files.get_by_role("group", name="Preview")

    pick(files, huge_json=bytes(limits.IMPORT_BYTES + 1))
    expect(files.page.get_by_role("alert")).to_contain_text("“huge.json” is too large")
    pick(files, party_csv=b"Name,STR\nVaro,+3")
    expect(files.get_by_role("alert")).to_contain_text("row 2, column “STR”")

    # Padded to arrive in many pieces.
    large = json.dumps(beyond() | {"notes": "x" * 9_500_000}).encode()
    roster = workbook([line.split(",") for line in ROSTER.splitlines()])
    pick(files, dhojak_json=large, rikka_json=json.dumps(foundry()).encode(), party_xlsx=roster)
    dhojak = preview.get_by_role("group", name="Dhojak")
    expect(dhojak.get_by_label("Hit points", exact=True)).to_have_value("41")
    expect(preview.get_by_role("group", name="Korgan")).to_contain_text("Update")
    expect(preview).to_contain_text("does not say what a waterskin holds")
    assert len(campaign.party) == 6
    snap(files, "import-preview")
    files.get_by_role("button", name="Import 4 members").dblclick()
    expect(files).to_contain_text("3 new members and 1 sheet updated")
    assert list(campaign.party)[6:] == ["Dhojak", "Rikka", "Zoë"]
    files.get_by_role("button", name="Take it back").click()
    servers.until(lambda: len(campaign.party) == 6)

    pick(files, nessa_pdf=pdf(FILLABLE_PDF | {"Speed": "9"}), sadiq_pdf=pdf(BEYOND_PDF))
    nessa = preview.get_by_role("group", name="Nessa")
    expect(nessa).to_contain_text("a speed of 9 ft")
    snap(files, "import-pdf")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("were not imported")
    files = set_up(page, "Import and export")
    pick(files, nessa_pdf=pdf(FILLABLE_PDF | {"Speed": "9"}), sadiq_pdf=pdf(BEYOND_PDF))
    nessa.get_by_label("Speed").fill("thirty")
    files.get_by_role("button", name="Import 2 members").click()
    expect(page.get_by_role("alert")).to_contain_text("not saved")
    nessa.get_by_label("Speed").fill("30")
    files.get_by_role("button", name="Import 2 members").click()
    servers.until(lambda: "Nessa" in campaign.party)
    assert campaign.party["Nessa"].base_speed == 30
    campaign.undo()

    saved = {}
    for button in files.get_by_role("group", name="Download").get_by_role("button").all():
        with page.expect_download() as arriving:
            button.click()
        name = arriving.value.suggested_filename
        arriving.value.save_as(saved.setdefault(name.removeprefix("out-of-tyr"), tmp_path / name))
    with aw.Campaign.open(saved[".athas"]) as copy:
        assert copy.world == campaign.world
    assert "6 sheets updated" in str(campaign.preview_import(saved["-roster.csv"]))
    assert "2 new members" in str(campaign.preview_import(saved["-template.csv"]))
    assert "## Day 3" in saved["-chronicle.md"].read_text("utf-8")
    assert "Korgan" in saved["-party.html"].read_text("utf-8")


def test_correcting_one_file_and_then_choosing_another(page, dashboard, demo, snap):
    campaign = demo()
    page.goto(dashboard(campaign))
    files = set_up(page, "Import and export")
    laden = foundry(
        item("Idol", weight=400), item("Natural Explorer", "feat"), item("Durable", "feat")
    )
    pick(files, rikka_json=json.dumps(laden).encode())
    rikka = files.get_by_role("group", name="Rikka")
    expect(rikka).to_contain_text("more than can be carried")
    snap(files, "import-flagged")
    rikka.get_by_label("Gear, lb").fill("20")
    rikka.get_by_label("Add Natural Explorer").check()
    expect(rikka).to_contain_text("Idol weighs 13 lb (not 400)")
    expect(rikka).not_to_contain_text("more than can be carried")

    pick(files, scan_pdf=pdf(FILLABLE_PDF | {"CharacterName": "", "Speed": "fast"}))
    files.get_by_role("group", name="scan").get_by_label("Name", exact=True).fill("Nessa")
    files.get_by_role("group", name="scan").get_by_label("Speed").fill("40")
    pick(files, party_csv=ROSTER.encode())
    files.get_by_role("button", name="Leave out Korgan").click()
    pick(files, blank_csv=b" ")
    expect(files.get_by_role("alert")).to_contain_text("Nothing was added")
    expect(rikka.get_by_label("Add Natural Explorer")).to_be_checked()
    snap(files, "import-several")
    files.get_by_role("button", name="Import 3 members").click()
    servers.until(lambda: "Zoë" in campaign.party)
    party = campaign.party
    assert (party["Rikka"].gear_lb, party["Rikka"].features) == (20, ("Natural Explorer",))
    assert party["Nessa"].base_speed == 40


def test_dropping_a_roster_and_changing_house_rules_on_a_phone(new_page, dashboard, demo, snap):
    campaign, page = demo("saga"), new_page(servers.PHONE, "dark")
    page.goto(dashboard(campaign))
    files = set_up(page, "Import and export")
    expect(files).to_contain_text("Choose files")
    files.evaluate(DROP, ["heroes.csv", SAGA_ROSTER + "<img src=x>,elf"])
    expect(files.get_by_role("group", name="Preview")).to_contain_text("<img src=x>")
    snap(files, "import-preview-phone")
    files.get_by_role("button", name="Import 3 members").click()
    servers.until(lambda: "<img src=x>" in campaign.party)

    house = set_up(page, "House rules")
    house.get_by_label("Desperation on less than half").check()
    need = house.get_by_label("Gallons of water a day, ordinary")
    need.fill("plenty")
    need.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("must be a number")
    need.fill("1 1/2")
    need.press("Enter")
    expect(house).to_contain_text("Book: 1")
    assert campaign.world.house.water_needs["ordinary"] == 1.5
    assert campaign.world.house.desperate_under_half
    house.get_by_role("button", name="S1", exact=True).click()
    expect(house.locator(".ruling")).to_contain_text("Auras")
    snap(house, "house-rules-phone")
    house.get_by_role("button", name="Back to the book").click()
    expect(need).to_have_value("1")
    expect(house.get_by_label("Desperation on less than half")).not_to_be_checked()
    house.get_by_role("button", name="Every ruling").click()
    expect(house.get_by_role("heading", name="S11. Overheating")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= servers.PHONE["width"]


@pytest.mark.parametrize("rules", ["5e", "saga"])
@pytest.mark.parametrize("more", [0, 4, 16, 43, 194])
def test_the_party_sheet_prints_on_one_page(page, closing, tmp_path, rules, more):
    campaign = closing(aw.Campaign.demo(rules, seed=7))
    extra = {"hand_size": 0, "endurance": 10} if rules == "saga" else {"max_hp": 137}
    for number in range(more):
        campaign.add_member(f"Templar {number} of the Fourth Bureau of Urik", **extra)
    for member in campaign.world.members[:10]:
        for number in range(8):
            campaign.add_gear(member.id, f"Keepsake {number} " + "of a lost age " * 4, 0)
    page.goto(campaign.export_party_sheet(tmp_path / "party.html").as_uri())
    name = page.get_by_role("heading", name=campaign.world.name)
    assert name.evaluate("(h) => h.scrollWidth <= h.clientWidth && h.clientWidth > 200")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper, landscape=True))) == 1
    assert (
        page.evaluate(
            "(main => main.scrollWidth - main.clientWidth)(document.querySelector('main'))"
        )
        == 0
    )
