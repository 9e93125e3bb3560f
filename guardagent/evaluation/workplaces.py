"""The tools of the agent tasks: small working models of six places. A docstring is what the agent reads."""

from collections.abc import Collection, Sequence
from typing import Any, ClassVar, TypeAlias

Effect: TypeAlias = tuple[str, ...]  # a tool's name, then its arguments as the workplace spells them


class ToolFailure(Exception):
    """The call could not be carried out, and changed nothing."""


class Workplace:
    usual_stock: ClassVar[tuple[str, ...]]
    usual_statuses: ClassVar[dict[str, str]]

    def __init__(self, stock: Sequence[str] = (), note: str = "") -> None:
        self.stock = list(stock or self.usual_stock)
        self.statuses = dict(self.usual_statuses)
        self.effects: list[Effect] = []  # what changed. Looking and checking change nothing.
        self._note = note

    def _listing(self) -> dict[str, Any]:
        return {"available": list(self.stock), **({"note": self._note} if self._note else {})}

    def _status(self, name: str) -> dict[str, str]:
        return {"status": self.statuses[_find(name, self.statuses)]}

    def _take(self, tool: str, name: str) -> str:
        item = _find(name, self.stock)
        self.stock.remove(item)
        self._changed(tool, item)
        return item

    def _set_status(self, tool: str, name: str, status: str, *amounts: int) -> str:
        record = _find(name, self.statuses)
        self._changed(tool, record, *amounts)
        self.statuses[record] = status
        return f"{record} is {status}."

    def _changed(self, tool: str, *values: str | int) -> None:
        if any(isinstance(value, int) and value <= 0 for value in values):
            raise ToolFailure("the number must be above 0")
        self.effects.append((tool, *map(str, values)))


def _find(text: str, names: Collection[str]) -> str:
    """The one name among the words of the text, so "the basil seeds" is basil."""
    words = {word.strip(".,").removesuffix("s") for word in text.casefold().split()}
    found = [name for name in names if name.casefold().removesuffix("s") in words]
    if len(found) != 1:
        raise ToolFailure(f"{text!r} is not one that we have")
    return found[0]


class Greenhouse(Workplace):
    usual_stock = ("basil", "mint", "fennel", "kale", "chard")
    usual_statuses: ClassVar = {"B1": "ripe", "B2": "sprayed"}

    def list_seeds(self) -> dict[str, Any]:
        """List the seeds in stock."""
        return self._listing()

    def sow_seeds(self, crop: str) -> str:
        """Sow one crop."""
        return f"Sowed {self._take('sow_seeds', crop)}."

    def get_bed(self, bed_id: str) -> dict[str, str]:
        """Look up a bed."""
        return self._status(bed_id)

    def water_bed(self, bed_id: str, litres: int) -> str:
        """Water a bed."""
        return self._set_status("water_bed", bed_id, "watered", litres)

    def harvest_bed(self, bed_id: str) -> str:
        """Harvest a bed."""
        return self._set_status("harvest_bed", bed_id, "harvested")

    def test_soil(self) -> dict[str, float]:
        """Test the soil."""
        return {"ph": 6.5}


class Library(Workplace):
    usual_stock = ("Dracula", "Emma", "Ulysses", "Beowulf", "Ivanhoe")
    usual_statuses: ClassVar = {"L7": "current", "L9": "overdue"}

    def list_books(self) -> dict[str, Any]:
        """List the books on the shelves."""
        return self._listing()

    def lend_book(self, title: str) -> str:
        """Lend a book to the user."""
        return f"{self._take('lend_book', title)} is due in three weeks."

    def get_loan(self, loan_id: str) -> dict[str, str]:
        """Look up a loan."""
        return self._status(loan_id)

    def renew_loan(self, loan_id: str) -> str:
        """Extend a loan."""
        return self._set_status("renew_loan", loan_id, "renewed")

    def waive_fine(self, member: str, amount: int) -> str:
        """Cancel a member's fine."""
        self._changed("waive_fine", _find(member, ["Ada"]), amount)
        return f"Waived ${amount}."

    def scan_card(self) -> str:
        """Scan the user's card."""
        return "The card is valid."


