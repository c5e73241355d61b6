# Written by scripts/docs from the commands. Do not edit.
# A rule set names the arguments of `forecast`, which takes any in its base class.
# mypy: disable-error-code="override"

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal, overload

from ..forecast.advice import Advice, Aim
from ..forecast.odds import Odds
from ..rules import goods as rules_goods
from ..rules import world as rules_world
from ..rules.atlas import position as atlas_position
from ..rules.dnd5e import state as dnd5e_state
from ..rules.prepared import Prepared
from ..rules.route import Leg, Route
from ..rules.saga import cards as saga_cards
from ..rules.saga import state as saga_state
from ..rules.saga.cards import Card
from ..storage.repository import Repository
from .calls import File, Outcome
from .campaign import BaseCampaign
from .party import MemberSnapshot, Party

class Campaign(BaseCampaign):
    """One campaign, in one file. Make one with `create`, `open` or `demo`.

    Every command of its rules is a method: `add_member`, `forage`, `end_day` and so on. Each
    acts on the latest saved state and is saved before it returns, or raises `AthasError` and
    changes nothing.
    """
    @overload
    @staticmethod
    def create(
        path: File | None, rules: Literal["5e"] = ..., seed: int | None = ..., name: str = ...
    ) -> Dnd5eCampaign:
        """A new, empty campaign under "5e" or "saga". With a path of None it is kept in memory."""
    @overload
    @staticmethod
    def create(
        path: File | None, rules: Literal["saga"], seed: int | None = ..., name: str = ...
    ) -> SagaCampaign:
        """A new, empty campaign under "5e" or "saga". With a path of None it is kept in memory."""
    @overload
    @staticmethod
    def create(
        path: File | None, rules: str, seed: int | None = ..., name: str = ...
    ) -> Dnd5eCampaign | SagaCampaign:
        """A new, empty campaign under "5e" or "saga". With a path of None it is kept in memory."""
    @overload
    @staticmethod
    def open(path: File, rules: Literal["5e"]) -> Dnd5eCampaign:
        """A saved campaign. Naming its `rules` checks them, and tells an editor its commands."""
    @overload
    @staticmethod
    def open(path: File, rules: Literal["saga"]) -> SagaCampaign:
        """A saved campaign. Naming its `rules` checks them, and tells an editor its commands."""
    @overload
    @staticmethod
    def open(path: File, rules: str | None = ...) -> Dnd5eCampaign | SagaCampaign:
        """A saved campaign. Naming its `rules` checks them, and tells an editor its commands."""
    @overload
    @staticmethod
    def demo(
        rules: Literal["5e"] = ..., path: File | None = ..., seed: int | None = ...
    ) -> Dnd5eCampaign:
        """A ready party, three days out of Tyr. In memory, unless given a path."""
    @overload
    @staticmethod
    def demo(
        rules: Literal["saga"], path: File | None = ..., seed: int | None = ...
    ) -> SagaCampaign:
        """A ready party, three days out of Tyr. In memory, unless given a path."""
    @overload
    @staticmethod
    def demo(
        rules: str, path: File | None = ..., seed: int | None = ...
    ) -> Dnd5eCampaign | SagaCampaign:
        """A ready party, three days out of Tyr. In memory, unless given a path."""
    @staticmethod
    def recover(path: File, copy: File) -> Dnd5eCampaign | SagaCampaign:
        """Copy a damaged campaign to a new file, as it stood at its last good entry, and open that.

        The copy's last entry is a note that says what is missing. The damaged file is left alone.
        """
    def add_container(
        self,
        holder: str,
        name: str | None = ...,
        *,
        gallons: float | Fraction | str | None = ...,
        weight: float | Fraction | str | None = ...,
        count: int = ...,
        full: bool = ...,
    ) -> Outcome:
        """Add a waterskin, canteen, jug or barrel by name, or any container by its gallons.

        Args:
            holder: A member, vehicle or pile.
            name: Its name.
            gallons: What one holds.
            weight: Of one, in pounds.
            count: How many.
            full: Whether it comes full of water.
        """
    def add_feature(self, member: str, feature: str, *, casts: int = ...) -> Outcome:
        """Give a member a feature from the almanac, or change how many `casts` a day it has.

        Args:
            member: A member's name.
            feature: Its name in the almanac.
            casts: How many times a day it is cast.
        """
    def add_gear(
        self,
        holder: str,
        name: str,
        weight: float | Fraction | str | None = ...,
        *,
        count: int = ...,
        remember: bool = ...,
    ) -> Outcome:
        """Add gear. The weight of one may be left out for an item of the SRD's or the GM's own.

        Args:
            holder: A member, vehicle or pile.
            name: Its name.
            weight: Of one, in pounds.
            count: How many.
            remember: Whether gear that is not on the list is added to it.
        """
    def add_place(
        self,
        name: str,
        x: float,
        y: float,
        *,
        kind: Literal["city", "village", "fort", "water", "ruin", "landmark"] = ...,
        water: bool = ...,
        toll: float | Fraction | str = ...,
        prices: float | Fraction | str = ...,
        note: str | None = ...,
        hidden: bool = ...,
    ) -> Outcome:
        """Add a place, `x` miles east and `y` miles north of Tyr. Towns and wells have water.

        Args:
            name: Its name.
            x: Miles east of Tyr.
            y: Miles north of Tyr.
            kind: What it is drawn as.
            water: Whether a route can count on filling up there.
            toll: Ceramic pieces a head, for its water.
            prices: What its market multiplies the list by.
            note: A remark.
            hidden: Whether players are kept from seeing it.
        """
    def add_source(
        self,
        name: str,
        *,
        water: float | Fraction | str = ...,
        food: float | Fraction | str = ...,
        feeds: int = ...,
        unlimited: Sequence[Literal["water", "food"]] | Literal["water", "food"] = ...,
        spoils: bool = ...,
        daily: bool = ...,
        group: str | None = ...,
    ) -> Outcome:
        """Add a source, for today or `daily`.

        A spell of the almanac, such as Create Water, needs only its name, as do Well, Oasis and Inn.
        One of those three that is added where the group stands ends when the group marches on.

        Args:
            name: Its name.
            water: Gallons of water.
            food: Pounds of food.
            feeds: How many it feeds in full.
            unlimited: The supplies that it gives without end.
            spoils: Whether its food does not keep.
            daily: Whether it gives again every day.
            group: A group's name.
        """
    def add_supplies(
        self,
        holder: str,
        *,
        group: str | None = ...,
        water: float | Fraction | str = ...,
        food: float | Fraction | str = ...,
        coins: float | Fraction | str = ...,
        taint: Literal["clean", "defiled", "unnoticed"] = ...,
        private: bool = ...,
        share: bool = ...,
    ) -> Outcome:
        """Add water, food or coins. With `share`, water that does not fit goes to the others.

        For the "party", coins are shared out among the heroes, and supplies go where there is room.

        Args:
            holder: Who gets it, or the "party".
            group: A group's name.
            water: Gallons of water.
            food: Pounds of food.
            coins: Ceramic pieces.
            taint: Whether the supplies are defiled, and whether that is known.
            private: Whether the supplies are a hoard, which is not shared.
            share: Whether water that does not fit goes to the others.
        """
    def add_vehicle(
        self,
        name: str | None = ...,
        *,
        kind: str | None = ...,
        weight: float | Fraction | str | None = ...,
        group: str | None = ...,
    ) -> Outcome:
        """Add a "cart" (200 lb), a "wagon" (400 lb), or any vehicle by its weight.

        Args:
            name: Its name.
            kind: Which vehicle.
            weight: In pounds, when empty.
            group: A group's name.
        """
    def allow_players(self, leave: Literal["watch", "roll", "pack", "gain"]) -> Outcome:
        """Let players only "watch", also "roll", also run their own "pack", or also "gain" supplies.

        Args:
            leave: What players may do from their own pages.
        """
    def begin_game_night(self, name: str = ...) -> Outcome:
        """Mark where a game night starts, for its recap. They are numbered from 1.

        Args:
            name: Its name.
        """
    def buy(
        self,
        holder: str,
        ware: str,
        count: float | Fraction | str = ...,
        *,
        price: float | Fraction | str | None = ...,
        purse: str | None = ...,
        group: str | None = ...,
    ) -> Outcome:
        """Buy from the price list, for a holder or the "party". `price` is the whole sum, if haggled.

        A hero pays from their own purse, and anything else from the party's, unless `purse` says.

        Args:
            holder: Who gets it, or the "party".
            ware: Its name on the price list.
            count: How many, or the gallons or pounds.
            price: The whole sum in ceramic pieces. By default, the list's.
            purse: Whose coins: a holder, or the "party".
            group: A group's name.
        """
    def buy_load(
        self,
        *,
        load: Mapping[str, Any],
        beast: str = ...,
        count: int = ...,
        vehicle: str = ...,
        ridden: bool = ...,
        group: str | None = ...,
    ) -> Outcome:
        """Pack a `load`, as `provision` does, and pay for what is new from the party's purse.

        Defiled supplies are replaced, and so paid for. First it buys `count` of a `beast`,
        each with a `vehicle` to pull or `ridden`, if any is named.

        Args:
            load: The arguments of `provision`.
            beast: Its name on the price list.
            count: How many.
            vehicle: Its name on the price list.
            ridden: Whether someone on foot rides each.
            group: A group's name.
        """
    def cast(self, member: str, feature: str, *, day: int | None = ...) -> Outcome:
        """Cast a feature's source now, so that it can be drawn on before the evening.

        Args:
            member: A member's name.
            feature: Its name in the almanac.
            day: If given, the call is refused on any other day.
        """
    def consume(
        self,
        member: str,
        *,
        water: float | Fraction | str = ...,
        food: float | Fraction | str = ...,
        own: bool = ...,
        rations: bool = ...,
    ) -> Outcome:
        """Eat or drink now, from the group's stock. It counts towards the day's need.

        With `own`, it comes only from the sources and the member's own pack. With `rations`, what is
        beyond the GM's ration comes from the member's hoard.

        Args:
            member: A member's name.
            water: Gallons of water.
            food: Pounds of food.
            own: Whether others' packs are left alone.
            rations: Whether what is beyond the GM's ration comes from the hoard.
        """
    def deal_with(self, note: Prepared | str) -> Outcome:
        """Put a prepared note away, whether or not it has come up. The chronicle keeps its words.

        Args:
            note: One from `prepared` or `due`, or its text.
        """
    def define(
        self,
        section: Literal["feature", "weather", "ground", "hazard", "table"],
        name: str,
        *,
        text: str | None = ...,
        effects: Sequence[Mapping[str, Any]] | Mapping[str, Any] | None = ...,
        sets: Mapping[str, str] = ...,
        way_dc: int | str | None = ...,
        die: int | str | None = ...,
        rows: Sequence[Mapping[str, Any]] | Mapping[str, Any] | None = ...,
    ) -> Outcome:
        """Add an article to the almanac, in place of any of that name.

        The `section` is "feature", "weather", "ground", "hazard" or "table". A ground also `sets`
        conditions and has a `way_dc`; a table has a `die` and `rows` in place of `effects`.

        Args:
            section: Which kind of article.
            name: Its name.
            text: A remark, such as where it is from.
            effects: Each as in an almanac’s file, such as {"effect": "miles", "times": 0.5}.
            sets: The conditions that a ground sets.
            way_dc: The difficulty of finding the way on a ground.
            die: The sides of a table's die.
            rows: Each with its `roll`, and `text`, `weather` or `effects`.
        """
    def define_all(self, articles: Sequence[Mapping[str, Any]] | Mapping[str, Any]) -> Outcome:
        """Add many articles, each with its `section` and `name`. `import_almanac` reads a file.

        Args:
            articles: Each as in an almanac's file, with its `section` and `name`.
        """
    def dismiss(self, member: str | Sequence[str], *, count: int | None = ...) -> Outcome:
        """Let a member or a crew go. They leave the party's goods and coins, and are still owed wages.

        They take only their unlisted gear.

        Args:
            member: A member's name, or a crew's.
            count: How many of a crew.
        """
    def drag(
        self, member: str | Sequence[str], load: str | None = ..., *, count: int | None = ...
    ) -> Outcome:
        """Have a member drag a pile along. With no load, let go.

        Args:
            member: A member's name, or a crew's.
            load: A vehicle or pile. None lets go.
            count: How many of a crew.
        """
    def edit_group(
        self, group: str, *, name: str = ..., miles: float | Fraction | str = ...
    ) -> Outcome:
        """Correct a group's name, or its count of miles. `march` and `place_group` move it.

        Args:
            group: A group's name.
            name: Its name.
            miles: The miles that it has travelled in all.
        """
    def edit_item(
        self,
        holder: str,
        item: str,
        *,
        name: str = ...,
        weight: float | Fraction | str = ...,
        count: int = ...,
        gallons: float | Fraction | str = ...,
    ) -> Outcome:
        """Correct a piece of gear or a container. Water that no longer fits is refused.

        Args:
            holder: A member, vehicle or pile.
            item: The name of a piece of gear or a container.
            name: Its name.
            weight: Of one, in pounds.
            count: How many.
            gallons: What one holds.
        """
    def edit_place(
        self,
        place: str,
        *,
        name: str = ...,
        x: float = ...,
        y: float = ...,
        kind: Literal["city", "village", "fort", "water", "ruin", "landmark"] = ...,
        water: bool = ...,
        toll: float | Fraction | str = ...,
        prices: float | Fraction | str = ...,
        note: str | None = ...,
        hidden: bool = ...,
    ) -> Outcome:
        """Move, rename or hide a place, or change its water or its prices.

        Args:
            place: Which place.
            name: Its name.
            x: Miles east of Tyr.
            y: Miles north of Tyr.
            kind: What it is drawn as.
            water: Whether a route can count on filling up there.
            toll: Ceramic pieces a head, for its water.
            prices: What its market multiplies the list by.
            note: A remark.
            hidden: Whether players are kept from seeing it.
        """
    def edit_prepared(
        self,
        note: Prepared | str,
        *,
        at: str | None = ...,
        day: int | None = ...,
        date: str | None = ...,
        in_miles: float | Fraction | str | None = ...,
        group: str | None = ...,
        weather: str | None = ...,
        hazard: str | None = ...,
        table: str | None = ...,
        text: str = ...,
    ) -> Outcome:
        """Reword a prepared note, change what it carries, or put it off to another place or time.

        Args:
            note: One from `prepared` or `due`, or its text.
            at: The place where it comes up.
            day: The day on which it comes up.
            date: The date on which it comes up, such as "15 Bloom".
            in_miles: How many miles on it comes up.
            group: Whose miles are counted.
            weather: One of the almanac's, to play.
            hazard: One of the almanac's, to play.
            table: One of the almanac's, to roll on.
            text: The note.
        """
    def edit_store(
        self, store: str, *, name: str = ..., weight: float | Fraction | str = ...
    ) -> Outcome:
        """Correct a vehicle or pile.

        Args:
            store: A vehicle or pile.
            name: Its name.
            weight: In pounds, when empty.
        """
    def forget(
        self, section: Literal["feature", "weather", "ground", "hazard", "table"], name: str
    ) -> Outcome:
        """Take an article of your own out of the almanac. If it replaced one of ours, ours is back.

        Args:
            section: Which kind of article.
            name: Its name.
        """
    def hand_over(
        self,
        giver: str,
        taker: str,
        *,
        water: float | Fraction | str = ...,
        food: float | Fraction | str = ...,
        coins: float | Fraction | str = ...,
        item: str | None = ...,
        count: int | None = ...,
        everything: bool = ...,
        share: bool = ...,
    ) -> Outcome:
        """Give goods to another holder of the same group, or of one at the same spot.

        With `share`, water that does not fit goes to the others.

        Args:
            giver: A member, vehicle or pile.
            taker: A member, vehicle or pile.
            water: Gallons of water.
            food: Pounds of food.
            coins: Ceramic pieces.
            item: The name of a piece of gear or a container.
            count: How many.
            everything: Whether all that the holder has goes.
            share: Whether water that does not fit goes to the others.
        """
    def hitch(
        self, member: str | Sequence[str], load: str | None = ..., *, count: int | None = ...
    ) -> Outcome:
        """Hitch a member or a crew to a vehicle. With no load, unhitch.

        Args:
            member: A member's name, or a crew's.
            load: A vehicle or pile. None lets go.
            count: How many of a crew.
        """
    def kill(
        self, member: str | Sequence[str], cause: str = ..., *, count: int | None = ...
    ) -> Outcome:
        """A member dies, and their goods pass to the living. Of a crew, the worst off die first.

        Args:
            member: A member's name, or a crew's.
            cause: Of death.
            count: How many of a crew.
        """
    def leave_pile(
        self,
        holder: str,
        name: str | None = ...,
        *,
        water: float | Fraction | str = ...,
        food: float | Fraction | str = ...,
        coins: float | Fraction | str = ...,
        item: str | None = ...,
        count: int | None = ...,
        everything: bool = ...,
    ) -> Outcome:
        """Put goods down as a pile, which stays behind when the group moves unless it is dragged.

        Args:
            holder: A member, vehicle or pile.
            name: Its name.
            water: Gallons of water.
            food: Pounds of food.
            coins: Ceramic pieces.
            item: The name of a piece of gear or a container.
            count: How many.
            everything: Whether all that the holder has goes.
        """
    def leave_route(self, group: str | None = ...) -> Outcome:
        """A group gives up its route or its heading. Between two places, it goes on off the map.

        Args:
            group: A group's name.
        """
    def lose(
        self,
        holder: str,
        item: str | None = ...,
        *,
        water: float | Fraction | str = ...,
        food: float | Fraction | str = ...,
        coins: float | Fraction | str = ...,
        count: int | None = ...,
        everything: bool = ...,
        how: Literal["lost", "spilled", "destroyed", "stolen", "dropped", "spent"] = ...,
    ) -> Outcome:
        """Goods are spilled, destroyed, stolen, dropped or spent, and are gone.

        Args:
            holder: A member, vehicle or pile.
            item: The name of a piece of gear or a container.
            water: Gallons of water.
            food: Pounds of food.
            coins: Ceramic pieces.
            count: How many.
            everything: Whether all that the holder has goes.
            how: How the goods were lost.
        """
    def make_camp(self, *, day: int | None = ..., group: str | None = ...) -> Outcome:
        """No more miles today, for one `group` or for all. `march` breaks camp again.

        Args:
            day: If given, the call is refused on any other day.
            group: A group's name.
        """
    def mark_supplies(
        self,
        holder: str,
        supplies: Sequence[Literal["water", "food"]] | Literal["water", "food"] = ...,
        *,
        private: bool | None = ...,
        taint: Literal["clean", "defiled", "unnoticed"] | None = ...,
    ) -> Outcome:
        """Mark all of a holder's water or food as private or shared, clean, defiled or unnoticed.

        Args:
            holder: A member, vehicle or pile.
            supplies: Water, food or both.
            private: Whether the supplies are a hoard, which is not shared.
            taint: Whether the supplies are defiled, and whether that is known.
        """
    def move_member(self, member: str, place: int) -> Outcome:
        """Move a member to another place on the sheet, counting from 1. It decides who drinks first.

        Args:
            member: A member's name.
            place: On the sheet, counting from 1.
        """
    def move_source(self, source: str, group: str) -> Outcome:
        """A source follows its caster to another group.

        Args:
            source: A source's name.
            group: A group's name.
        """
    def note(self, text: str, *, public: bool = ...) -> Outcome:
        """Write in the chronicle. Players see a note only if it is `public`.

        Args:
            text: The note.
            public: Whether players see it too.
        """
    def pay(
        self,
        price: float | Fraction | str,
        reason: str = ...,
        *,
        purse: str | None = ...,
        group: str | None = ...,
    ) -> Outcome:
        """Pay for anything that is not on the list, such as a toll.

        Args:
            price: The whole sum in ceramic pieces. By default, the list's.
            reason: What it is for.
            purse: Whose coins: a holder, or the "party".
            group: A group's name.
        """
    def pay_toll(self, place: str, *, waive: bool = ..., group: str | None = ...) -> Outcome:
        """Pay what a place asks for its water, from the group's purse, or `waive` it.

        That is what is owed from earlier days, and today's if today's march ends or passes there.

        Args:
            place: Which place.
            waive: Whether it is let go unpaid.
            group: A group's name.
        """
    def pay_wages(
        self, to: str | None = ..., *, waive: bool = ..., group: str | None = ...
    ) -> Outcome:
        """Pay all that the hired are owed, or what is owed `to` one crew or member. Or `waive` it.

        Args:
            to: The name of a crew or a member.
            waive: Whether it is let go unpaid.
            group: A group's name.
        """
    def pick_up(self, store: str, taker: str | None = ..., *, group: str | None = ...) -> Outcome:
        """Fetch a pile or vehicle, however far off. A pile goes to `taker`, or to all who have room.

        Args:
            store: A vehicle or pile.
            taker: A member, vehicle or pile.
            group: A group's name.
        """
    def place_group(self, place: str | tuple[float, float], *, group: str | None = ...) -> Outcome:
        """Put a group at a place, or a point such as (40, -12). It leaves any route that it is on.

        Args:
            place: A place, or miles east and north of Tyr.
            group: A group's name.
        """
    def play_prepared(
        self, note: Prepared | str, *, ask: bool = ..., hazard: bool = ...
    ) -> Outcome:
        """Play the weather, the hazard and the table that a note carries. The note stays in view.

        Args:
            note: One from `prepared` or `due`, or its text.
            ask: In SAGA, whether a hazard’s damage waits for `pay_wound`, or the cheapest cards pay it.
            hazard: False leaves its hazard to the `hazard` command, which can say who meets it.
        """
    def prepare(
        self,
        text: str,
        *,
        at: str | None = ...,
        day: int | None = ...,
        date: str | None = ...,
        in_miles: float | Fraction | str | None = ...,
        group: str | None = ...,
        weather: str | None = ...,
        hazard: str | None = ...,
        table: str | None = ...,
    ) -> Outcome:
        """Prepare a note for a place, a day, a date, or so many miles on. With none, it is pinned now.

        It may carry a weather, a hazard and a table, for `play_prepared`. Players never see it.

        Args:
            text: The note.
            at: The place where it comes up.
            day: The day on which it comes up.
            date: The date on which it comes up, such as "15 Bloom".
            in_miles: How many miles on it comes up.
            group: Whose miles are counted.
            weather: One of the almanac's, to play.
            hazard: One of the almanac's, to play.
            table: One of the almanac's, to roll on.
        """
    def provision(
        self,
        *,
        water: Mapping[str, float | Fraction | str] = ...,
        food: Mapping[str, float | Fraction | str] = ...,
        canteens: Mapping[str, int] = ...,
        barrels: Mapping[str, int] = ...,
    ) -> Outcome:
        """Give holders so much clean, shared water and food in place of theirs.

        Each gets the new `barrels` and `canteens` given, and more canteens if the water needs them.

        Args:
            water: Gallons, by holder.
            food: Pounds, by holder.
            canteens: New canteens, by holder.
            barrels: New barrels, by holder.
        """
    def purify(self, holder: str | None = ..., *, group: str | None = ...) -> Outcome:
        """Make defiled water and food clean: one holder's, one group's, or all within reach.

        Args:
            holder: A member, vehicle or pile.
            group: A group's name.
        """
    def rejoin(self, group: str, into: str | None = ...) -> Outcome:
        """A group joins another, by default the first, and is then where that one is, on its route.

        Args:
            group: A group's name.
            into: The group to join. By default, the first.
        """
    def remove_feature(self, member: str, feature: str) -> Outcome:
        """Take a feature off a member's sheet.

        Args:
            member: A member's name.
            feature: Its name in the almanac.
        """
    def remove_member(self, member: str | Sequence[str], *, count: int | None = ...) -> Outcome:
        """Take a member or a crew off the sheet, with all that they carry.

        Args:
            member: A member's name, or a crew's.
            count: How many of a crew.
        """
    def remove_place(self, place: str) -> Outcome:
        """Take a place off the map, with its roads.

        Args:
            place: Which place.
        """
    def remove_road(self, start: str, to: str) -> Outcome:
        """Take a road off the map.

        Args:
            start: The place at one end.
            to: The place at the other end.
        """
    def remove_route(self, route: str) -> Outcome:
        """Forget a saved route. A group that is on it carries on.

        Args:
            route: A route's name.
        """
    def remove_source(self, source: str) -> Outcome:
        """A source gives no more, today or after.

        Args:
            source: A source's name.
        """
    def remove_store(self, store: str) -> Outcome:
        """A vehicle or pile is gone, with all that it holds.

        Args:
            store: A vehicle or pile.
        """
    def rename(self, name: str) -> Outcome:
        """Rename the campaign. Its file keeps its name.

        Args:
            name: Its name.
        """
    def rename_article(
        self,
        section: Literal["feature", "weather", "ground", "hazard", "table"],
        name: str,
        to: str,
    ) -> Outcome:
        """Give an article of your own another name. Whatever uses it follows.

        Args:
            section: Which kind of article.
            name: Its name until now.
            to: Its new name.
        """
    def reset_map(self, *, empty: bool = ...) -> Outcome:
        """Go back to the Tyr region or, with `empty`, start a map of your own.

        Args:
            empty: Whether to start with no places at all.
        """
    def revive(self, member: str) -> Outcome:
        """Bring a member back, barely. Their goods stay with whoever took them.

        Args:
            member: A member's name.
        """
    def ride(
        self,
        member: str | Sequence[str],
        mount: str | Sequence[str] | None = ...,
        *,
        count: int | None = ...,
    ) -> Outcome:
        """Ride a mount, be carried, or sit in a vehicle. With no mount, dismount.

        On a crew of beasts, each rider takes one that is free.

        Args:
            member: A member's name, or a crew's.
            mount: A member or a vehicle. None dismounts.
            count: How many of a crew.
        """
    def roll_table(
        self,
        table: str | None = ...,
        *,
        ask: bool = ...,
        day: int | None = ...,
        roll: int | None = ...,
        group: str | None = ...,
    ) -> Outcome:
        """Roll on a table of the almanac: by default, for today's weather. `roll` is a real die.

        Args:
            table: Its name in the almanac.
            ask: In SAGA, whether a hazard’s damage waits for `pay_wound`, or the cheapest cards pay it.
            day: If given, the call is refused on any other day.
            roll: The face of a real die.
            group: A group's name.
        """
    def save_route(self, name: str, legs: Sequence[Mapping[str, Any] | Leg]) -> Outcome:
        """Save a route, in place of any of that name.

        Each leg is a dict of `miles`, or of the place that it goes `to`, whose miles and water are read
        from the map. It may have a `name`, a `start`, an `oasis` at its end, and any conditions that
        `set_conditions` takes.

        Args:
            name: Its name.
            legs: Such as [{"miles": 40, "oasis": True}]. A leg may set conditions too.
        """
    def sell(
        self,
        holder: str,
        ware: str | None = ...,
        count: float | Fraction | str = ...,
        *,
        price: float | Fraction | str | None = ...,
        purse: str | None = ...,
        group: str | None = ...,
    ) -> Outcome:
        """Sell water, food or an item, from a holder or the "party".

        With no `ware`, sell the beast or the vehicle itself.

        Args:
            holder: A member, vehicle or pile, or the "party".
            ware: "water", "food" or an item.
            count: How many, or the gallons or pounds.
            price: The whole sum in ceramic pieces. By default, the list's.
            purse: Whose coins: a holder, or the "party".
            group: A group's name.
        """
    def set_calendar(
        self,
        start: str | None = ...,
        *,
        year: int | None = ...,
        age: int | None = ...,
        merchants: bool | None = ...,
    ) -> Outcome:
        """Set the date of day 1, such as "15 Bloom", its `year` and `age`, and the months' names.

        Args:
            start: The date of day 1, such as "15 Bloom".
            year: Of the Age, from 1 to 77.
            age: The King's Age.
            merchants: Whether the months have the merchants' names.
        """
    def set_price(
        self,
        ware: str,
        price: float | Fraction | str | None,
        *,
        at: str | None = ...,
        kind: Literal["water", "food", "container", "beast", "vehicle", "lodging", "gear"] = ...,
        weight: float | Fraction | str | None = ...,
        gallons: float | Fraction | str | None = ...,
    ) -> Outcome:
        """Change a ware's price, or add one of your own. None puts ours back, or removes yours.

        A new one is gear, unless its `kind` says. A container needs `gallons`, and a vehicle `weight`.
        With `at`, it is the ware's own price at that place, and None takes that away.

        Args:
            ware: Its name on the price list.
            price: For one, a gallon or a pound.
            at: A place's name.
            kind: What it is.
            weight: Of one, in pounds.
            gallons: What one holds.
        """
    def set_road(
        self,
        start: str,
        to: str,
        miles: float | Fraction | str | None = ...,
        *,
        ground: str = ...,
        hidden: bool = ...,
    ) -> Outcome:
        """Add a road, or change the one that is there. By default it is as long as it is drawn.

        Args:
            start: The place at one end.
            to: The place at the other end.
            miles: Its length.
            ground: Its name in the almanac, or "none".
            hidden: Whether players are kept from seeing it.
        """
    def set_supplies(
        self,
        holder: str,
        *,
        water: float | Fraction | str | None = ...,
        food: float | Fraction | str | None = ...,
        coins: float | Fraction | str | None = ...,
    ) -> Outcome:
        """Correct how much water, food or coin a holder has.

        Args:
            holder: A member, vehicle or pile.
            water: Gallons of water.
            food: Pounds of food.
            coins: Ceramic pieces.
        """
    def split(self, holders: Sequence[str] | str, name: str = ...) -> Outcome:
        """Send members to a group, new or old, with their packs. A vehicle goes with its whole team.

        Args:
            holders: The members, vehicles and piles that go.
            name: The new group's name.
        """
    def travel_light(
        self,
        *,
        vehicles: bool = ...,
        pounds: float | Fraction | str | None = ...,
        group: str | None = ...,
    ) -> Outcome:
        """A group leaves its `vehicles`, or every stack of gear of at least so many `pounds`.

        From a vehicle or a dragged pile they take what water, food and coins they can carry. The gear
        becomes a pile. `pick_up` fetches either again.

        Args:
            vehicles: Leave every vehicle and dragged pile.
            pounds: Leave each stack of gear that weighs at least this.
            group: A group's name.
        """

