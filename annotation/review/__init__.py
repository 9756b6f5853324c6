"""One queue of the words that a supervisor should look at, whatever the reason."""
