/** Agents at one tick of their plan, and the legs of a journey. */

import { disc, drawRoute, tracer } from "./lines.js";
import { colours, ownColour } from "./theme.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Journey, Pen, Plan } from "./types.js"
 */

const TRAILED = 40; // agents, up to which each shows the rest of its way

/** Each is a disc, and its goal a ring. @param {Pen} pen @param {Camera} camera @param {Plan} plan @param {number} tick @param {number} radius */
export function drawAgents(pen, camera, { tracks }, tick, radius) {
  const pixel = (/** @type {Float32Array} */ track, /** @type {number} */ time) => {
    const at = 2 * Math.min(time, track.length / 2 - 1);
    return camera.toPane([track[at], track[at + 1]]);
  };
  pen.lineCap = pen.lineJoin = "round";
  pen.lineWidth = Math.max(radius / 4, 1);
  tracks.forEach((track, agent) => {
    pen.strokeStyle = `${ownColour(agent)}90`;
    pen.beginPath();
    pen.arc(...pixel(track, Infinity), radius, 0, 2 * Math.PI);
    if (tracks.length <= TRAILED) tracer(track, camera, 1)(pen, Math.ceil(tick), track.length / 2 - 1);
    pen.stroke();
  });
  [pen.strokeStyle, pen.lineWidth] = [colours().paper, 1.5];
  tracks.forEach((track, agent) => {
    const [[x, y], [nextX, nextY]] = [pixel(track, Math.floor(tick)), pixel(track, Math.ceil(tick))];
    pen.fillStyle = ownColour(agent);
    disc(pen, x + (nextX - x) * (tick % 1), y + (nextY - y) * (tick % 1), radius);
  });
}

/** Each ride has its own colour, and a walk is dotted. @param {Pen} pen @param {Camera} camera @param {Journey} journey */
export function drawJourney(pen, camera, { legs }) {
  const rides = legs.filter(({ walk }) => !walk);
  for (const [ride, { line }] of rides.entries()) drawRoute(pen, camera, line, 5, [ownColour(ride)]);
  pen.beginPath();
  for (const { line, walk } of legs) if (walk) tracer(line, camera, 1)(pen, 0, line.length / 2 - 1);
  [pen.strokeStyle, pen.lineWidth, pen.lineCap] = [colours().ink, 4, "round"];
  pen.setLineDash([0, 7]);
  pen.stroke();
  pen.setLineDash([]);
  [pen.fillStyle, pen.lineWidth] = [colours().paper, 2.5];
  for (const [ride, { line }] of rides.entries()) {
    pen.strokeStyle = ownColour(ride);
    for (const at of [0, line.length - 2]) disc(pen, ...camera.toPane([line[at], line[at + 1]]), 5.5);
  }
}
