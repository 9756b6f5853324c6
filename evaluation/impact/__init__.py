"""From a run to the next batch: which words weigh most, and what other scores would do."""

MOST_MISSING = 1000
MOST_TRIED = 500