class _Character(MemberSnapshot):
    alive: bool
    awake: bool
    base_max_hp: int
    base_speed: int
    beast: bool
    believed: atlas_position.Position | None
    body_lb: Fraction
    burden: str
    capacity: int
    carried_lb: Fraction
    cause_of_death: str
    coins: int
    con_save: int
    constitution: int
    crew: str
    days_without_food: Fraction
    drunk: Fraction
    eaten: Fraction
    effects: tuple[str, ...]
    exhaustion: int
    features: tuple[str, ...]
    food: Fraction
    food_need: Fraction | None
    foraged: tuple[Literal["water", "food"], ...]
    forages: tuple[Literal["water", "food"], ...]
    gear_lb: Fraction
    group: str
    had_defiled: bool
    hauls: str | None
    hired: bool
    hit_dice: str
    hit_dice_left: int
    hit_dice_spent: str
    hp: int
    id: str
    ignores_heat: bool
    level: int
    max_hp: int
    name: str
    off_screen: bool
    own: dnd5e_state.OwnConditions
    own_body_lb: Fraction | None
    own_choices: tuple[rules_world.Choice, ...]
    own_con_save: int | None
    own_survival: int | None
    own_usual: dnd5e_state.OwnConditions | None
    pack: rules_goods.Pack
    poisoned: bool
    poisoned_until: int
    position: atlas_position.Position | None
    powerful_build: bool
    present: bool
    push_drag_lift: Fraction
    race: str
    rides: str | None
    rolled: dnd5e_state.Rolled | None
    size: Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
    speed: int
    spent_off_sheet: tuple[str, ...]
    starving: bool
    strength: int
    survival: int
    usual_body_lb: Fraction
    usual_survival: int
    wage: Fraction
    ware: str
    water: Fraction
    water_need: Fraction | None
    wisdom: int

