"""Shortcuts go by the letter, with the values that each keyboard gives its events."""

import pytest

from tests.browser.pages import on_day

# The event's key, its code (the place, as on a US keyboard), its keyCode, and what it presses.
PC = {
    "US Z": ("z", "KeyZ", 90, "Z"),
    "US E, with Caps Lock": ("E", "KeyE", 69, "E"),
    "QWERTZ Z": ("z", "KeyY", 90, "Z"),
    "QWERTZ Y": ("y", "KeyZ", 89, "Y"),
    "AZERTY Z": ("z", "KeyW", 90, "Z"),
    "AZERTY W": ("w", "KeyZ", 87, ""),
    "Colemak F": ("f", "KeyE", 70, "F"),
    "Colemak E": ("e", "KeyK", 69, "E"),
    "Colemak T": ("t", "KeyF", 84, ""),
    "Dvorak full stop": (".", "KeyE", 190, ""),
    "Bépo à, whose keyCode may be its place's": ("à", "KeyZ", 90, ""),
    "Bépo circumflex": ("Dead", "KeyY", 89, ""),
    "Russian": ("у", "KeyE", 69, "E"),
    "Greek": ("ζ", "KeyZ", 90, "Z"),
    "Hindi, a vowel sign": ("ि", "KeyF", 70, "F"),
}
# A fifth value is the keyCode when the key is let go.
MAC = {
    "US Z": ("Ω", "KeyZ", 90, "Z"),
    "US F": ("ƒ", "KeyF", 70, "F"),
    "US E": ("Dead", "KeyE", 69, "E"),
    "US E, taken for an accent": ("Dead", "KeyE", 229, "E", 69),
    "QWERTZ Z": ("Ω", "KeyY", 90, "Z"),
    "QWERTZ Y": ("¥", "KeyZ", 89, "Y"),
    "Colemak F": ("ƒ", "KeyE", 70, "F"),
    "Colemak E": ("Dead", "KeyK", 229, "E", 69),
    "Colemak T": ("Dead", "KeyF", 229, "", 84),
    "An accent that never says its letter": ("Dead", "KeyE", 229, ""),
    "Dvorak full stop": ("≥", "KeyE", 190, ""),
    "Russian": ("ђ", "KeyZ", 90, "Z"),
}
PRESS = """([on, key, code, keyCode, up, held]) => {
    let pressed = "";
    const note = (event) => {
        pressed += event.target.dataset.shortcut;
        event.stopPropagation();
        event.preventDefault();
    };
    addEventListener("click", note, true);
    const target = document.querySelector(on), event = {key, code, bubbles: true, cancelable: true};
    target.dispatchEvent(new KeyboardEvent("keydown", {...event, ...held, keyCode}));
    target.dispatchEvent(new KeyboardEvent("keyup", {...event, ...held, keyCode: up}));
    removeEventListener("click", note, true);
    return pressed;
}"""


def pressed(page, case, on="body", **held):
    key, code, number, _, *up = case
    return page.evaluate(
        PRESS, [on, key, code, number, *(up or [number]), {"altKey": True, **held}]
    )


@pytest.mark.parametrize(("platform", "cases"), [("Win32", PC), ("MacIntel", MAC)])
def test_alt_and_a_letter_presses_that_letters_button(demo, dashboard, page, platform, cases):
    page.add_init_script(f"Object.defineProperty(navigator, 'platform', {{value: {platform!r}}})")
    page.goto(dashboard(demo()))
    on_day(page, 4)
    page.get_by_role("button", name="Forage for all").wait_for()
    page.locator("[data-shortcut=E]").wait_for()
    page.locator("textarea").wait_for()
    meant = {name: case[3] for name, case in cases.items()}
    assert {name: pressed(page, case) for name, case in cases.items()} == meant
    # In a box, a Mac's Option types accents.
    in_a_box = {name: pressed(page, case, "textarea") for name, case in cases.items()}
    assert in_a_box == (dict.fromkeys(cases, "") if cases is MAC else meant)
    # AltGr is Ctrl and Alt on Windows.
    for held in ({"ctrlKey": True}, {"metaKey": True}, {"repeat": True}, {"altKey": False}):
        assert {pressed(page, case, **held) for case in cases.values()} == {""}
