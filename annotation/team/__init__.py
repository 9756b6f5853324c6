"""The supervisor's view of people: adding them, changing roles, and handing their work on."""