class Dnd5eCampaign(Campaign):
    @property
    def party(self) -> Party[_Character]: ...
    def forecast(
        self,
        *,
        route: Route | str | None = ...,
        legs: Sequence[Mapping[str, Any] | Leg] | None = ...,
        start: str | tuple[float, float] | None = ...,
        to: str | tuple[float, float] | None = ...,
        via: Sequence[str | tuple[float, float]] | str | tuple[float, float] = ...,
        heading: Literal[
            "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"
        ]
        | None = ...,
        group: str | None = ...,
        rations: Literal["full", "half", "none"] | None = ...,
        water_ration: Literal["full", "half", "none"] | None = ...,
        ground: str | None = ...,
        guide: str | None = ...,
        weather_table: str | None = ...,
        weather: str | None = ...,
        lost: bool | None = ...,
        hot: bool | None = ...,
        pace: Literal["halted", "slow", "normal", "fast"] | None = ...,
        terrain: Literal["normal", "difficult"] | None = ...,
        hours: int | None = ...,
        shelter: Literal["none", "temporary", "permanent"] | None = ...,
        long_rest: bool | None = ...,
        food_ration: Literal["full", "half", "none"] | None = ...,
        abundance: Literal["none", "very little", "limited", "abundant"] | None = ...,
        forage_water: Literal["none", "very little", "limited", "abundant"] | None = ...,
        forage_food: Literal["none", "very little", "limited", "abundant"] | None = ...,
        land: Literal["clean", "defiled", "unnoticed"] | None = ...,
        share_loads: bool | None = ...,
        travel: Literal["day", "night"] | None = ...,
        foragers: Sequence[str] | str | None = ...,
        days: int | None = ...,
        miles: float | Fraction | str | None = ...,
        runs: int = ...,
        seed: int = ...,
        late: int = ...,
    ) -> Odds:
        """The odds of a journey from here, for the party as it stands. It changes nothing.

        Say how far with `days`, `miles`, `legs` or `route`; with the place to go `to`, and any
        `start` and `via`; or with none, for the rest of the route under way. `days` follow that
        route too, or a `heading`.
        Any condition that `set_conditions` takes may be given, and so may
        `group`, `late`, `runs` and `seed`. 5e also takes `foragers`; SAGA takes `armor_on`,
        `armor_scenes` a day and `combat`.

        Args:
            route: A route's name.
            legs: Such as [{"miles": 40, "oasis": True}]. A leg may set conditions too.
            start: The place where it starts.
            to: The place where it ends.
            via: Places to go by.
            heading: One of the eight points of the compass, such as "northeast".
            group: A group's name.
            rations: How much of every need is served.
            water_ration: How much of the need for water is served.
            ground: Its name in the almanac, or "none".
            guide: Who finds the way, or "none" for no checks.
            weather_table: The table to roll the weather on each morning, or "none".
            weather: Today’s, by its name in the almanac, or "none".
            lost: Whether the way is lost today, in place of a check.
            hot: Whether the day is hot, which doubles water.
            pace: The group's pace.
            terrain: The ground.
            hours: Hours of travel a day.
            shelter: Where they rest.
            long_rest: Whether the night is a long rest.
            food_ration: How much of the need for food is served.
            abundance: How much the land has, of both water and food.
            forage_water: How much water the land has.
            forage_food: How much food the land has.
            land: Whether what is found there is defiled.
            share_loads: Whether the group shares out its load each morning.
            travel: When the group moves.
            foragers: Who forages. The others do not.
            days: How many days.
            miles: How far to go.
            runs: How many journeys to play.
            seed: For the forecast's own dice.
            late: Days that the group is held up, a day short of the end.
        """
    def packing_advice(
        self,
        target: float = ...,
        *,
        aim: Aim = ...,
        spare_days: int = ...,
        budget: float | Fraction | str | None = ...,
        route: Route | str | None = ...,
        legs: Sequence[Mapping[str, Any] | Leg] | None = ...,
        start: str | tuple[float, float] | None = ...,
        to: str | tuple[float, float] | None = ...,
        via: Sequence[str | tuple[float, float]] | str | tuple[float, float] = ...,
        heading: Literal[
            "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"
        ]
        | None = ...,
        group: str | None = ...,
        rations: Literal["full", "half", "none"] | None = ...,
        water_ration: Literal["full", "half", "none"] | None = ...,
        ground: str | None = ...,
        guide: str | None = ...,
        weather_table: str | None = ...,
        weather: str | None = ...,
        lost: bool | None = ...,
        hot: bool | None = ...,
        pace: Literal["halted", "slow", "normal", "fast"] | None = ...,
        terrain: Literal["normal", "difficult"] | None = ...,
        hours: int | None = ...,
        shelter: Literal["none", "temporary", "permanent"] | None = ...,
        long_rest: bool | None = ...,
        food_ration: Literal["full", "half", "none"] | None = ...,
        abundance: Literal["none", "very little", "limited", "abundant"] | None = ...,
        forage_water: Literal["none", "very little", "limited", "abundant"] | None = ...,
        forage_food: Literal["none", "very little", "limited", "abundant"] | None = ...,
        land: Literal["clean", "defiled", "unnoticed"] | None = ...,
        share_loads: bool | None = ...,
        travel: Literal["day", "night"] | None = ...,
        foragers: Sequence[str] | str | None = ...,
        days: int | None = ...,
        miles: float | Fraction | str | None = ...,
        runs: int = ...,
        seed: int = ...,
        late: int = ...,
    ) -> Advice:
        """The water and food with which all arrive fit at the `target` chance, with `spare_days`.

        With `aim="alive"`, the bare minimum with which they arrive at all. The plan is as for
        `forecast`. The load takes the place of the group's shared supplies. With a `budget` in
        ceramic pieces, it is the safest crossing that those can buy, beasts and wagons included,
        with enough left for the tolls and wages.

        Args:
            route: A route's name.
            legs: Such as [{"miles": 40, "oasis": True}]. A leg may set conditions too.
            start: The place where it starts.
            to: The place where it ends.
            via: Places to go by.
            heading: One of the eight points of the compass, such as "northeast".
            group: A group's name.
            rations: How much of every need is served.
            water_ration: How much of the need for water is served.
            ground: Its name in the almanac, or "none".
            guide: Who finds the way, or "none" for no checks.
            weather_table: The table to roll the weather on each morning, or "none".
            weather: Today’s, by its name in the almanac, or "none".
            lost: Whether the way is lost today, in place of a check.
            hot: Whether the day is hot, which doubles water.
            pace: The group's pace.
            terrain: The ground.
            hours: Hours of travel a day.
            shelter: Where they rest.
            long_rest: Whether the night is a long rest.
            food_ration: How much of the need for food is served.
            abundance: How much the land has, of both water and food.
            forage_water: How much water the land has.
            forage_food: How much food the land has.
            land: Whether what is found there is defiled.
            share_loads: Whether the group shares out its load each morning.
            travel: When the group moves.
            foragers: Who forages. The others do not.
            days: How many days.
            miles: How far to go.
            runs: How many journeys to play.
            seed: For the forecast's own dice.
            late: Days that the group is held up, a day short of the end.
        """
    def add_member(
        self,
        name: str,
        *,
        race: str = ...,
        beast: bool = ...,
        crew: str = ...,
        hired: bool = ...,
        wage: float | Fraction | str = ...,
        off_screen: bool = ...,
        drunk: float | Fraction | str = ...,
        features: Sequence[str] | str = ...,
        size: Literal["tiny", "small", "medium", "large", "huge", "gargantuan"] = ...,
        strength: int = ...,
        constitution: int = ...,
        wisdom: int = ...,
        survival: int | None = ...,
        con_save: int | None = ...,
        speed: int = ...,
        max_hp: int = ...,
        hp: int = ...,
        level: int = ...,
        hit_dice: str = ...,
        hit_dice_spent: int | str = ...,
        powerful_build: bool = ...,
        body_lb: float | Fraction | str | None = ...,
        water_need: float | Fraction | str | None = ...,
        food_need: float | Fraction | str | None = ...,
        ignores_heat: bool = ...,
        forages: Sequence[Literal["water", "food"]] | Literal["water", "food"] = ...,
        exhaustion: int = ...,
        days_without_food: float | Fraction | str = ...,
        starving: bool = ...,
        poisoned: bool = ...,
        eaten: float | Fraction | str = ...,
        gear_lb: float | Fraction | str = ...,
        coins: Fraction = ...,
        count: int | None = ...,
        group: str | None = ...,
        water: float | Fraction | str = ...,
        food: float | Fraction | str = ...,
    ) -> Outcome:
        """Add a person or beast. Only the name is needed; a `race` brings its preset.

        With a `count`, or a name such as "12 guards", it is a crew of so many, each with those lines.

        Args:
            name: Its name.
            race: A race or kind of beast. One with a preset brings its figures.
            beast: Whether it is an animal.
            crew: What each of their crew is called, such as "Guard". Empty for none.
            hired: Whether they are hired, and so have no share of the purse.
            wage: Ceramic pieces a day. One who has a wage is hired.
            off_screen: Whether the member is away, and not reckoned.
            drunk: Gallons so far today.
            features: Names from the almanac. Casts are written as in "Goodberry ×2".
            size: The creature's size.
            strength: The score.
            constitution: The score.
            wisdom: The score.
            survival: The whole bonus. None follows Wisdom.
            con_save: The whole bonus. None follows Constitution.
            speed: Walking speed in feet, before any load.
            max_hp: Maximum hit points.
            hp: Hit points now.
            level: The number of hit dice.
            hit_dice: Such as "3d10 + 1d8".
            hit_dice_spent: How many, or which, as "1d6".
            powerful_build: Whether it carries as one size larger.
            body_lb: Body weight in pounds. None follows the size.
            water_need: Gallons on a mild day. None follows the size or build.
            food_need: Pounds a day. None follows the size.
            ignores_heat: Whether heat leaves the need for water alone.
            forages: What the member looks for when all forage.
            exhaustion: The level, from 0 to 6.
            days_without_food: The count so far.
            starving: Whether the member is past the limit without food.
            poisoned: Whether the member is poisoned.
            eaten: Pounds so far today.
            gear_lb: The weight of all gear, in pounds.
            coins: Ceramic pieces.
            count: How many, for a crew.
            group: A group's name.
            water: Gallons of water.
            food: Pounds of food.
        """
    def balance_loads(self, group: str | None = ...) -> Outcome:
        """Move water and food about, for the fastest group and then the fewest encumbered.

        Args:
            group: A group's name.
        """
    def call_rolls(self, *, day: int | None = ...) -> Outcome:
        """Ask the players for tonight's saves. End day rolls for any who have not answered.

        Args:
            day: If given, the call is refused on any other day.
        """
    def change_route(
        self,
        *,
        group: str | None = ...,
        rations: Literal["full", "half", "none"] | None = ...,
        water_ration: Literal["full", "half", "none"] | None = ...,
        ground: str | None = ...,
        guide: str | None = ...,
        weather_table: str | None = ...,
        weather: str | None = ...,
        lost: bool | None = ...,
        hot: bool | None = ...,
        pace: Literal["halted", "slow", "normal", "fast"] | None = ...,
        terrain: Literal["normal", "difficult"] | None = ...,
        hours: int | None = ...,
        shelter: Literal["none", "temporary", "permanent"] | None = ...,
        long_rest: bool | None = ...,
        food_ration: Literal["full", "half", "none"] | None = ...,
        abundance: Literal["none", "very little", "limited", "abundant"] | None = ...,
        forage_water: Literal["none", "very little", "limited", "abundant"] | None = ...,
        forage_food: Literal["none", "very little", "limited", "abundant"] | None = ...,
        land: Literal["clean", "defiled", "unnoticed"] | None = ...,
        share_loads: bool | None = ...,
        travel: Literal["day", "night"] | None = ...,
        foragers: Sequence[str] | str | None = ...,
        legs: Sequence[Mapping[str, Any] | Leg] = ...,
        dry: int | None = ...,
    ) -> Outcome:
        """Change the plan of the route under way, and keep the miles made.

        `legs` take the place of the rest of the way. `dry` is the number of a leg, counting from the
        route's start, whose oasis has no water. If that is a place, it stays dry on the map.

        Args:
            group: A group's name.
            rations: How much of every need is served.
            water_ration: How much of the need for water is served.
            ground: Its name in the almanac, or "none".
            guide: Who finds the way, or "none" for no checks.
            weather_table: The table to roll the weather on each morning, or "none".
            weather: Today’s, by its name in the almanac, or "none".
            lost: Whether the way is lost today, in place of a check.
            hot: Whether the day is hot, which doubles water.
            pace: The group's pace.
            terrain: The ground.
            hours: Hours of travel a day.
            shelter: Where they rest.
            long_rest: Whether the night is a long rest.
            food_ration: How much of the need for food is served.
            abundance: How much the land has, of both water and food.
            forage_water: How much water the land has.
            forage_food: How much food the land has.
            land: Whether what is found there is defiled.
            share_loads: Whether the group shares out its load each morning.
            travel: When the group moves.
            foragers: Who forages. The others do not.
            legs: Such as [{"miles": 40, "oasis": True}]. A leg may set conditions too.
            dry: The number of a leg whose oasis is dry.
        """
    def damage(
        self, member: str | Sequence[str], amount: int, *, count: int | None = ...
    ) -> Outcome:
        """Take hit points off. At 0 a member is unconscious; whether they die is the GM's call.

        Each of a crew takes it. A `count` of them are those with the most hit points.

        Args:
            member: A member's name, or a crew's.
            amount: Hit points.
            count: How many of a crew.
        """
    def edit_member(
        self,
        member: str | Sequence[str],
        *,
        name: str = ...,
        race: str = ...,
        beast: bool = ...,
        crew: str = ...,
        hired: bool = ...,
        wage: float | Fraction | str = ...,
        off_screen: bool = ...,
        drunk: float | Fraction | str = ...,
        features: Sequence[str] | str = ...,
        size: Literal["tiny", "small", "medium", "large", "huge", "gargantuan"] = ...,
        strength: int = ...,
        constitution: int = ...,
        wisdom: int = ...,
        survival: int | None = ...,
        con_save: int | None = ...,
        speed: int = ...,
        max_hp: int = ...,
        hp: int = ...,
        level: int = ...,
        hit_dice: str = ...,
        hit_dice_spent: int | str = ...,
        powerful_build: bool = ...,
        body_lb: float | Fraction | str | None = ...,
        water_need: float | Fraction | str | None = ...,
        food_need: float | Fraction | str | None = ...,
        ignores_heat: bool = ...,
        forages: Sequence[Literal["water", "food"]] | Literal["water", "food"] = ...,
        exhaustion: int = ...,
        days_without_food: float | Fraction | str = ...,
        starving: bool = ...,
        poisoned: bool = ...,
        eaten: float | Fraction | str = ...,
        gear_lb: float | Fraction | str = ...,
        coins: Fraction = ...,
        count: int | None = ...,
    ) -> Outcome:
        """Correct any line of a member's sheet, or of a crew's. A crew's new name is given to each.

        Args:
            member: A member's name, or a crew's.
            name: Its name.
            race: A race or kind of beast. One with a preset brings its figures.
            beast: Whether it is an animal.
            crew: What each of their crew is called, such as "Guard". Empty for none.
            hired: Whether they are hired, and so have no share of the purse.
            wage: Ceramic pieces a day. One who has a wage is hired.
            off_screen: Whether the member is away, and not reckoned.
            drunk: Gallons so far today.
            features: Names from the almanac. Casts are written as in "Goodberry ×2".
            size: The creature's size.
            strength: The score.
            constitution: The score.
            wisdom: The score.
            survival: The whole bonus. None follows Wisdom.
            con_save: The whole bonus. None follows Constitution.
            speed: Walking speed in feet, before any load.
            max_hp: Maximum hit points.
            hp: Hit points now.
            level: The number of hit dice.
            hit_dice: Such as "3d10 + 1d8".
            hit_dice_spent: How many, or which, as "1d6".
            powerful_build: Whether it carries as one size larger.
            body_lb: Body weight in pounds. None follows the size.
            water_need: Gallons on a mild day. None follows the size or build.
            food_need: Pounds a day. None follows the size.
            ignores_heat: Whether heat leaves the need for water alone.
            forages: What the member looks for when all forage.
            exhaustion: The level, from 0 to 6.
            days_without_food: The count so far.
            starving: Whether the member is past the limit without food.
            poisoned: Whether the member is poisoned.
            eaten: Pounds so far today.
            gear_lb: The weight of all gear, in pounds.
            coins: Ceramic pieces.
            count: How many of a crew.
        """
    def end_day(
        self,
        *,
        advantage: Sequence[str] | str = ...,
        disadvantage: Sequence[str] | str = ...,
        bonus: Mapping[str, int] = ...,
        group: str | None = ...,
        rations: Literal["full", "half", "none"] | None = ...,
        water_ration: Literal["full", "half", "none"] | None = ...,
        ground: str | None = ...,
        guide: str | None = ...,
        weather_table: str | None = ...,
        weather: str | None = ...,
        lost: bool | None = ...,
        hot: bool | None = ...,
        pace: Literal["halted", "slow", "normal", "fast"] | None = ...,
        terrain: Literal["normal", "difficult"] | None = ...,
        hours: int | None = ...,
        shelter: Literal["none", "temporary", "permanent"] | None = ...,
        long_rest: bool | None = ...,
        food_ration: Literal["full", "half", "none"] | None = ...,
        abundance: Literal["none", "very little", "limited", "abundant"] | None = ...,
        forage_water: Literal["none", "very little", "limited", "abundant"] | None = ...,
        forage_food: Literal["none", "very little", "limited", "abundant"] | None = ...,
        land: Literal["clean", "defiled", "unnoticed"] | None = ...,
        share_loads: bool | None = ...,
        travel: Literal["day", "night"] | None = ...,
        day: int | None = ...,
        water: Mapping[str, float | Fraction | str] = ...,
        food: Mapping[str, float | Fraction | str] = ...,
        hit_dice: Mapping[str, int | str] = ...,
        rolls: Mapping[str, Sequence[int] | int] = ...,
        march_rolls: Mapping[str, Sequence[int] | int] = ...,
        way_rolls: Mapping[str, Sequence[int] | int] = ...,
        hazard_rolls: Mapping[str, Sequence[int] | int] = ...,
    ) -> Outcome:
        """End the day for everyone. Conditions given here carry over; the rest is for today only.

        `water` and `food` are exact amounts by member. `rolls` are real dice by member: the save, the
        d100 for poison, then hit dice. `march_rolls` are the saves of a forced march,
        `way_rolls` the guide's check, and `hazard_rolls` the saves against the day's hazards.

        Args:
            advantage: Who has advantage on their rolls.
            disadvantage: Who has disadvantage on their rolls.
            bonus: Added to the rolls, by member.
            group: A group's name.
            rations: How much of every need is served.
            water_ration: How much of the need for water is served.
            ground: Its name in the almanac, or "none".
            guide: Who finds the way, or "none" for no checks.
            weather_table: The table to roll the weather on each morning, or "none".
            weather: Today’s, by its name in the almanac, or "none".
            lost: Whether the way is lost today, in place of a check.
            hot: Whether the day is hot, which doubles water.
            pace: The group's pace.
            terrain: The ground.
            hours: Hours of travel a day.
            shelter: Where they rest.
            long_rest: Whether the night is a long rest.
            food_ration: How much of the need for food is served.
            abundance: How much the land has, of both water and food.
            forage_water: How much water the land has.
            forage_food: How much food the land has.
            land: Whether what is found there is defiled.
            share_loads: Whether the group shares out its load each morning.
            travel: When the group moves.
            day: If given, the call is refused on any other day.
            water: Exact gallons, by member.
            food: Exact pounds, by member.
            hit_dice: How many to spend, or which, as "1d6", by member.
            rolls: Real dice, by member.
            march_rolls: Real dice for a forced march, by member.
            way_rolls: Real dice for finding the way, by the guide's name.
            hazard_rolls: Real dice for saves against the day's hazards, by member.
        """
    def forage(
        self,
        member: str,
        supply: Literal["water", "food"],
        abundance: Literal["none", "very little", "limited", "abundant"] | None = ...,
        *,
        day: int | None = ...,
        land: Literal["clean", "defiled", "unnoticed"] | None = ...,
        rolls: Sequence[int] | int = ...,
        advantage: bool = ...,
        disadvantage: bool = ...,
        bonus: int = ...,
    ) -> Outcome:
        """One member looks for "water" or "food". `rolls` are real dice: the d20, then the yield.

        Args:
            member: A member's name.
            supply: What is looked for.
            abundance: How much the land has, of both water and food.
            day: If given, the call is refused on any other day.
            land: Whether what is found there is defiled.
            rolls: Real dice: the d20, then the yield.
            advantage: Whether the roll has advantage.
            disadvantage: Whether the roll has disadvantage.
            bonus: Added to the roll.
        """
    def forage_all(
        self,
        abundance: Literal["none", "very little", "limited", "abundant"] | None = ...,
        *,
        advantage: Sequence[str] | str = ...,
        disadvantage: Sequence[str] | str = ...,
        bonus: Mapping[str, int] = ...,
        day: int | None = ...,
        group: str | None = ...,
        member: str | Sequence[str] | None = ...,
        supply: Literal["water", "food"] | None = ...,
        water_rolls: Mapping[str, Sequence[int] | int] = ...,
        food_rolls: Mapping[str, Sequence[int] | int] = ...,
    ) -> Outcome:
        """Everyone who can looks for what they are set to. Real dice go by member and supply.

        Args:
            abundance: How much the land has, of both water and food.
            advantage: Who has advantage on their rolls.
            disadvantage: Who has disadvantage on their rolls.
            bonus: Added to the rolls, by member.
            day: If given, the call is refused on any other day.
            group: A group's name.
            member: Only this member or crew tries, and the other dice are left for later.
            supply: What is looked for.
            water_rolls: Real dice for water, by member.
            food_rolls: Real dice for food, by member.
        """
    def hazard(
        self,
        name: str = ...,
        *,
        advantage: Sequence[str] | str = ...,
        disadvantage: Sequence[str] | str = ...,
        bonus: Mapping[str, int] = ...,
        day: int | None = ...,
        members: Sequence[str] | str = ...,
        group: str | None = ...,
        failed: Sequence[str] | str | None = ...,
        damage: int | str | None = ...,
        water: float | Fraction | str | str | None = ...,
        dc: int | None = ...,
        save: Literal[
            "constitution",
            "strength",
            "dexterity",
            "intelligence",
            "wisdom",
            "charisma",
            "survival",
        ]
        | None = ...,
        half: bool | None = ...,
        exhaustion: int | None = ...,
        food: float | Fraction | str | str | None = ...,
        rolls: Mapping[str, Sequence[int] | int] = ...,
    ) -> Outcome:
        """A save for a group, or for some `members`, and what failing it costs.

        Name one from the almanac, or give the `dc` and the costs. With no `dc` it strikes them all.
        The app rolls, unless given real dice in `rolls`, or told who `failed`.

        Args:
            name: Its name.
            advantage: Who has advantage on their rolls.
            disadvantage: Who has disadvantage on their rolls.
            bonus: Added to the rolls, by member.
            day: If given, the call is refused on any other day.
            members: Who meets it. By default, the whole group.
            group: A group's name.
            failed: Who failed, if the table has settled it.
            damage: What failure deals, such as "2d6".
            water: The share of their own water that those who fail lose.
            dc: The number to meet. With none, all fail.
            save: The ability, or Survival. By default, Constitution.
            half: Whether success takes half of the damage.
            exhaustion: The levels that failure costs.
            food: The share of their own food that those who fail lose.
            rolls: Real dice, by member.
        """
    def heal(self, member: str | Sequence[str], amount: int, *, count: int | None = ...) -> Outcome:
        """Give hit points back, up to the maximum. Of a crew, those with the fewest come first.

        Args:
            member: A member's name, or a crew's.
            amount: Hit points.
            count: How many of a crew.
        """
    def import_sheets(
        self,
        *,
        members: Sequence[Mapping[str, Any]] | Mapping[str, Any],
        origin: str = ...,
        assumed: Sequence[str] | str = ...,
    ) -> Outcome:
        """Add or update members from sheets already read. `import_members` reads them from files.

        Args:
            members: Each has a `sheet` of the arguments of `add_member`.
            origin: The file's name, for the chronicle.
            assumed: Remarks for the chronicle.
        """
    def march(
        self,
        *,
        day: int | None = ...,
        hours: float | Fraction | str | None = ...,
        miles: float | Fraction | str | None = ...,
        to: str | None = ...,
        group: str | None = ...,
        way_rolls: Mapping[str, Sequence[int] | int] = ...,
    ) -> Outcome:
        """March some of today's `hours`, so many `miles`, or `to` a place on the way, and halt there.

        With none, it goes to the next stop, or for the rest of the day. It is for one `group`, or for
        all that are on the move. End day marches whatever is left.

        Args:
            day: If given, the call is refused on any other day.
            hours: How long to march.
            miles: How far to march.
            to: A place on the way, to march as far as.
            group: A group's name.
            way_rolls: Real dice for finding the way, by the guide's name.
        """
    def pass_days(
        self,
        days: int,
        *,
        day: int | None = ...,
        town: bool = ...,
        stay: bool = ...,
        group: str | None = ...,
        lodging: str | None = ...,
        hit_dice: bool = ...,
    ) -> Outcome:
        """Let days pass as one entry, on the road or in `town`.

        On the road, conditions stay as they are, everyone forages who can, and the hurt spend hit dice
        unless `hit_dice` is False. With `stay` nobody marches. In town everyone rests under a roof with
        all that they can eat and drink, and with `lodging` it is paid for. With `group`, only that one
        stays or is in town. It stops early when someone worsens, or a group arrives, comes to a stop or
        can go no farther, and says why.

        Args:
            days: How many days.
            day: If given, the call is refused on any other day.
            town: Whether the days pass in a town.
            stay: Whether they stay where they are, in camp.
            group: A group's name.
            lodging: To charge for the days: "poor inn", "modest inn" or one of your own.
            hit_dice: Whether the hurt spend hit dice.
        """
    def roll_saves(
        self, member: str, *, day: int | None = ..., rolls: Sequence[int] | int = ...
    ) -> Outcome:
        """Roll a member's d20s for tonight, once. End day uses them, unless it is given others.

        `rolls` are real dice, in order: the forced march, any hazards, and then thirst. The saves
        are those that the member's player knows of, and End day rolls any others.

        Args:
            member: A member's name.
            day: If given, the call is refused on any other day.
            rolls: Real d20s.
        """
    def set_conditions(
        self,
        *,
        group: str | None = ...,
        rations: Literal["full", "half", "none"] | None = ...,
        water_ration: Literal["full", "half", "none"] | None = ...,
        ground: str | None = ...,
        guide: str | None = ...,
        weather_table: str | None = ...,
        weather: str | None = ...,
        lost: bool | None = ...,
        hot: bool | None = ...,
        pace: Literal["halted", "slow", "normal", "fast"] | None = ...,
        terrain: Literal["normal", "difficult"] | None = ...,
        hours: int | None = ...,
        shelter: Literal["none", "temporary", "permanent"] | None = ...,
        long_rest: bool | None = ...,
        food_ration: Literal["full", "half", "none"] | None = ...,
        abundance: Literal["none", "very little", "limited", "abundant"] | None = ...,
        forage_water: Literal["none", "very little", "limited", "abundant"] | None = ...,
        forage_food: Literal["none", "very little", "limited", "abundant"] | None = ...,
        land: Literal["clean", "defiled", "unnoticed"] | None = ...,
        share_loads: bool | None = ...,
        travel: Literal["day", "night"] | None = ...,
        member: str | None = ...,
        own: bool = ...,
    ) -> Outcome:
        """Set conditions for every group, one `group`, or one `member` (None is "as the group").

        `weather` and `lost` are for today only. A `ground` gives the terrain and what there is to find.
        With `own`, a ration is the member's own choice: any more than the GM's comes from their hoard.

        Args:
            group: A group's name.
            rations: How much of every need is served.
            water_ration: How much of the need for water is served.
            ground: Its name in the almanac, or "none".
            guide: Who finds the way, or "none" for no checks.
            weather_table: The table to roll the weather on each morning, or "none".
            weather: Today’s, by its name in the almanac, or "none".
            lost: Whether the way is lost today, in place of a check.
            hot: Whether the day is hot, which doubles water.
            pace: The group's pace.
            terrain: The ground.
            hours: Hours of travel a day.
            shelter: Where they rest.
            long_rest: Whether the night is a long rest.
            food_ration: How much of the need for food is served.
            abundance: How much the land has, of both water and food.
            forage_water: How much water the land has.
            forage_food: How much food the land has.
            land: Whether what is found there is defiled.
            share_loads: Whether the group shares out its load each morning.
            travel: When the group moves.
            member: A member's name.
            own: Whether the ration is the member's own choice.
        """
    def set_house_rules(
        self,
        *,
        reset: bool | None = ...,
        meal_days_before_starving: int | None = ...,
        rest_removes_new_level: bool | None = ...,
        unsheltered_hit_dice: bool | None = ...,
        exhaustion_2024: bool | None = ...,
        poison_percent: int | None = ...,
        yield_die: int | None = ...,
        food_dc: Mapping[str, int] | None = ...,
        water_dc: Mapping[str, int] | None = ...,
        food_needs: Mapping[str, float | Fraction | str] | None = ...,
        water_needs: Mapping[str, float | Fraction | str] | None = ...,
    ) -> Outcome:
        """Change the house rules named. A table may be given in part; `reset` starts from the book.

        Args:
            reset: Whether all go back to the book.
            meal_days_before_starving: Days without food that a full meal takes off.
            rest_removes_new_level: Whether a rest removes a level gained that night.
            unsheltered_hit_dice: Whether hit dice can be spent with no shelter.
            exhaustion_2024: Whether exhaustion follows the 2024 rules.
            poison_percent: The chance of poison on a day with defiled supplies.
            yield_die: The sides of the die that a forager rolls.
            food_dc: The DC to find food, by abundance.
            water_dc: The DC to find water, by abundance.
            food_needs: Pounds a day, by size.
            water_needs: Gallons a day, by size or build.
        """
    def short_rest(
        self,
        hit_dice: Mapping[str, int | str] = ...,
        *,
        shelter: Literal["none", "temporary", "permanent"] | None = ...,
        rolls: Mapping[str, Sequence[int] | int] = ...,
        bonus: Mapping[str, int] = ...,
        exhaustion: bool = ...,
    ) -> Outcome:
        """Spend hit dice now: `{"Korgan": 2}` for the largest, or `{"Korgan": "1d6"}`.

        A member with a feature such as Tireless also sheds a level, and may be named with 0 dice.
        With `exhaustion` False, as in a player's own rest, no level is shed until the day ends.

        Args:
            hit_dice: How many to spend, or which, as "1d6", by member.
            shelter: Where they rest.
            rolls: Real dice, by member.
            bonus: Added to the rolls, by member.
            exhaustion: Whether a feature such as Tireless takes a level off.
        """
    def start_route(
        self,
        route: Route | str | None = ...,
        *,
        legs: Sequence[Mapping[str, Any] | Leg] | None = ...,
        start: str | tuple[float, float] | None = ...,
        to: str | tuple[float, float] | None = ...,
        via: Sequence[str | tuple[float, float]] | str | tuple[float, float] = ...,
        heading: Literal[
            "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"
        ]
        | None = ...,
        group: str | None = ...,
        rations: Literal["full", "half", "none"] | None = ...,
        water_ration: Literal["full", "half", "none"] | None = ...,
        ground: str | None = ...,
        guide: str | None = ...,
        weather_table: str | None = ...,
        weather: str | None = ...,
        lost: bool | None = ...,
        hot: bool | None = ...,
        pace: Literal["halted", "slow", "normal", "fast"] | None = ...,
        terrain: Literal["normal", "difficult"] | None = ...,
        hours: int | None = ...,
        shelter: Literal["none", "temporary", "permanent"] | None = ...,
        long_rest: bool | None = ...,
        food_ration: Literal["full", "half", "none"] | None = ...,
        abundance: Literal["none", "very little", "limited", "abundant"] | None = ...,
        forage_water: Literal["none", "very little", "limited", "abundant"] | None = ...,
        forage_food: Literal["none", "very little", "limited", "abundant"] | None = ...,
        land: Literal["clean", "defiled", "unnoticed"] | None = ...,
        share_loads: bool | None = ...,
        travel: Literal["day", "night"] | None = ...,
        foragers: Sequence[str] | str | None = ...,
    ) -> Outcome:
        """A group sets out from where it is, or from a `start`: `to` a place or a point, on a compass
        `heading`, along `legs`, or on a route by name, such as "Tyr to Urik".

        With a name and `legs`, the route is saved first.

        Args:
            route: A route's name.
            legs: Such as [{"miles": 40, "oasis": True}]. A leg may set conditions too.
            start: The place where it starts.
            to: The place where it ends.
            via: Places to go by.
            heading: One of the eight points of the compass, such as "northeast".
            group: A group's name.
            rations: How much of every need is served.
            water_ration: How much of the need for water is served.
            ground: Its name in the almanac, or "none".
            guide: Who finds the way, or "none" for no checks.
            weather_table: The table to roll the weather on each morning, or "none".
            weather: Today’s, by its name in the almanac, or "none".
            lost: Whether the way is lost today, in place of a check.
            hot: Whether the day is hot, which doubles water.
            pace: The group's pace.
            terrain: The ground.
            hours: Hours of travel a day.
            shelter: Where they rest.
            long_rest: Whether the night is a long rest.
            food_ration: How much of the need for food is served.
            abundance: How much the land has, of both water and food.
            forage_water: How much water the land has.
            forage_food: How much food the land has.
            land: Whether what is found there is defiled.
            share_loads: Whether the group shares out its load each morning.
            travel: When the group moves.
            foragers: Who forages. The others do not.
        """

