"""Turning texts into tokens once, so that any number of lexicons can be tried on them."""
