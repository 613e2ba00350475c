// What every page runs.

import "./connection.js";
import "./dialogs.js";
import "./forms.js";
import "./purse.js";
import "./seeds.js";
import "./sharing.js";
