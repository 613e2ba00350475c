// What every game's table runs. The game's own script adds its pieces.

import "./table/attention.js";
import "./table/awake.js";
import "./table/clock.js";
import "./table/company.js";
import "./table/controls.js";
import "./table/focus.js";
import "./table/items.js";
import "./table/keys.js";
import "./table/moves.js";
import "./table/next_round.js";
import "./table/notices.js";
import "./table/nudge.js";
import "./table/pace.js";
import "./table/shortfall.js";
import "./table/sitting.js";
import "./table/tips.js";
