"""What must be in view: on a television and on a phone."""

from playwright.sync_api import expect

from tests.browser.pages import press, sit
from tests.browser.servers import PHONE
from tests.parties import cards, stacked

TELEVISIONS = ({"width": 1920, "height": 1080}, {"width": 1280, "height": 720})
FITS = """() => {
    const {scrollWidth, scrollHeight} = document.documentElement;
    return scrollWidth <= innerWidth && scrollHeight <= innerHeight;
}"""


def covered_by_refusal(parts):
    return parts.evaluate_all(
        """(parts) => {
            const a = document.querySelector(".aw-refusal").getBoundingClientRect();
            const meets = (b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
            return parts.filter((part) => meets(part.getBoundingClientRect())).map((part) => part.innerText);
        }"""  # noqa: E501
    )


def befall(c):
    """Forty with several troubles each, two crews, five groups, weather, a roll and a long note."""
    for n in range(34):
        lines = {"current_endurance": 2 + n % 4, "hand_size": 0, "hurt": n % 3}
        if c.rules == "5e":
            lines = {"max_hp": 40, "hp": n % 17, "exhaustion": n % 5, "days_without_food": n % 3}
        c.add_member(f"Wanderer {n} of Tyr", water=1, **lines)
    for crew in ("12 guards", "8 drovers"):
        c.add_member(crew)
    c.kill("Guard", count=2)
    for n in range(4):
        c.split([f"Wanderer {n} of Tyr"], name=f"Scouts {n}")
    c.set_conditions(weather="Sandstorm")
    c.note("Drums sound in the hills all night, and nobody sleeps. " * 12 + "The end.", public=True)
    if c.rules == "5e":
        c.hazard("Rock slide", members=["Sefa"])
    else:
        c.act("Oum", "strength", 8, c.party["Oum"].hand[0])


def test_the_table_screen_fits_its_television(shared, demo, new_page, snap):
    for c, scheme in ((demo(), "dark"), (demo("saga"), "light")):
        screen = sit(new_page(TELEVISIONS[0], scheme), shared, c)
        befall(c)
        expect(
            screen.locator(".last-roll:has-text('Sefa'), .last-roll:has-text('Rock'), .sum")
        ).to_be_visible()
        for size in TELEVISIONS:
            screen.set_viewport_size(size)
            screen.wait_for_function(FITS)
            note = screen.get_by_text("The end.")
            expect(note).to_be_in_viewport(ratio=1)
            snap(screen, f"television-{c.rules}-{size['height']}")
            type_size = note.evaluate("(note) => parseFloat(getComputedStyle(note).fontSize)")
            assert type_size > size["height"] / 50


def test_a_call_comes_into_view_and_a_wound_is_paid_there(
    shared, s, tmp_path, closing, new_page, snap
):
    s.add_member("A", hand_size=7)
    hand = "1 swords, 2 orbs, 4 orbs, 7 moons, 3 helms, 5 helms, 6 helms"
    s = closing(stacked(s, "9 moons", tmp_path / "s.athas", A=hand))
    phone = sit(new_page(PHONE), shared, s, "A")
    phone.get_by_text("The party’s water").evaluate("(tile) => tile.scrollIntoView()")
    s.hazard("Slide", ability="agility", difficulty=24, damage=6)
    expect(phone.get_by_role("alert")).to_be_in_viewport(ratio=1)
    press(phone, "1 of Swords", exact=False)
    phone.get_by_role("checkbox", name="2 of Orbs").check()
    press(phone, "Give up these cards")
    expect(phone.locator(".aw-refusal")).to_contain_text("worth 2")
    snap(phone, "phone-wound")
    assert covered_by_refusal(phone.locator("label.choice")) == []
    phone.get_by_role("checkbox", name="4 of Orbs").check()
    press(phone, "Give up these cards")
    expect(phone.locator(".outcome", has_text="pays 6 for 6 damage")).to_be_in_viewport(ratio=1)
    assert s.party["A"].hand[0] == cards("7 moons")[0]