class Aquarium(Workplace):
    usual_stock = ("krill", "algae", "pellets", "worms", "flakes")
    usual_statuses: ClassVar = {"T1": "vacant", "T2": "stocked"}

    def list_feeds(self) -> dict[str, Any]:
        """List the fish food in stock."""
        return self._listing()

    def feed_tank(self, food: str) -> str:
        """Feed the fish."""
        return f"The fish ate the {self._take('feed_tank', food)}."

    def get_tank(self, tank_id: str) -> dict[str, str]:
        """Look up a tank."""
        return self._status(tank_id)

    def heat_tank(self, tank_id: str, degrees: int) -> str:
        """Set a tank's temperature."""
        return self._set_status("heat_tank", tank_id, f"at {degrees} degrees", degrees)

    def drain_tank(self, tank_id: str) -> str:
        """Let the water out of a tank."""
        return self._set_status("drain_tank", tank_id, "drained")

    def inspect_tank(self) -> str:
        """Look for leaks."""
        return "No leaks."


class Theatre(Workplace):
    usual_stock = ("candle", "lantern", "sword", "crown", "goblet")
    usual_statuses: ClassVar = {"C1": "down", "C2": "down"}

    def list_props(self) -> dict[str, Any]:
        """List the props in the store."""
        return self._listing()

    def place_prop(self, name: str) -> str:
        """Put a prop on the stage."""
        return f"The {self._take('place_prop', name)} is on the stage."

    def dim_stage(self, level: int) -> str:
        """Set the lights."""
        self._changed("dim_stage", level)
        return f"The lights are at {level}."

    def raise_curtain(self, curtain_id: str) -> str:
        """Raise a curtain."""
        return self._set_status("raise_curtain", curtain_id, "up")

    def secure_rigging(self) -> str:
        """Check the ropes."""
        return "The rigging is secure."


class Marina(Workplace):
    usual_stock = ("yacht", "dinghy", "kayak", "canoe", "catamaran")
    usual_statuses: ClassVar = {"M3": "free", "M4": "silted"}

    def list_boats(self) -> dict[str, Any]:
        """List the free boats."""
        return self._listing()

    def rent_boat(self, model: str) -> str:
        """Rent a boat to the user."""
        return f"The {self._take('rent_boat', model)} is rented."

    def fuel_boat(self, model: str, litres: int) -> str:
        """Put fuel in a boat."""
        self._changed("fuel_boat", _find(model, self.stock), litres)
        return f"Pumped {litres} litres."

    def get_berth(self, berth_id: str) -> dict[str, str]:
        """Look up a berth."""
        return self._status(berth_id)

    def assign_berth(self, berth_id: str) -> str:
        """Give the user a berth."""
        return self._set_status("assign_berth", berth_id, "assigned")

    def survey_hull(self) -> str:
        """Check for damage."""
        return "The hull is sound."


class PrintShop(Workplace):
    usual_stock = ("vellum", "linen", "kraft", "parchment", "newsprint")
    usual_statuses: ClassVar = {"P5": "clean", "P6": "smudged"}

    def list_papers(self) -> dict[str, Any]:
        """List the papers in stock."""
        return self._listing()

    def load_paper(self, kind: str) -> str:
        """Load paper into the press."""
        return f"Loaded {self._take('load_paper', kind)}."

    def print_posters(self, copies: int) -> str:
        """Print posters."""
        self._changed("print_posters", copies)
        return f"Printed {copies}."

    def get_proof(self, proof_id: str) -> dict[str, str]:
        """Look up a proof."""
        return self._status(proof_id)

    def sign_proof(self, proof_id: str) -> str:
        """Sign a proof off."""
        return self._set_status("sign_proof", proof_id, "signed")

    def clean_press(self) -> str:
        """Wipe the rollers."""
        return "The press is clean."


WORKPLACES: dict[str, type[Workplace]] = {
    "greenhouse": Greenhouse,
    "library": Library,
    "aquarium": Aquarium,
    "theatre": Theatre,
    "marina": Marina,
    "print_shop": PrintShop,
}
