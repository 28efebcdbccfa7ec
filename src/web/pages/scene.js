/** @file What a board shows, as `wlk` tells it. */

/**
 * @typedef {object} Visual
 * @property {number} id The same for the same object.
 * @property {number} x
 * @property {number} y
 * @property {string | null} image
 * @property {string | null} text
 * @property {string | null} textColor
 * @property {string | null} says
 * @property {string} [caption]
 * @property {string[]} [insets]
 */

/** @typedef {{ id: number, file: string, state: 'playing' | 'paused', loop: boolean, volume: number }} Sound */
/** @typedef {{ key: string, label: string, description: string }} Binding */

/**
 * @typedef {object} Scene
 * @property {string} title
 * @property {number} width
 * @property {number} height
 * @property {number} cellSize
 * @property {string} ground
 * @property {string | null} boardGround
 * @property {number} time
 * @property {Visual[]} visuals
 * @property {Sound[]} sounds
 * @property {Binding[]} keys
 * @property {{ label: string, value: string }[]} readings
 * @property {string[]} help
 */

/**
 * @typedef {object} Board
 * @property {'running' | 'paused' | 'debugging' | 'stopped' | 'closed'} state
 * @property {string} opening Changes each time a board is opened, perhaps with other pictures.
 * @property {Scene | null} scene
 * @property {{ start: number, end: number } | null} [past] The moments that the game can be taken to, in milliseconds.
 */

/**
 * What a player does: `Control` in Rust. A key goes by its code, or by the character that it types.
 * @typedef {{ tap: string } | { hold: string } | { release: string } | { back: number } | { goTo: number }
 *   | 'releaseAll' | 'pause' | 'resume' | 'step'} Control
 */

export {};
