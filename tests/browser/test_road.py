"""Features, weather, hazards and wrong turnings, with nothing worked out by hand."""

from playwright.sync_api import expect

import athas_widgets as aw
from tests.browser import servers
from tests.browser.pages import (
    choose,
    end_day,
    fill,
    form,
    make_link,
    on_day,
    open_sheet,
    open_tab,
    panel,
    press,
    row,
    say,
    set_up,
    told,
    too_wide,
    unfold,
)


def give(page, name, feature):
    sheet = open_sheet(page, name, "Features")
    sheet.get_by_role("combobox", name="Feature").select_option(feature)
    press(sheet, "Add feature")
    expect(row(page, name)).to_contain_text(feature)


def pick(scope, label, option):
    scope.get_by_role("combobox", name=label, exact=True).select_option(label=option)


def test_a_ranger_a_druid_who_dies_a_night_march_a_sandstorm_and_a_lost_day(
    dashboard, page, new_page, tmp_path, closing, snap
):
    c = closing(aw.Campaign.create(tmp_path / "urik.athas", seed=5, name="Tyr to Urik"))
    sheet = {"strength": 16, "wisdom": 14, "max_hp": 30, "hit_dice": "4d10", "food": 6}
    for name in ("Rikard", "Sela", "Korgan", "Pell", "Oum"):
        c.add_member(name, water=3, survival=5, **sheet)
    c.add_member("Dust", race="inix", water=80, food=100)
    c.start_route("Over the wastes", legs=[{"miles": 131}])
    page.goto(dashboard(c))
    on_day(page, 1)
    camp, banner = panel(page, "Camp"), panel(page, "Campaign")
    give(page, "Rikard", "Natural Explorer")
    give(page, "Sela", "Goodberry")
    snap(page, "road-features")
    player = new_page(servers.PHONE)
    player.goto(make_link(page, "Pell"))

    # The ranger crosses the wastes at full speed, and the druid feeds everyone.
    unfold(camp, "Road")
    say(camp, "Ground", "ground Sandy wastes")
    expect(camp).to_contain_text("not slowed, Natural Explorer")
    pick(camp, "Guide", "Rikard")
    unfold(panel(page, "Forage"), "Real dice")
    page.get_by_label("Rikard’s dice for food").fill("19 3")
    press(page, "Forage for all")
    told(page, "Finds 10 lb (3 + 2; ×2, Natural Explorer)")
    food = c.food
    end_day(page, 2)
    assert (c.miles, c.food) == (24, food)

    # A night march needs half of the water.
    water = c.water
    say(camp, "Travel", "night")
    expect(camp).to_contain_text("not doubled, by night")
    end_day(page, 3)
    assert water - c.water == 9
    say(camp, "Travel", "day")

    # A rockfall fells the druid, and the berries stop.
    choose(camp, "Show", "Hazard")
    hazard = form(camp, "Hazard")
    fill(hazard, name="Rockfall", dc=13, damage=40)
    for name in ("Rikard", "Korgan", "Pell", "Oum", "Dust"):
        hazard.get_by_label(f"Real dice for {name}").fill("18")
    hazard.get_by_label("Real dice for Sela").fill("2")
    snap(page, "road-hazard")
    hazard.get_by_role("button", name="Make the saves").dblclick()
    expect(row(page, "Sela")).to_contain_text("Unconscious")
    assert [entry.command for entry in c.journal].count("hazard") == 1
    expect(camp).not_to_contain_text("Goodberry")
    press(open_sheet(page, "Sela", "Health"), "Kill")
    expect(row(page, "Sela")).to_contain_text("Dead")
    press(panel(page, "Party"), "Sela")
    food = c.food
    end_day(page, 4)
    assert food - c.food == 4 * 2 + 16

    # A sandstorm is one click, and nothing has to be put back.
    c.set_conditions(shelter="none")
    before, miles = c.world.groups[0].conditions, c.miles
    choose(camp, "Show", "Weather and way")
    pick(camp, "Weather", "Sandstorm")
    expect(banner).to_contain_text("Sandstorm")
    expect(player.get_by_text("Today’s weatherSandstorm")).to_be_visible()
    expect(camp.get_by_role("listitem").filter(has_text="Pell")).to_contain_text("70% exhaustion")
    page.evaluate("scrollTo(0, 0)")
    snap(page, "road-drawer")
    press(camp, "Road")
    for name in ("Rikard", "Korgan", "Pell", "Oum", "Dust"):
        camp.get_by_label(f"Hazard saves for {name}").fill("3" if name == "Pell" else "17")
    snap(page, "road-sandstorm")
    for part in (row(page, "Dust"), page.get_by_role("button", name="End day")):
        expect(part).to_be_in_viewport(ratio=1)
    end_day(page, 5)
    expect(banner).not_to_contain_text("Sandstorm")
    assert (c.world.groups[0].conditions, c.miles) == (before, miles)
    assert [member.exhaustion for member in c.party.values()] == [0, 0, 0, 1, 0, 0]

    # In the mountains the ranger can miss the way, and the players are none the wiser.
    unfold(camp, "Road")
    say(camp, "Ground", "ground Mountains")
    expect(camp).to_contain_text("45% lost")
    camp.get_by_label("Real dice for the way").fill("4")
    end_day(page, 6)
    expect(banner).to_contain_text("and 12 astray")
    assert c.miles == miles == 72
    expect(player.get_by_text("47 miles to go")).to_be_visible()
    assert "lost" not in panel(player, "Player").inner_html().lower()
    snap(page, "road-lost")
    camp.get_by_label("Real dice for the way").fill("15")
    end_day(page, 7)
    expect(player.get_by_text("47 miles to go")).to_be_visible()
    told(page, "finds its way again, 12 miles behind")

    # With rolled weather, the odds say what costs most.
    pick(camp, "Each morning, roll on", "Tablelands")
    fill(form(camp, "Roll the weather"), roll=17)
    press(camp, "Roll today’s")
    expect(banner).to_contain_text("Dust wind")
    page.set_viewport_size(servers.PHONE)
    snap(page, "road-phone", full_page=True)
    assert not too_wide(page)
    page.set_viewport_size(servers.LAPTOP)
    open_tab(page, "Plan")
    expect(page.get_by_role("table", name="What each setback costs")).to_contain_text(
        "Getting lost"
    )
    snap(page, "road-odds")


