"""Refusals whose message is written for the user. Pages, the API and commands show it as it is."""


class TarazuError(Exception):
    """The input cannot be used, and the message says why."""


class NotAllowed(TarazuError):
    """This person may not do that."""


class Conflict(TarazuError):
    """That cannot be done in the present state, or somebody else got there first."""
