"""Whole fights on the play screen, by taps. The results are read off the printed charts."""

import pytest
from tests.publish.site.thumb import CARBINE, FIRE, SHOT, Thumb

pytestmark = pytest.mark.xdist_group("browser")

NOTE_COPIES = "navigator.clipboard.writeText = async (text) => { window.copied = text; }; 0"


def test_a_first_shot_takes_six_taps_and_no_follow_up_more_than_two(play):
    thumb = Thumb(play("acw-cavalry/fire.html"))
    thumb.choose(battle="brandy-station", weapon=CARBINE, sp=4, range=1)
    assert thumb.read("#answer") == "Column 9-13"
    assert "Mean loss 0.44" in thumb.read(".figures")  # 2 on a 2, and 1 on a 5, 6 or 8.
    thumb.choose(terrain="Woods")
    assert thumb.read("#answer") == "Column 5-8"
    assert "Mean loss 0.25" in thumb.read(".figures")  # 1 on a 3, 7 or 12.
    thumb.choose(roll=3)
    assert (thumb.results, thumb.taps) == (["1*"], 6)

    thumb.choose("morale-check", rating=3, roll=6)
    assert (thumb.results, thumb.taps) == (["1*", "P"], 8)
    thumb.choose("leader-casualty", roll=5)
    assert thumb.taps == 9
    assert thumb.orders[:2] == ["Lose 1 SP", "Pinned"]
    assert "wounded" in thumb.orders[2].lower()
    assert thumb.page.locator("input:focus").count() == 0


def test_the_next_shot_keeps_who_fires_and_neither_the_target_nor_the_roll(play):
    thumb = Thumb(play(f"{SHOT}&target=infantry&rating=3"))
    thumb.choose(terrain="Marsh", roll=9)
    thumb.press("Next shot")
    assert thumb.chosen == [f"weapon={CARBINE}", "sp=4", "range=1"]
    assert thumb.results == []
    assert thumb.page.locator("[name=terrain]").first.get_attribute("value") == "Marsh"


def test_a_change_takes_the_rolls_back_unless_the_player_keeps_them(play):
    thumb = Thumb(play(f"{SHOT}&rating=3&roll=5&morale-check.roll=6"))
    assert thumb.results == ["1*", "P"]
    thumb.press("Change", within=".setup")
    thumb.choose(sp=5)
    assert (thumb.read("#answer"), thumb.results) == ("Column 14-18", [])
    assert "roll" not in thumb.page.url
    thumb.press("Keep roll 5")
    assert thumb.results == ["2*", "P"]

    thumb.press("Change", within="[data-stage=morale-check]")
    thumb.choose("morale-check", roll=1)
    assert thumb.results == ["2*", "—"]
    thumb.press("Change", within=".setup")
    thumb.choose(roll=7)
    assert thumb.results == ["1*"], "the morale check was for another roll"


def test_a_double_tap_rolls_once(play):
    page = play(f"{SHOT}&rating=3&roll=8")
    page.locator("[data-stage=morale-check] .die").first.dispatch_event("click", {"detail": 2})
    assert Thumb(page).results == ["1*"]


def test_one_side_s_die_is_not_the_other_s(play):
    thumb = Thumb(play("gettysburg-1863/activation.html"))
    first, second = thumb.page.locator("[name=side]").evaluate_all(
        "all => all.map((it) => it.value)"
    )
    thumb.choose(side=first, roll=3)
    assert thumb.results == ["Activate one formation"]
    thumb.press("Change")
    thumb.choose(side=second)
    assert thumb.results == []


def test_a_failed_check_is_not_carried_to_the_next_fight(play):
    thumb = Thumb(play("koeniggraetz/combat.html?attacker=8&defender=3"))
    thumb.tap(".die[aria-label*='Dm']")
    assert "Still to roll" in thumb.read("#summary")
    thumb.tap("[name=morale][value=failed]")
    assert "Still to roll" not in thumb.read("#summary")
    thumb.press("Next fight")
    assert "morale" not in thumb.page.url and "roll" not in thumb.page.url


def test_overshoot_is_rolled_first_and_a_miss_ends_the_shot(play):
    thumb = Thumb(play(f"{FIRE}&weapon=TB&sp=4&range=9"))
    (overshoot,) = thumb.stages
    assert "Missed 50%" in thumb.read(".figures")
    thumb.choose(overshoot, roll=6)
    assert (thumb.stages, thumb.results) == ([overshoot], ["S-2"])
    thumb.page.go_back()
    thumb.choose(overshoot, roll=1)
    thumb.choose(roll=11)
    assert (thumb.results[:2], thumb.orders[0]) == (["A", "1"], "Lose 1 SP")


def test_mixed_fire_asks_which_of_its_two_kinds_hit_the_leader(play):
    thumb = Thumb(play(f"{SHOT}&rating=3"))
    thumb.press("+ Add a unit")
    thumb.tap(".part[data-key='1'] [name=weapon][value^='N ']")
    thumb.tap(".part[data-key='1'] [name=sp][value='2']")
    thumb.choose(roll=2)
    thumb.press("Skip")
    assert thumb.read_all("[data-stage=leader-casualty] .pick") == [
        "Fire: Small-Arms",
        "Fire: Canister",
    ]
    assert "Not rolled: morale check" in thumb.read("#summary")


