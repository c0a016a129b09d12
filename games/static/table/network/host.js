/** Who holds the page's game and deals the next: the server, or `offline/start.js` in its place. */

/** @import {Listener} from "./link.js" */
import { api } from "../../site/js/api.js";
import { Link } from "./link.js";

export const host = {
  /** @param {string} gameId @param {Listener} listener @returns {Pick<Link, "open" | "send">} */
  link: (gameId, listener) => new Link(`/ws/games/${gameId}/`, listener),
  /** The address of a new game. @param {{like?: string, replay?: string}} request
   * @returns {Promise<string>} */
  deal: async (request) => (await api("POST", "/api/games", request)).url,
};
