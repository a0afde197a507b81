import { live } from "./api.js";
import { showMatch } from "./totals.js";

live("/api/live", (view) => showMatch(view, null));
