// What every game's table has, and only needs to load.

import "./attention.js";
import "./clock.js";
import "./company.js";
import "./controls.js";
import "./keys.js";
