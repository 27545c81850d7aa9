"""Building a warband, the tally after a game, and what carries over to the next."""

from undercroft.games.frostgrave.campaign.legality import campaign_faults, warband_faults
from undercroft.games.frostgrave.campaign.muster import muster_step
from undercroft.games.frostgrave.campaign.reference import campaign_topics
from undercroft.games.frostgrave.campaign.sides import first_sides
from undercroft.games.frostgrave.campaign.steward import campaign_choice
from undercroft.games.frostgrave.campaign.tally import tally_step
from undercroft.games.frostgrave.campaign.view import campaign_scene

__all__ = [
    "campaign_choice",
    "campaign_faults",
    "campaign_scene",
    "campaign_topics",
    "first_sides",
    "muster_step",
    "tally_step",
    "warband_faults",
]
