"""Army battles and sieges. Each module is a chapter of docs/battle-rules.md."""
