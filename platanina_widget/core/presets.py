"""The eight games as data: each states only what differs from Plątanina."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Preset(NamedTuple):
    title: str
    changes: Mapping[str, Any]


_NOWOMODNY = {
    "pile_count": 18,
    "has_waste": False,
    "spaces": "deck_card",
    "tableau_build": "alternate_color",
    "foundation_build": "same_color",
}

PRESETS = {
    "platanina": Preset("Plątanina", {}),
    "krakowski": Preset("Krakowski", {"fanned": False}),
    "kwadrat": Preset("Kwadrat", {"passes": 2}),
    "cierpliwosc": Preset(
        "Cierpliwość", {"king_foundations": True, "foundation_build": "any_suit", "passes": 3}
    ),
    "czworobok_napoleona": Preset("Czworobok Napoleona", {"pile_size": 4}),
    "jaskinia_salomona": Preset(
        "Jaskinia Salomona", {"layout": "cave", "refill_size": 3, "deals": 2}
    ),
    "nowomodny": Preset("Nowomodny", _NOWOMODNY),
    "barykada": Preset("Barykada", {**_NOWOMODNY, "pile_count": 12, "layout": "cave"}),
}
