"""A campaign animates nothing: its page is simply drawn afresh."""

from game.rules.campaign.events import Counselled, PageTurned, PartEnded

SILENT_EVENTS = (Counselled, PartEnded, PageTurned)
