"""A campaign animates nothing: its page is simply drawn afresh."""

from game.rules.campaign.events import EVENTS

SILENT_EVENTS = EVENTS