def test_a_saga_sandstorm_and_a_search_for_water(dashboard, demo, page, snap):
    s = demo("saga")
    page.goto(dashboard(s))
    on_day(page, day := s.day)
    camp = panel(page, "Camp")
    if s.world.actions:
        s.play_all()
    unfold(camp, "Road")
    say(camp, "Ground", "ground Forest")
    water = s.water
    press(camp, "Search for water")
    told(page, "looks for water")
    assert s.water > water
    pick(camp, "Guide", "Sefa")
    expect(camp).to_contain_text("Sefa leads")
    snap(page, "road-saga", full_page=True)
    say(camp, "Weather", "Sandstorm")
    press(camp, "Road")
    end_day(page, day + 1)
    expect(panel(page, "Fate Deck")).to_contain_text("Sandstorm. Endurance")
    snap(page, "road-saga-storm", full_page=True)
    press(page, "Play for everyone")
    expect(page.get_by_role("button", name="Play for everyone")).to_have_count(0)
    assert not s.world.actions
    unfold(camp, "Road")
    choose(camp, "Show", "Hazard")
    pick(camp, "Hazard", "Split skins")
    expect(form(camp, "Hazard").get_by_label("Water lost")).to_have_value("1/2")
    form(camp, "Hazard").get_by_role("group", name="Sefa").get_by_label("Failed").check()
    press(camp, "Call the actions")
    expect(camp).to_contain_text("Sefa fails against Split skins")


