import "./bidding/table.js";
