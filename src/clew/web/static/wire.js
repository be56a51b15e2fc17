/** The other end of `wire.py`: JSON in which some objects stand for typed arrays. */

const ARRAYS = { uint8: Uint8Array, uint32: Uint32Array, float32: Float32Array };

/** @param {string} text */
export function decode(text) {
  return JSON.parse(text, (_, value) =>
    value?.dtype ? new ARRAYS[/** @type {keyof typeof ARRAYS} */ (value.dtype)](bytesOf(value.base64).buffer) : value,
  );
}

/** @param {string} base64 */
export function bytesOf(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}