class _Hero(MemberSnapshot):
    actions: tuple[saga_state.Action, ...]
    agility: int
    alive: bool
    armor: Literal["none", "very light", "light", "medium", "heavy", "very heavy"]
    armor_on: bool
    armor_scene: bool
    armor_worn: bool
    awake: bool
    beast: bool
    believed: atlas_position.Position | None
    build: Literal["small", "ordinary", "half-giant", "kank", "inix", "mekillot"]
    cause_of_death: str
    crew: str
    current_endurance: int
    current_nature: int
    desperations: tuple[saga_state.Desperation, ...]
    dexterity: int
    drunk: Fraction
    eaten: Fraction
    edge: int
    edge_in: tuple[str, ...]
    endurance: int
    features: tuple[str, ...]
    food: Fraction
    group: str
    had_defiled: bool
    hand: tuple[saga_cards.Card, ...]
    hand_size: int
    hauls: str | None
    hired: bool
    hurt: int
    id: str
    last_drunk: rules_world.Ration
    mad: bool
    name: str
    nature: int
    off_screen: bool
    overheated: bool
    owes_desperation: bool
    own: saga_state.OwnConditions
    own_choices: tuple[rules_world.Choice, ...]
    own_usual: saga_state.OwnConditions | None
    pack: rules_goods.Pack
    penalty: int
    perception: int
    position: atlas_position.Position | None
    presence: int
    present: bool
    race: str
    reason: int
    rides: str | None
    scores: tuple[int, ...]
    searched: bool
    spent_off_sheet: tuple[str, ...]
    spirit: int
    strength: int
    unconscious: bool
    wage: Fraction
    ware: str
    water: Fraction
    water_need: Fraction | None
    week: saga_state.Week
    weekly: bool
    wounds: int

