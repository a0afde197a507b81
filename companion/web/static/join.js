// Swaps the code in a QR's address for a token, which stays in this browser.

import { post, tokenKey } from "./api.js";
import { byId } from "./dom.js";

const reply = await post("/api/pair", { code: location.pathname.split("/").pop() }, 1);
if (reply?.ok) {
  localStorage.setItem(tokenKey(reply.role), reply.token);
  location.replace(reply.role === "board" ? "/scoreboard" : `/seat?as=${reply.role}`);
} else {
  byId("status").textContent = reply?.say ?? "The table does not answer. Is this phone on its network?";
}
