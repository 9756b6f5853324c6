// A practice has the tagging screen's keys, and sends each answer as a form.
import { listenForKeys } from "../keys.js";
import { $, pointDictionariesAt } from "./dom.js";

listenForKeys({ onMinus: (waiting) => $("minus")?.toggleAttribute("hidden", !waiting) });
pointDictionariesAt($("word")?.textContent);
