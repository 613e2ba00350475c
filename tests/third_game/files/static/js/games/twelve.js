// Its buttons send their own moves, so this table needs nothing beyond table.js.
