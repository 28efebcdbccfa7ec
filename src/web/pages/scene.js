/** @file What a board shows, as `wlk` tells it. */

/**
 * @typedef {object} Visual
 * @property {number} x
 * @property {number} y
 * @property {string | null} image
 * @property {string | null} text
 * @property {string | null} textColor
 * @property {string | null} says
 */

/** @typedef {{ id: number, file: string, state: 'playing' | 'paused', loop: boolean, volume: number }} Sound */
/** @typedef {{ key: string, description: string }} Binding */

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
 */

/**
 * @typedef {object} Board
 * @property {'running' | 'paused' | 'stopped' | 'closed'} state
 * @property {string} opening Changes each time a board is opened, perhaps with other pictures.
 * @property {Scene | null} scene
 */

export {};