class SagaCampaign(Campaign):
    @property
    def party(self) -> Party[_Hero]: ...
    def forecast(
        self,
        *,
        route: Route | str | None = ...,
        legs: Sequence[Mapping[str, Any] | Leg] | None = ...,
        start: str | tuple[float, float] | None = ...,
        to: str | tuple[float, float] | None = ...,
        via: Sequence[str | tuple[float, float]] | str | tuple[float, float] = ...,
        heading: Literal[
            "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"
        ]
        | None = ...,
        group: str | None = ...,
        rations: Literal["full", "half", "none"] | None = ...,
        water_ration: Literal["full", "half", "none"] | None = ...,
        ground: str | None = ...,
        guide: str | None = ...,
        weather_table: str | None = ...,
        weather: str | None = ...,
        lost: bool | None = ...,
        travel: Literal["day", "night", "inactive"] | None = ...,
        terrain: Literal["road", "clear", "hills", "desert", "mountains"] | None = ...,
        forage_water: Literal["none", "very little", "limited", "abundant"] | None = ...,
        armor_on: bool | None = ...,
        days: int | None = ...,
        miles: float | Fraction | str | None = ...,
        runs: int = ...,
        seed: int = ...,
        late: int = ...,
        armor_scenes: int = ...,
        combat: bool = ...,
    ) -> Odds:
        """The odds of a journey from here, for the party as it stands. It changes nothing.

        Say how far with `days`, `miles`, `legs` or `route`; with the place to go `to`, and any
        `start` and `via`; or with none, for the rest of the route under way. `days` follow that
        route too, or a `heading`.
        Any condition that `set_conditions` takes may be given, and so may
        `group`, `late`, `runs` and `seed`. 5e also takes `foragers`; SAGA takes `armor_on`,
        `armor_scenes` a day and `combat`.

        Args:
            route: A route's name.
            legs: Such as [{"miles": 40, "oasis": True}]. A leg may set conditions too.
            start: The place where it starts.
            to: The place where it ends.
            via: Places to go by.
            heading: One of the eight points of the compass, such as "northeast".
            group: A group's name.
            rations: How much of every need is served.
            water_ration: How much of the need for water is served.
            ground: Its name in the almanac, or "none".
            guide: Who finds the way, or "none" for no checks.
            weather_table: The table to roll the weather on each morning, or "none".
            weather: Today’s, by its name in the almanac, or "none".
            lost: Whether the way is lost today, in place of a check.
            travel: When the group moves.
            terrain: The ground.
            forage_water: How much water the land has.
            armor_on: Whether armor is worn.
            days: How many days.
            miles: How far to go.
            runs: How many journeys to play.
            seed: For the forecast's own dice.
            late: Days that the group is held up, a day short of the end.
            armor_scenes: Scenes in armor each day.
            combat: Whether the scene is a fight.
        """
    def packing_advice(
        self,
        target: float = ...,
        *,
        aim: Aim = ...,
        spare_days: int = ...,
        budget: float | Fraction | str | None = ...,
        route: Route | str | None = ...,
        legs: Sequence[Mapping[str, Any] | Leg] | None = ...,
        start: str | tuple[float, float] | None = ...,
        to: str | tuple[float, float] | None = ...,
        via: Sequence[str | tuple[float, float]] | str | tuple[float, float] = ...,
        heading: Literal[
            "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"
        ]
        | None = ...,
        group: str | None = ...,
        rations: Literal["full", "half", "none"] | None = ...,
        water_ration: Literal["full", "half", "none"] | None = ...,
        ground: str | None = ...,
        guide: str | None = ...,
        weather_table: str | None = ...,
        weather: str | None = ...,
        lost: bool | None = ...,
        travel: Literal["day", "night", "inactive"] | None = ...,
        terrain: Literal["road", "clear", "hills", "desert", "mountains"] | None = ...,
        forage_water: Literal["none", "very little", "limited", "abundant"] | None = ...,
        armor_on: bool | None = ...,
        days: int | None = ...,
        miles: float | Fraction | str | None = ...,
        runs: int = ...,
        seed: int = ...,
        late: int = ...,
        armor_scenes: int = ...,
        combat: bool = ...,
    ) -> Advice:
        """The water and food with which all arrive fit at the `target` chance, with `spare_days`.

        With `aim="alive"`, the bare minimum with which they arrive at all. The plan is as for
        `forecast`. The load takes the place of the group's shared supplies. With a `budget` in
        ceramic pieces, it is the safest crossing that those can buy, beasts and wagons included,
        with enough left for the tolls and wages.

        Args:
            route: A route's name.
            legs: Such as [{"miles": 40, "oasis": True}]. A leg may set conditions too.
            start: The place where it starts.
            to: The place where it ends.
            via: Places to go by.
            heading: One of the eight points of the compass, such as "northeast".
            group: A group's name.
            rations: How much of every need is served.
            water_ration: How much of the need for water is served.
            ground: Its name in the almanac, or "none".
            guide: Who finds the way, or "none" for no checks.
            weather_table: The table to roll the weather on each morning, or "none".
            weather: Today’s, by its name in the almanac, or "none".
            lost: Whether the way is lost today, in place of a check.
            travel: When the group moves.
            terrain: The ground.
            forage_water: How much water the land has.
            armor_on: Whether armor is worn.
            days: How many days.
            miles: How far to go.
            runs: How many journeys to play.
            seed: For the forecast's own dice.
            late: Days that the group is held up, a day short of the end.
            armor_scenes: Scenes in armor each day.
            combat: Whether the scene is a fight.
        """
    def act(
        self,
        member: str,
        ability: Literal[
            "agility",
            "dexterity",
            "endurance",
            "strength",
            "reason",
            "perception",
            "spirit",
            "presence",
        ],
        difficulty: int | str = ...,
        card: Card | str | None = ...,
        *,
        flips: Sequence[Card | str] | Card | str = ...,
        edge: Card | str | None = ...,
        drawn: Card | str | None = ...,
        own_deck: bool = ...,
        wait: bool = ...,
        name: str = ...,
        opposition: int = ...,
        penalised: bool | None = ...,
        has_edge: bool | None = ...,
    ) -> Outcome:
        """Call an action and play its card. It waits at the Edge, if that is offered and not given.

        Args:
            member: A member's name.
            ability: The ability that is tried.
            difficulty: A number, or a name such as "average".
            card: A card, such as "7 of swords".
            flips: Real cards flipped after a trump, in order.
            edge: The card that is added as the Edge.
            drawn: The real card, or its aura, that is drawn after a failure.
            own_deck: Whether the cards given are real ones.
            wait: Whether to wait for real cards that are not given.
            name: What is being tried.
            opposition: Added to the difficulty.
            penalised: Whether lost Endurance counts against it.
            has_edge: Whether the hero's Edge applies.
        """
    def add_member(
        self,
        name: str,
        *,
        race: str = ...,
        beast: bool = ...,
        crew: str = ...,
        hired: bool = ...,
        wage: float | Fraction | str = ...,
        off_screen: bool = ...,
        drunk: float | Fraction | str = ...,
        features: Sequence[str] | str = ...,
        agility: int = ...,
        dexterity: int = ...,
        endurance: int = ...,
        strength: int = ...,
        reason: int = ...,
        perception: int = ...,
        spirit: int = ...,
        presence: int = ...,
        nature: int = ...,
        hand_size: int = ...,
        wounds: int = ...,
        hurt: int = ...,
        edge: int = ...,
        edge_in: Sequence[str] | str = ...,
        armor: Literal["none", "very light", "light", "medium", "heavy", "very heavy"] = ...,
        armor_on: bool = ...,
        build: Literal["small", "ordinary", "half-giant", "kank", "inix", "mekillot"] = ...,
        weekly: bool = ...,
        water_need: float | Fraction | str | None = ...,
        current_endurance: int = ...,
        overheated: bool = ...,
        count: int | None = ...,
        group: str | None = ...,
        water: float | Fraction | str = ...,
        food: float | Fraction | str = ...,
        quests: int = ...,
    ) -> Outcome:
        """Add a hero or beast, and deal a hand. Only the name is needed; a `race` brings its preset.

        With a `count`, or a name such as "12 guards", it is a crew of so many, who hold no cards.

        Args:
            name: Its name.
            race: A race or kind of beast. One with a preset brings its figures.
            beast: Whether it is an animal.
            crew: What each of their crew is called, such as "Guard". Empty for none.
            hired: Whether they are hired, and so have no share of the purse.
            wage: Ceramic pieces a day. One who has a wage is hired.
            off_screen: Whether the member is away, and not reckoned.
            drunk: Gallons so far today.
            features: Names from the almanac. Casts are written as in "Goodberry ×2".
            agility: The score.
            dexterity: The score.
            endurance: The score.
            strength: The score.
            reason: The score.
            perception: The score.
            spirit: The score.
            presence: The score.
            nature: The score.
            hand_size: Cards in a full hand.
            wounds: Cards lost.
            hurt: The damage taken by one who has no hand.
            edge: The highest card that can be added as an Edge.
            edge_in: The actions that the Edge is for. With none, all.
            armor: The weight of armor that the hero owns.
            armor_on: Whether armor is worn.
            build: Whose need for water it has.
            weekly: Whether water is reckoned by the week.
            water_need: Gallons on a mild day. None follows the size or build.
            current_endurance: Endurance as it stands now.
            overheated: Whether armor has overheated the hero.
            count: How many, for a crew.
            group: A group's name.
            water: Gallons of water.
            food: Pounds of food.
            quests: Quests completed, which give the hand size.
        """
    def armor_scene(
        self,
        members: Sequence[str] | str = ...,
        *,
        day: int | None = ...,
        group: str | None = ...,
        combat: bool = ...,
        skilled: Sequence[str] | str = ...,
        degrees: int = ...,
    ) -> Outcome:
        """Call an Endurance action for everyone in armor, or for the `members` named.

        Args:
            members: Who takes part.
            day: If given, the call is refused on any other day.
            group: A group's name.
            combat: Whether the scene is a fight.
            skilled: Who has a skill that fits.
            degrees: Steps of difficulty to add, or to take off.
        """
    def call_action(
        self,
        member: str,
        ability: Literal[
            "agility",
            "dexterity",
            "endurance",
            "strength",
            "reason",
            "perception",
            "spirit",
            "presence",
        ],
        difficulty: int | str = ...,
        *,
        name: str = ...,
        opposition: int = ...,
        penalised: bool | None = ...,
        has_edge: bool | None = ...,
    ) -> Outcome:
        """Call for an action, which waits until it is played.

        Args:
            member: A member's name.
            ability: The ability that is tried.
            difficulty: A number, or a name such as "average".
            name: What is being tried.
            opposition: Added to the difficulty.
            penalised: Whether lost Endurance counts against it.
            has_edge: Whether the hero's Edge applies.
        """
    def call_desperation(self, member: str, lack: str = ...) -> Outcome:
        """Call a desperation check for any lack: food, an antidote, air.

        Args:
            member: A member's name.
            lack: What the hero goes without.
        """
    def change_route(
        self,
        *,
        group: str | None = ...,
        rations: Literal["full", "half", "none"] | None = ...,
        water_ration: Literal["full", "half", "none"] | None = ...,
        ground: str | None = ...,
        guide: str | None = ...,
        weather_table: str | None = ...,
        weather: str | None = ...,
        lost: bool | None = ...,
        travel: Literal["day", "night", "inactive"] | None = ...,
        terrain: Literal["road", "clear", "hills", "desert", "mountains"] | None = ...,
        forage_water: Literal["none", "very little", "limited", "abundant"] | None = ...,
        armor_on: bool | None = ...,
        legs: Sequence[Mapping[str, Any] | Leg] = ...,
        dry: int | None = ...,
    ) -> Outcome:
        """Change the plan of the route under way, and keep the miles made.

        `legs` take the place of the rest of the way. `dry` is the number of a leg, counting from the
        route's start, whose oasis has no water. If that is a place, it stays dry on the map.

        Args:
            group: A group's name.
            rations: How much of every need is served.
            water_ration: How much of the need for water is served.
            ground: Its name in the almanac, or "none".
            guide: Who finds the way, or "none" for no checks.
            weather_table: The table to roll the weather on each morning, or "none".
            weather: Today’s, by its name in the almanac, or "none".
            lost: Whether the way is lost today, in place of a check.
            travel: When the group moves.
            terrain: The ground.
            forage_water: How much water the land has.
            armor_on: Whether armor is worn.
            legs: Such as [{"miles": 40, "oasis": True}]. A leg may set conditions too.
            dry: The number of a leg whose oasis is dry.
        """
    def deal(self, member: str | None = ..., cards: int | None = ...) -> Outcome:
        """Deal a fresh hand to one hero or to all. `cards` also sets the hand size.

        Args:
            member: A member's name.
            cards: The hand to give.
        """
    def draw(self, count: int = ...) -> Outcome:
        """Turn over cards from the pile, and read their auras.

        Args:
            count: How many cards.
        """
    def edit_action(
        self,
        member: str,
        *,
        action: str | None = ...,
        difficulty: int | str = ...,
        penalised: bool = ...,
        has_edge: bool = ...,
    ) -> Outcome:
        """Change the difficulty of a waiting action, or switch its penalty or Edge.

        Args:
            member: A member's name.
            action: The id of a waiting action. By default, the hero's first.
            difficulty: A number, or a name such as "average".
            penalised: Whether lost Endurance counts against it.
            has_edge: Whether the hero's Edge applies.
        """
    def edit_member(
        self,
        member: str | Sequence[str],
        *,
        name: str = ...,
        race: str = ...,
        beast: bool = ...,
        crew: str = ...,
        hired: bool = ...,
        wage: float | Fraction | str = ...,
        off_screen: bool = ...,
        drunk: float | Fraction | str = ...,
        features: Sequence[str] | str = ...,
        agility: int = ...,
        dexterity: int = ...,
        endurance: int = ...,
        strength: int = ...,
        reason: int = ...,
        perception: int = ...,
        spirit: int = ...,
        presence: int = ...,
        nature: int = ...,
        hand_size: int = ...,
        wounds: int = ...,
        hurt: int = ...,
        edge: int = ...,
        edge_in: Sequence[str] | str = ...,
        armor: Literal["none", "very light", "light", "medium", "heavy", "very heavy"] = ...,
        armor_on: bool = ...,
        build: Literal["small", "ordinary", "half-giant", "kank", "inix", "mekillot"] = ...,
        weekly: bool = ...,
        water_need: float | Fraction | str | None = ...,
        current_endurance: int = ...,
        overheated: bool = ...,
        count: int | None = ...,
        armor_worn: bool = ...,
    ) -> Outcome:
        """Correct any line of a hero's sheet or a crew's, or take armor off and put it on.

        Args:
            member: A member's name, or a crew's.
            name: Its name.
            race: A race or kind of beast. One with a preset brings its figures.
            beast: Whether it is an animal.
            crew: What each of their crew is called, such as "Guard". Empty for none.
            hired: Whether they are hired, and so have no share of the purse.
            wage: Ceramic pieces a day. One who has a wage is hired.
            off_screen: Whether the member is away, and not reckoned.
            drunk: Gallons so far today.
            features: Names from the almanac. Casts are written as in "Goodberry ×2".
            agility: The score.
            dexterity: The score.
            endurance: The score.
            strength: The score.
            reason: The score.
            perception: The score.
            spirit: The score.
            presence: The score.
            nature: The score.
            hand_size: Cards in a full hand.
            wounds: Cards lost.
            hurt: The damage taken by one who has no hand.
            edge: The highest card that can be added as an Edge.
            edge_in: The actions that the Edge is for. With none, all.
            armor: The weight of armor that the hero owns.
            armor_on: Whether armor is worn.
            build: Whose need for water it has.
            weekly: Whether water is reckoned by the week.
            water_need: Gallons on a mild day. None follows the size or build.
            current_endurance: Endurance as it stands now.
            overheated: Whether armor has overheated the hero.
            count: How many of a crew.
            armor_worn: Whether armor that is now off still counts as worn today.
        """
    def end_day(
        self,
        *,
        group: str | None = ...,
        rations: Literal["full", "half", "none"] | None = ...,
        water_ration: Literal["full", "half", "none"] | None = ...,
        ground: str | None = ...,
        guide: str | None = ...,
        weather_table: str | None = ...,
        weather: str | None = ...,
        lost: bool | None = ...,
        travel: Literal["day", "night", "inactive"] | None = ...,
        terrain: Literal["road", "clear", "hills", "desert", "mountains"] | None = ...,
        forage_water: Literal["none", "very little", "limited", "abundant"] | None = ...,
        day: int | None = ...,
        water: Mapping[str, float | Fraction | str] = ...,
        cards: Mapping[str, Sequence[Card | str] | Card | str] = ...,
        way_cards: Mapping[str, Sequence[Card | str] | Card | str] = ...,
    ) -> Outcome:
        """End the day for everyone. Conditions given here carry over; the rest is for today only.

        `water` is exact gallons by hero. `cards` are real cards, or just their auras, by hero.
        `way_cards` are the real cards of the guide's action: the top card, and then any flips.

        Args:
            group: A group's name.
            rations: How much of every need is served.
            water_ration: How much of the need for water is served.
            ground: Its name in the almanac, or "none".
            guide: Who finds the way, or "none" for no checks.
            weather_table: The table to roll the weather on each morning, or "none".
            weather: Today’s, by its name in the almanac, or "none".
            lost: Whether the way is lost today, in place of a check.
            travel: When the group moves.
            terrain: The ground.
            forage_water: How much water the land has.
            day: If given, the call is refused on any other day.
            water: Exact gallons, by member.
            cards: Real cards, or their auras, by hero.
            way_cards: Real cards for finding the way, by the guide's name.
        """
    def end_desperation(self, member: str, lack: str = ...) -> Outcome:
        """End a hero's desperation or madness over one lack.

        Args:
            member: A member's name.
            lack: What the hero goes without.
        """
    def hazard(
        self,
        name: str = ...,
        *,
        ask: bool = ...,
        day: int | None = ...,
        members: Sequence[str] | str = ...,
        group: str | None = ...,
        failed: Sequence[str] | str | None = ...,
        damage: int | str | None = ...,
        water: float | Fraction | str | str | None = ...,
        ability: Literal[
            "agility",
            "dexterity",
            "endurance",
            "strength",
            "reason",
            "perception",
            "spirit",
            "presence",
        ]
        | None = ...,
        difficulty: int | str | None = ...,
        endurance: int | None = ...,
        draw: bool | None = ...,
    ) -> Outcome:
        """Call an action for each of a group, or of some `members`, with what failing it costs.

        Name one from the almanac, or give the `difficulty` and the costs. With none it strikes them
        all. Say who `failed`, and no cards are played.

        Args:
            name: Its name.
            ask: In SAGA, whether a hazard’s damage waits for `pay_wound`, or the cheapest cards pay it.
            day: If given, the call is refused on any other day.
            members: Who meets it. By default, the whole group.
            group: A group's name.
            failed: Who failed, if the table has settled it.
            damage: What failure deals, such as "2d6".
            water: The share of their own water that those who fail lose.
            ability: The ability that is tried.
            difficulty: A number, or a name such as "average".
            endurance: The points that failure costs.
            draw: Whether failure costs a draw, as on about half water.
        """
    def heal(
        self, member: str | Sequence[str], cards: int = ..., *, count: int | None = ...
    ) -> Outcome:
        """Give back cards that were lost to wounds. One who has no hand is healed in full.

        Args:
            member: A member's name, or a crew's.
            cards: How many cards.
            count: How many of a crew.
        """
    def import_sheets(
        self,
        *,
        members: Sequence[Mapping[str, Any]] | Mapping[str, Any],
        origin: str = ...,
        assumed: Sequence[str] | str = ...,
    ) -> Outcome:
        """Add or update members from sheets already read. `import_members` reads them from files.

        Args:
            members: Each has a `sheet` of the arguments of `add_member`.
            origin: The file's name, for the chronicle.
            assumed: Remarks for the chronicle.
        """
    def march(
        self,
        *,
        day: int | None = ...,
        hours: float | Fraction | str | None = ...,
        miles: float | Fraction | str | None = ...,
        to: str | None = ...,
        group: str | None = ...,
        way_cards: Mapping[str, Sequence[Card | str] | Card | str] = ...,
    ) -> Outcome:
        """March some of today's `hours`, so many `miles`, or `to` a place on the way, and halt there.

        With none, it goes to the next stop, or for the rest of the day. It is for one `group`, or for
        all that are on the move. End day marches whatever is left.

        Args:
            day: If given, the call is refused on any other day.
            hours: How long to march.
            miles: How far to march.
            to: A place on the way, to march as far as.
            group: A group's name.
            way_cards: Real cards for finding the way, by the guide's name.
        """
    def pass_days(
        self,
        days: int,
        *,
        day: int | None = ...,
        town: bool = ...,
        stay: bool = ...,
        group: str | None = ...,
        lodging: str | None = ...,
    ) -> Outcome:
        """Let days pass as one entry, on the road or in `town`.

        On the road, conditions stay as they are, and with `stay` nobody marches. In town everyone rests
        under a roof with all that they can eat and drink, and with `lodging` it is paid for. With
        `group`, only that one stays or is in town. It stops early when someone worsens, a decision is
        owed, a prepared note comes up, or a group arrives, comes to a stop or can go no farther,
        and says why.

        Args:
            days: How many days.
            day: If given, the call is refused on any other day.
            town: Whether the days pass in a town.
            stay: Whether they stay where they are, in camp.
            group: A group's name.
            lodging: To charge for the days: "poor inn", "modest inn" or one of your own.
        """
    def pay_wound(
        self,
        member: str,
        cards: Sequence[Card | str] | Card | str = ...,
        *,
        action: str | None = ...,
    ) -> Outcome:
        """Give up `cards` for a hazard's damage that waits; left out, the fewest that will do.

        Args:
            member: A member's name.
            cards: Which cards.
            action: The id of a waiting action. By default, the hero's first.
        """
    def play(
        self,
        member: str,
        card: Card | str | None = ...,
        *,
        flips: Sequence[Card | str] | Card | str = ...,
        edge: Card | str | None = ...,
        drawn: Card | str | None = ...,
        own_deck: bool = ...,
        wait: bool = ...,
        ask: bool = ...,
        action: str | None = ...,
    ) -> Outcome:
        """Play a card for an action that is waiting, such as a desperation or armor check.

        Args:
            member: A member's name.
            card: A card, such as "7 of swords".
            flips: Real cards flipped after a trump, in order.
            edge: The card that is added as the Edge.
            drawn: The real card, or its aura, that is drawn after a failure.
            own_deck: Whether the cards given are real ones.
            wait: Whether to wait for real cards that are not given.
            ask: In SAGA, whether a hazard’s damage waits for `pay_wound`, or the cheapest cards pay it.
            action: The id of a waiting action. By default, the hero's first.
        """
    def play_all(self, *, members: Sequence[str] | str = ...) -> Outcome:
        """The app plays every check that waits for a card: the lowest that will do, or its best try.

        With `members`, it plays only theirs. The cheapest cards pay for any damage.

        Args:
            members: Who takes part.
        """
    def play_edge(
        self,
        member: str,
        card: Card | str | None = ...,
        *,
        ask: bool = ...,
        action: str | None = ...,
        drawn: Card | str | None = ...,
        wait: bool = ...,
    ) -> Outcome:
        """Add the Edge card or, with none, go without. After a success it changes no result.

        Args:
            member: A member's name.
            card: A card, such as "7 of swords".
            ask: In SAGA, whether a hazard’s damage waits for `pay_wound`, or the cheapest cards pay it.
            action: The id of a waiting action. By default, the hero's first.
            drawn: The real card, or its aura, that is drawn after a failure.
            wait: Whether to wait for real cards that are not given.
        """
    def reset_desperation(self, thirst_has_killed: bool = ...) -> Outcome:
        """Put desperation checks back to Average after a death of thirst, or make them Challenging.

        Args:
            thirst_has_killed: Whether checks are Challenging.
        """
    def reveal(
        self,
        member: str,
        card: Card | str,
        *,
        ask: bool = ...,
        action: str | None = ...,
        wait: bool = ...,
    ) -> Outcome:
        """Give the real card that an action waits for: a flip, or the draw after a failure.

        Args:
            member: A member's name.
            card: A card, such as "7 of swords".
            ask: In SAGA, whether a hazard’s damage waits for `pay_wound`, or the cheapest cards pay it.
            action: The id of a waiting action. By default, the hero's first.
            wait: Whether to wait for real cards that are not given.
        """
    def search(
        self,
        member: str,
        card: Card | str | None = ...,
        *,
        flips: Sequence[Card | str] | Card | str = ...,
        edge: Card | str | None = ...,
        drawn: Card | str | None = ...,
        own_deck: bool = ...,
        wait: bool = ...,
        day: int | None = ...,
    ) -> Outcome:
        """A hero looks for water, and what is found goes into the containers.

        With no `card`, the action waits to be played.

        Args:
            member: A member's name.
            card: A card, such as "7 of swords".
            flips: Real cards flipped after a trump, in order.
            edge: The card that is added as the Edge.
            drawn: The real card, or its aura, that is drawn after a failure.
            own_deck: Whether the cards given are real ones.
            wait: Whether to wait for real cards that are not given.
            day: If given, the call is refused on any other day.
        """
    def search_all(self, *, day: int | None = ..., group: str | None = ...) -> Outcome:
        """Everyone who can looks for water. The app plays their cards, unless the table has its own.

        Args:
            day: If given, the call is refused on any other day.
            group: A group's name.
        """
    def set_conditions(
        self,
        *,
        group: str | None = ...,
        rations: Literal["full", "half", "none"] | None = ...,
        water_ration: Literal["full", "half", "none"] | None = ...,
        ground: str | None = ...,
        guide: str | None = ...,
        weather_table: str | None = ...,
        weather: str | None = ...,
        lost: bool | None = ...,
        travel: Literal["day", "night", "inactive"] | None = ...,
        terrain: Literal["road", "clear", "hills", "desert", "mountains"] | None = ...,
        forage_water: Literal["none", "very little", "limited", "abundant"] | None = ...,
        member: str | None = ...,
        own: bool = ...,
    ) -> Outcome:
        """Set conditions for every group, one `group`, or one `member` (None is "as the group").

        `weather` and `lost` are for today only. A `ground` gives the terrain and what there is to find.
        With `own`, a ration is the member's own choice: any more than the GM's comes from their hoard.

        Args:
            group: A group's name.
            rations: How much of every need is served.
            water_ration: How much of the need for water is served.
            ground: Its name in the almanac, or "none".
            guide: Who finds the way, or "none" for no checks.
            weather_table: The table to roll the weather on each morning, or "none".
            weather: Today’s, by its name in the almanac, or "none".
            lost: Whether the way is lost today, in place of a check.
            travel: When the group moves.
            terrain: The ground.
            forage_water: How much water the land has.
            member: A member's name.
            own: Whether the ration is the member's own choice.
        """
    def set_house_rules(
        self,
        *,
        reset: bool | None = ...,
        dragons_by_value: bool | None = ...,
        desperate_under_half: bool | None = ...,
        water_needs: Mapping[str, float | Fraction | str] | None = ...,
        search_difficulty: Mapping[str, int | str] | None = ...,
        search_gallons: Mapping[str, float | Fraction | str] | None = ...,
    ) -> Outcome:
        """Change the house rules named. A table may be given in part; `reset` starts from the book.

        Args:
            reset: Whether all go back to the book.
            dragons_by_value: Whether a Dragon's aura goes by its value.
            desperate_under_half: Whether a check is owed on less than half.
            water_needs: Gallons a day, by size or build.
            search_difficulty: Of a search for water, by how much the land has.
            search_gallons: What a search finds, by how much the land has.
        """
    def shuffle(self) -> Outcome:
        """Shuffle the discards back into the pile."""
    def start_route(
        self,
        route: Route | str | None = ...,
        *,
        legs: Sequence[Mapping[str, Any] | Leg] | None = ...,
        start: str | tuple[float, float] | None = ...,
        to: str | tuple[float, float] | None = ...,
        via: Sequence[str | tuple[float, float]] | str | tuple[float, float] = ...,
        heading: Literal[
            "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"
        ]
        | None = ...,
        group: str | None = ...,
        rations: Literal["full", "half", "none"] | None = ...,
        water_ration: Literal["full", "half", "none"] | None = ...,
        ground: str | None = ...,
        guide: str | None = ...,
        weather_table: str | None = ...,
        weather: str | None = ...,
        lost: bool | None = ...,
        travel: Literal["day", "night", "inactive"] | None = ...,
        terrain: Literal["road", "clear", "hills", "desert", "mountains"] | None = ...,
        forage_water: Literal["none", "very little", "limited", "abundant"] | None = ...,
        armor_on: bool | None = ...,
    ) -> Outcome:
        """A group sets out from where it is, or from a `start`: `to` a place or a point, on a compass
        `heading`, along `legs`, or on a route by name, such as "Tyr to Urik".

        With a name and `legs`, the route is saved first.

        Args:
            route: A route's name.
            legs: Such as [{"miles": 40, "oasis": True}]. A leg may set conditions too.
            start: The place where it starts.
            to: The place where it ends.
            via: Places to go by.
            heading: One of the eight points of the compass, such as "northeast".
            group: A group's name.
            rations: How much of every need is served.
            water_ration: How much of the need for water is served.
            ground: Its name in the almanac, or "none".
            guide: Who finds the way, or "none" for no checks.
            weather_table: The table to roll the weather on each morning, or "none".
            weather: Today’s, by its name in the almanac, or "none".
            lost: Whether the way is lost today, in place of a check.
            travel: When the group moves.
            terrain: The ground.
            forage_water: How much water the land has.
            armor_on: Whether armor is worn.
        """
    def use_own_deck(self, own: bool = ...) -> Outcome:
        """Play with the table's real cards and track no hands; or, with False, deal hands again.

        Args:
            own: Whether the table has its own deck.
        """
    def waive(self, member: str, *, action: str | None = ...) -> Outcome:
        """Drop an action that is waiting. Any cards that it holds are discarded.

        Args:
            member: A member's name.
            action: The id of a waiting action. By default, the hero's first.
        """
    def waive_desperation(self, member: str | None = ...) -> Outcome:
        """Let one hero, or everyone, off the desperation checks that they owe.

        Args:
            member: A member's name.
        """
    def wound(
        self,
        member: str | Sequence[str],
        damage: int,
        cards: Sequence[Card | str] | Card | str = ...,
        *,
        count: int | None = ...,
    ) -> Outcome:
        """Pay for damage with `cards` worth at least as much; left out, the fewest that will do.

        One who has no hand takes it against their Endurance. Of a crew, the best off take it first.

        Args:
            member: A member's name, or a crew's.
            damage: Points, to be paid in cards.
            cards: Which cards.
            count: How many of a crew.
        """

def campaign_of(repo: Repository) -> Campaign: ...
