"""Army battles and sieges. A mechanic is one module, and each of its actions a row of `action_table`."""
