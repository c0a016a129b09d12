/**
 * The shapes that the table's modules share. Only the type checker reads this file.
 *
 * @typedef {object} View What the server lets the player know. A hidden card is "??".
 * @property {"playing" | "won" | "resigned"} status
 * @property {{game: string, wrap?: boolean, draw?: number, passes?: number | null}} rules
 * @property {string[][]} piles
 * @property {number} stock
 * @property {string[]} stock_seen The stock, next card first.
 * @property {string[]} waste
 * @property {Record<string, number>} [foundations]
 * @property {string[]} [brought_down]
 * @property {number | null} passes_left
 * @property {number} [score]
 * @property {number} cards_left
 * @property {number} moves
 * @property {number} strokes
 * @property {number} hints
 * @property {number} undos
 * @property {number} total
 * @property {string[]} undo_moves What an undo would take back.
 * @property {{hint: number, undo: number, restart: number}} costs
 * @property {number | null} par
 * @property {number} elapsed_ms
 * @property {boolean} paused
 * @property {boolean} [away] The table is out of view, so a casual game's clock has stopped.
 * @property {boolean} [solution_shown]
 * @property {"daily" | "contest" | "casual"} mode
 * @property {boolean} no_win
 * @property {boolean} hints_allowed
 * @property {boolean} [offline] The device holds this game, and the server has yet to see it.
 * @property {boolean} [covered] It stands in for a deal not yet sent, and lies all face down.
 */

/**
 * @typedef {object} Command
 * @property {"move" | "undo" | "restart" | "resign" | "pause" | "resume"} type
 * @property {string} [move]
 * @property {boolean} [auto]
 *
 * @typedef {Command & {id: string, version: number, after?: string}} Sent
 *
 * @typedef {object} Answer The reply to a hint or to a free question.
 * @property {"winnable" | "lost" | "unknown"} [outlook]
 * @property {string | null} [move]
 * @property {string[]} [moves]
 * @property {number | null} [undos]
 * @property {number} [undos_cost]
 * @property {number} [hints]
 * @property {boolean} [stuck]
 * @property {string} [code] Errors only.
 * @property {string} [message] A sentence for the player.
 *
 * @typedef {Answer & {type: string, id?: string | null, version?: number, view?: View}} Message
 */

/**
 * @typedef {object} Place Somewhere that cards lie.
 * @property {string} id
 * @property {string} name As it is spoken, such as "pile 3".
 * @property {string[]} cards The top card last.
 * @property {number} down How many of them are face down.
 * @property {number} shown How many, from the top, the player can point at.
 *
 * @typedef {{place: string, depth: number}} Spot A card, counted from its place's top (0).
 *
 * @typedef {{code: string, card?: string, rank?: number, one?: number, other?: number}} Reason
 *
 * @typedef {object} Rules The browser's copy of a game's rules. The server has the last word.
 * @property {(view: View) => Place[]} places In reading order.
 * @property {(view: View, move: string) => Reason | null} refusal Why not, or null if it is legal.
 * @property {(view: View, move: string) => View} play The cards and score after a legal move.
 * @property {(view: View, card: string) => string[]} movesOf A card's legal moves, the best first.
 * @property {(view: View, card: string) => Reason} whyStill Why a card has no move.
 * @property {(card: string, place: string) => string | null} moveTo
 * @property {(move: string) => string} destination
 * @property {(view: View) => string | null} safeMove
 * @property {(view: View) => string[] | null} finish The rest of a game that is plainly won.
 * @property {(view: View) => string} key Equal for the positions that share one hint.
 * @property {(ms: number) => number} [winBonus] What a win in this time adds to the score.
 * @property {boolean} doubleClickIsOneTap
 */

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box
 * @typedef {{width: number, height: number, gap: number, large: boolean}} CardSize
 *
 * @typedef {object} Room
 * @property {number} width
 * @property {number} height
 * @property {boolean} leftHand
 * @property {boolean} largeIndex
 * @property {boolean} [thumb] The board is played on, and a phone should have the stock in reach.
 *
 * @typedef {object} Geometry Where a place and its cards lie.
 * @property {Point} origin
 * @property {Point[]} points One for each card.
 * @property {string} [mark] The part of the deck's drawing that shows while it is empty.
 *
 * @typedef {object} Arrangement
 * @property {CardSize} size
 * @property {Geometry[]} geometries One for each place.
 * @property {number} [foot] The height of a row of cards at the bottom, which notes keep off.
 *
 * @typedef {(places: Place[], view: View, room: Room) => Arrangement} Layout
 *
 * @typedef {{size: CardSize, places: (Place & Geometry)[], foot: number}} Scene
 */

export {};
