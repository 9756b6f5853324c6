"""How a word gets its score: batches, tags, the gate, rulings and releases."""
