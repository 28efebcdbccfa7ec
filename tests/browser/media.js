/** @file Makes the smallest pictures and sounds that a test can tell apart. */

import { crc32, deflateSync } from 'node:zlib';

/**
 * A PNG of one colour.
 * @param {number} width
 * @param {number} height
 * @param {number[]} color Red, green and blue.
 */
export function png(width, height, color) {
  const word = (/** @type {number} */ value) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const chunk = (/** @type {string} */ type, /** @type {Buffer} */ data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([word(data.length), body, word(crc32(body))]);
  };
  const row = [0, ...Array(width).fill(color).flat()];
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.concat([word(width), word(height), Buffer.from([8, 2, 0, 0, 0])])),
    chunk('IDAT', deflateSync(Buffer.from(Array(height).fill(row).flat()))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

/** A GIF of one pixel that is red and blue by turns, for ever. */
export function blinkingGif() {
  const frame = (/** @type {string} */ pixel) => `21f904000a000000 2c000000000100010000 0202${pixel}0100`;
  const repeat = `21ff0b${Buffer.from('NETSCAPE2.0').toString('hex')}0301000000`;
  const parts = `474946383961 01000100800000 ff0000 0000ff ${repeat} ${frame('44')} ${frame('4c')} 3b`;
  return Buffer.from(parts.replaceAll(' ', ''), 'hex');
}

/**
 * A WAV of silence.
 * @param {number} seconds
 */
export function wav(seconds) {
  const samples = Buffer.alloc(8000 * seconds, 128);
  const head = Buffer.from('RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data....', 'latin1');
  head.writeUInt32LE(36 + samples.length, 4);
  head.writeUInt32LE(samples.length, 40);
  return Buffer.concat([head, samples]);
}
