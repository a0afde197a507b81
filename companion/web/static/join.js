// Swaps the code in a QR's address for a token, which stays in this browser.

import { homeOf, pairedAs, post, tokenKey, UNPAIRED } from "./api.js";
import { byId } from "./dom.js";

async function join(code) {
  const reply = code ? await post("/api/pair", { code }, 1) : { say: UNPAIRED };
  if (reply?.ok) localStorage.setItem(tokenKey(reply.role), reply.token);
  // A phone that comes back by an old address goes on to its seat.
  const whose = reply?.role ?? pairedAs[0];
  if (whose) location.replace(homeOf(whose));
  else byId("status").textContent = reply?.say ?? "The table does not answer. Is this phone on its network?";
}

join(location.pathname.split("/").pop());
