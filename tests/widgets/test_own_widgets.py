"""A widget of one's own: its clicks, its errors and its end."""

import gc
import threading

import pytest

import athas_widgets as aw
from athas_widgets.engine.actors import Actor


class Rounds(aw.Widget):
    template = "<p>{{ rounds }} rounds</p>"
    for_players = True
    rounds = 0

    def view_model(self, world):
        return {"rounds": self.rounds}

    def do_count(self):
        self.rounds += 1
        return object()

    def do_pay_all(self, then=""):
        for name in self.campaign.party:
            entry = self.submit("add_supplies", {"holder": name, "coins": 1})
        if then:
            getattr(self, then)()
        return entry

    def divide(self):
        return 1 / 0

    def refuse(self):
        self.submit("kill", {"member": "Nobody"})

    def shrug(self):
        with pytest.raises(aw.AthasError):
            self.refuse()
        self.campaign.note("Paid.")
        with self.campaign.fork() as fork:
            assert str(fork.journal[-1]) == "Paid."


def click(widget, name, id="1", **arguments):
    """The reply, as the page would get it."""
    replies = []
    widget.send = lambda reply, _: replies.append(reply)
    widget._receive(None, {"kind": "do", "name": name, "args": arguments, "id": id}, [])
    (reply,) = replies
    return reply


@pytest.fixture
def party(tmp_path, closing):
    return closing(aw.Campaign.demo("5e", tmp_path / "c.athas", seed=1))


def test_a_clicks_commands_are_applied_once_and_undone_together(party, closing):
    coins, count, seen = party.coins, len(party.party), []
    party.observe(seen.append)
    reply = click(closing(Rounds(party)), "pay_all")
    assert all(name in reply["say"] for name in party.party)
    assert (party.coins, len(seen)) == (coins + count, count)
    # As after a reload, when the page sends it again.
    click(closing(Rounds(party)), "pay_all")
    assert party.coins == coins + count
    with aw.Campaign.open(party.path) as other:
        other.undo()
        assert party.coins == coins
        other.redo()
        assert party.coins == coins + count
    party.amend(seen[1], coins=5)
    assert party.coins == coins + count + 4


@pytest.mark.parametrize("then", ["divide", "refuse"])
def test_a_click_that_fails_part_way_changes_nothing(party, closing, caplog, then):
    world, journal, banner = party.world, party.journal, closing(aw.Banner(party))
    html = banner.html
    assert click(closing(Rounds(party)), "pay_all", then=then)["error"]
    assert (party.world, party.journal, banner.html) == (world, journal, html)
    party.note("Play goes on.")
    caplog.clear()


def test_a_refusal_that_the_author_catches_leaves_the_rest(party, closing):
    journal = party.journal
    assert "error" not in click(closing(Rounds(party)), "pay_all", then="shrug")
    assert len(party.journal) == len(journal) + len(party.party) + 1
    party.undo()
    assert party.journal == journal


def test_its_own_state_is_drawn_whatever_the_method_returns(party, closing):
    assert click(rounds := closing(Rounds(party)), "count") == {"id": "1", "pages": {}}
    assert "1 rounds" in rounds.html


def test_its_author_gets_the_traceback_and_a_player_does_not(party, closing, caplog):
    reply = click(closing(Rounds(party)), "pay_all", then="divide")
    assert "ZeroDivisionError" in reply["error"]
    assert "return 1 / 0" in reply["trace"] and "base.py" not in reply["trace"]
    assert "no method “do_cuont”" in click(closing(Rounds(party)), "cuont")["error"]

    class Broken(Rounds):
        def view_model(self, world):
            return {"rounds": self.divide()}

    assert "return 1 / 0" in closing(Broken(party)).html
    (table := aw.Table.of(party)).actor = Actor("player", party.party["Korgan"].id)
    shown = closing(Broken(table)).html + str(click(closing(Rounds(table)), "count", stray=1))
    assert "Tell your GM" in shown and "Error" not in shown and "trace" not in shown
    caplog.clear()


def test_collecting_a_closed_widget_never_waits_for_the_campaign(party):
    gc.disable()
    try:
        aw.Banner(party).close()
        with party.repo.lock:
            (collector := threading.Thread(target=gc.collect, daemon=True)).start()
            collector.join(20)
            assert not collector.is_alive()
    finally:
        gc.enable()


def test_a_demo_table_in_a_notebook_leaves_real_campaigns_alone(home, closing):
    (home / "campaigns").mkdir(parents=True)
    real = closing(aw.Campaign.demo("5e", home / "campaigns" / "real.athas"))
    rounds, journal = closing(Rounds(table := aw.Table(demo=True))), real.journal
    table.connect("", "")
    assert "error" not in click(rounds, "pay_all")
    assert (closing(table.campaign).path, real.journal) == (None, journal)
