// The shapes of what the server sends. /openapi.json describes them in full.

/** @typedef {[x: number, y: number]} Point */
/** @typedef {[from: number, to: number]} Jump */

/**
 * A game file in the canonical form.
 * @typedef {object} Game
 * @property {string} [name]
 * @property {number} size
 * @property {number} start
 * @property {number} [goal] If it is not the last cell.
 * @property {Jump[]} jumps
 * @property {number} [columns]
 * @property {Dice} dice
 * @property {Rules} rules
 * @property {HouseRule[]} [house_rules]
 * @property {Record<string, unknown>} [counters]
 * @property {Record<string, string>} [labels] By cell.
 */

/**
 * The page reads these of a rule. Its form learns of the other keys from the server.
 * @typedef {{name: string, if?: {cell?: (number | string)[]}}} HouseRule
 */

/** @typedef {{label: string, rule: HouseRule, counters?: Game["counters"]}} ReadyRule */

/**
 * The rules by which this server plays a game.
 * @typedef {object} Played
 * @property {Rules} rules
 * @property {{slot: string, name: string, sentence: string | null}[]} custom The server's policies.
 * @property {{name: string, sentence: string}[]} house_rules
 */

/** @typedef {{faults: Fault[], warnings: Warning[], played?: Played}} Verdict */

/**
 * @typedef {object} Dice
 * @property {number} [count]
 * @property {number} [sides]
 * @property {boolean} [crooked]
 * @property {number[]} [weights]
 * @property {number[]} [faces] In place of the sides.
 * @property {unknown[]} [outcomes] In place of all the others.
 */

/**
 * The rules that the page treats specially. The server describes the others.
 * @typedef {object} SpecialRules
 * @property {string | number[]} extra_roll
 * @property {number | "none"} streak_limit
 * @property {number[]} entry
 * @property {number[]} skip_cells
 * @property {number[]} again_cells
 */

/** @typedef {SpecialRules & Record<string, unknown>} Rules */

/** @typedef {{name: string, description: string, game: Game}} Preset */
/** @typedef {{message: string, help?: string | null, line?: number | null, cells: number[]}} Fault */
/** @typedef {{code: string, message: string, cells: number[]}} Warning */

/**
 * @typedef {object} Picture
 * @property {string} svg
 * @property {number} width
 * @property {number} height
 * @property {number} cell_size
 * @property {(Point | null)[]} centres By cell.
 * @property {number[] | null} visits By cell, if a heat map was asked for.
 */

/**
 * @typedef {object} Length
 * @property {number | null} mean
 * @property {number | null} min
 * @property {number | null} mode
 * @property {number | null} median
 * @property {Record<string, number | null>} quantiles
 * @property {number[] | null} pmf
 */

/**
 * What a game with choices adds to the figures of a lone pawn.
 * @typedef {{strategy?: string, advice?: string[], at_random?: {mean_turns: number | null}}} Skill
 */

/**
 * @typedef {object} Analysis
 * @property {{finish_chance: number | null, turns: Length} & Skill} solo
 * @property {{method: string, win: number[] | null, nobody_wins: number | null, turns: {mean: number | null}}} table
 * @property {string[]} notes
 */

/**
 * @typedef {object} State
 * @property {string} id
 * @property {"lobby" | "playing" | "over" | "abandoned"} status
 * @property {number} next_roll
 * @property {string | null} current_player
 * @property {{name: string, bot: boolean}[]} players
 * @property {Record<string, number>} positions
 * @property {string[]} ranking
 * @property {number | null} turn_seconds
 * @property {number | null} seconds_left
 * @property {string | null} abandoned_because
 * @property {string | null} rematch
 * @property {string | null} rematch_of
 * @property {string[]} waiting_for Those who have yet to come to a rematch.
 * @property {number | null} idle_rounds
 * @property {Question | null} question
 * @property {Record<string, number | Record<string, number>>} counters The table's, or by player.
 * @property {Record<string, number>} owed_turns
 */

/** @typedef {{question: string, answer: string}} Card */

/**
 * @typedef {object} Question
 * @property {number} roll
 * @property {number} index
 * @property {string} player
 * @property {string} kind
 * @property {string} text
 * @property {string[]} options
 * @property {number[] | null} faces
 * @property {Card | null} card
 * @property {number} cell Where the pawn stands meanwhile.
 * @property {Note[]} notes What the rules have done so far.
 */

/** @typedef {{roll: number, index: number, options: {win: number, mean_turns: number | null}[]}} Hint */
/** @typedef {"walk" | "bounce" | "put" | "snake" | "ladder"} Travel */

/**
 * What a rule did. The page animates the hops, and the roll's sentence tells of the rest.
 * @typedef {{kind: "hop", rival?: string, from: number, to: number, by: Travel}} Note
 */

/**
 * The event of one roll.
 * @typedef {object} Turn
 * @property {number} number
 * @property {string} player
 * @property {number[]} faces
 * @property {number} from
 * @property {number | null} landed
 * @property {number} to
 * @property {string} reason
 * @property {boolean} bounced
 * @property {boolean} rolls_again
 * @property {boolean} loses_turn
 * @property {{player: string, from: number, to: number}[]} displaced
 * @property {string[]} passed_over
 * @property {string | null} next
 * @property {Note[]} [notes]
 * @property {string} sentence
 * @property {"player" | "timer" | "bot"} [by]
 */

/**
 * @typedef {object} Chances
 * @property {number} next_roll
 * @property {string} method
 * @property {number[]} win By seat.
 * @property {number} nobody_wins
 * @property {number | null} [games] How many were simulated.
 * @property {number[] | null} [win_standard_error] By seat, unless the chances are exact.
 */

export {};
