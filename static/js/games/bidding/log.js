// Where the table has no room for the list of bids, a dialog borrows it, so that frames keep it current.

import { byId } from "../../elements.js";
import { table } from "../../table/frames.js";

const log = table.querySelector(".log");

byId("show-bids").addEventListener("click", () => byId("no-bids").after(log));
byId("bids-dialog").addEventListener("close", () => byId("bids-title").after(log));
