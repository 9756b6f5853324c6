"""Gold words, and their three uses: practice, qualifying and hidden checks."""