def test_the_gm_makes_weather_and_a_table_and_takes_them_to_another_campaign(
    dashboard, demo, page, tmp_path, snap, closing
):
    c = demo()
    c.leave_route()
    page.goto(dashboard(c))
    on_day(page, 4)
    almanac, camp = set_up(page, "Almanac"), panel(page, "Camp")
    choose(almanac, "Section", "Weather")
    fill(form(almanac, "A new weather"), name="Ash <b>fall</b>")
    press(form(almanac, "A new weather"), "Add")
    pick(almanac, "A new effect", "Multiply the miles")
    expect(almanac.get_by_role("combobox", name="Supply")).to_have_count(0)
    fill(form(almanac, "An effect"), times="a third")
    press(almanac, "Add effect")
    expect(page.get_by_role("alert")).to_contain_text("“times” must be a number")
    fill(form(almanac, "An effect"), times="1/3")
    press(almanac, "Add effect")
    press(almanac.get_by_role("group", name="miles ×⅓", exact=True), "Change")
    expect(almanac.get_by_role("button", name="Save effect")).to_be_visible()
    fill(form(almanac, "An effect"), times="1/4")
    press(almanac, "Save effect")
    expect(almanac.get_by_role("group", name="miles ×¼", exact=True)).to_be_visible()
    pick(almanac, "A new effect", "A save or action")
    fill(form(almanac, "An effect"), dc=12, exhaustion=1)
    almanac.get_by_text("Only sometimes").click()
    snap(page, "road-almanac", full_page=True)
    press(almanac, "Add effect")
    expect(almanac).to_contain_text("DC 12 Constitution, or 1 exhaustion")

    choose(almanac, "Section", "Tables")
    fill(form(almanac, "A new table"), name="Encounters")
    press(form(almanac, "A new table"), "Add")
    fill(form(almanac, "A row"), roll="1-10", text="A tembo pack")
    press(almanac, "Add row")
    press(almanac.get_by_role("group", name="Row 1-10"), "Change")
    fill(form(almanac, "An effect"), damage=3)
    press(almanac, "Add effect")
    expect(almanac.get_by_role("group", name="Row 1-10")).to_contain_text("3 damage")
    page.set_viewport_size(servers.PHONE)
    assert not too_wide(page)
    page.set_viewport_size(servers.LAPTOP)

    open_tab(page, "Play")
    unfold(camp, "Road")
    pick(camp, "Weather", "Ash <b>fall</b>")
    expect(camp).to_contain_text("6 miles×¼, Ash <b>fall</b>")
    fill(form(camp, "Roll on a table"), roll=7)
    press(form(camp, "Roll on a table"), "Roll")
    expect(camp).to_contain_text("Encounters: A tembo pack")
    expect(row(page, "Sefa")).to_contain_text("29 / 32")

    open_tab(page, "Set up")
    with page.expect_download() as download:
        press(almanac, "Download your own articles")
    download.value.save_as(file := tmp_path / "mine.toml")
    other = closing(aw.Campaign.create(None))
    other.import_almanac(file)
    assert other.world.articles == c.world.articles
    file.write_text(file.read_text().replace('"1/4"', '"1/2"').replace("dc = 12", "dc = 120"))
    almanac.locator("[type=file]").set_input_files(file)
    expect(page.get_by_role("alert")).to_contain_text("effect 2: “dc” must be a whole number")
    assert other.world.articles == c.world.articles
    file.write_text(file.read_text().replace("dc = 120", "dc = 12"))
    almanac.locator("[type=file]").set_input_files(file)
    expect(open_tab(page, "Play")).to_contain_text("12 miles×½")


def test_the_gm_renames_weather_that_is_blowing(dashboard, demo, page, snap):
    c = demo()
    c.define("weather", "Ash", effects=[{"effect": "miles", "times": 0.25}])
    c.set_conditions(weather="Ash")
    page.goto(dashboard(c))
    on_day(page, 4)
    almanac = set_up(page, "Almanac")
    press(almanac, "Edit Tiny Hut")
    press(almanac.get_by_role("group", name="of Medium size or less"), "Change")
    expect(almanac.get_by_role("combobox", name="Largest size")).to_have_value("medium")
    name = almanac.get_by_role("textbox", name="Name", exact=True)
    expect(name).to_have_count(0)
    choose(almanac, "Section", "Weather")
    press(almanac, "Edit Ash")
    name.fill("rain")
    name.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("The name “rain” is taken")
    name.fill("Soot <i>fall</i>")
    name.press("Enter")
    expect(open_tab(page, "Play")).to_contain_text("×¼, Soot <i>fall</i>")
    open_tab(page, "Set up")
    # The editor stays open, and goes on with the same article.
    almanac.get_by_role("textbox", name="Remark").fill("Grey.")
    almanac.get_by_role("textbox", name="Remark").press("Enter")
    press(almanac.get_by_role("group", name="miles ×¼", exact=True), "Change")
    expect(almanac.get_by_role("button", name="Save effect")).to_be_visible()
    fill(form(almanac, "An effect"), times="1/2")
    # With no Enter, the press follows hard on the new name.
    name.fill("Cinders")
    press(almanac, "Save effect")
    expect(open_tab(page, "Play")).to_contain_text("×½, Cinders")
    open_tab(page, "Set up")
    form(almanac, "A new weather").get_by_role("combobox").select_option(label="Cinders")
    fill(form(almanac, "A new weather"), name="Ash")
    press(form(almanac, "A new weather"), "Add")
    expect(name).to_have_value("Ash")
    snap(page, "road-renamed", full_page=True)
    made = [(each.name, each.text, each.effects[0].by) for each in c.world.articles]
    assert made == [("Cinders", "Grey.", 0.5), ("Ash", "", 0.5)]
