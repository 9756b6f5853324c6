"""How `weights.npz` is made. Nothing here runs when Tarazu transliterates."""