def test_a_pinned_choice_stands_beside_the_present_one(play):
    thumb = Thumb(play(f"{SHOT}&rating=5"))
    thumb.press("Pin")
    thumb.choose(terrain="Woods")
    assert "Mean loss 0.44 → 0.25" in thumb.read(".figures")
    assert "Routed" in thumb.read(".figures")
    thumb.press("Compare")
    thumb.page.reload()
    rows = thumb.read_all("#chances tr")
    assert {"Comes to Column 9-13 Column 5-8", "Mean loss 0.44 0.25", "1* 39% 22%"} <= set(rows)
    thumb.press("Use the pinned one")
    assert thumb.read("#answer") == "Column 9-13"


def test_the_page_throws_each_die_and_says_so(play):
    thumb = Thumb(play("acw-cavalry/elephant.html"))
    thumb.page.evaluate(
        "() => { const throws = [0, 0.999]; Math.random = () => throws.pop() ?? 0; }"
    )
    thumb.press("Roll for me")
    assert "threw 6, 1" in thumb.read("#answer")
    assert "roll=7" in thumb.page.url


def test_back_forward_and_reload_show_what_the_address_says(play):
    thumb = Thumb(play(f"{SHOT}&rating=3"))
    thumb.choose(roll=8)
    thumb.choose("morale-check", roll=6)
    page = thumb.page
    for move, results in [
        (page.go_back, ["1*"]),
        (page.go_back, []),
        (page.go_forward, ["1*"]),
        (page.reload, ["1*"]),
        (page.go_forward, ["1*", "P"]),
    ]:
        move()
        assert thumb.results == results
    thumb.tap(".views [data-view=table]")
    assert thumb.read("td.lit") == "1*"
    page.go_back()
    assert thumb.results == ["1*", "P"] and page.is_visible("#summary")


def test_a_shared_link_opens_the_fight_and_leaves_the_saved_battle_and_the_log(play):
    sender = Thumb(play(f"{SHOT}&rating=3&roll=8&morale-check.roll=6"))
    sender.page.evaluate(NOTE_COPIES)
    sender.press("Copy link", within="#summary")
    link = sender.page.evaluate("copied")

    thumb = Thumb(play("acw-cavalry/fire.html"))
    bare = thumb.page.url
    thumb.choose(battle="gettysburg")
    thumb.page.goto(link)
    assert thumb.results == ["1*", "P"] and "Brandy Station" in thumb.read(".recap")
    thumb.page.goto(bare)
    assert thumb.read(".battle") == "Horse Soldiers at Gettysburg"
    thumb.tap(".views [data-view=log]")
    assert "Nothing yet" in thumb.read("#log")


def test_the_log_has_each_fight_of_the_game_once_and_is_copied_as_text(play, site):
    thumb = Thumb(play(f"{SHOT}&rating=3"))
    thumb.choose(roll=8)
    thumb.page.reload()
    thumb.choose("morale-check", roll=6)
    thumb.page.goto(f"{site.as_uri()}/acw-cavalry/assault.html?attacker=8&defender=3")
    thumb.choose(roll=7)
    thumb.tap(".views [data-view=log]")
    assert thumb.read_all("#log h3 a") == ["2. Resolve an assault", "1. Resolve fire"]

    thumb.page.evaluate(NOTE_COPIES)
    thumb.press("Copy as text", within="#log")
    shot, assault = thumb.page.evaluate("copied").split("\n\n")
    for words in ("4 SP x 3 = 12, column 9-13", "roll 8: 1*", "=> Morale check: pinned"):
        assert words in shot
    assert "roll 7: — / R2" in assault
    thumb.page.goto(shot.split()[-1])
    assert thumb.results == ["1*", "P"]


def test_a_browser_that_keeps_nothing_still_plays_and_says_so(play):
    page = play(SHOT)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('refused'); }; }")
    thumb = Thumb(page)
    thumb.choose(roll=9)
    thumb.tap(".views [data-view=log]")
    assert "will not keep the log" in thumb.read("#log")
    assert thumb.read_all("#log h3 a") == ["1. Resolve fire"]


def test_a_fight_is_played_by_keyboard_alone(play):
    page = play("acw-cavalry/morale.html", viewport={"width": 1280, "height": 800})
    page.focus("[name=rating][value='3']")
    page.keyboard.press("Space")
    for selector, key in [("input[name=modifier]", "ArrowUp"), (".die[value='5']", "Enter")]:
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.evaluate("(it) => document.activeElement.matches(it)", selector):
                break
        page.keyboard.press(key)
    assert "Roll 5 +1 = 6: P" in page.inner_text("#working")
    assert page.evaluate("document.activeElement.textContent") == "Change"
    assert "Pinned" in page.text_content(".spoken")
