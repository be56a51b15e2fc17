/**
 * The shapes that the server and the modules agree on. `adapters/` and `results.py` make them.
 *
 * @typedef {[number, number]} Point  In the scene's units, with y downward.
 * @typedef {[number, number, number, number]} Box  Left, top, right and bottom.
 * @typedef {CanvasRenderingContext2D} Pen
 *
 * @typedef {{type: "cells", columns: number, rows: number, unit: number, palette: PaletteName,
 *   bits?: Uint8Array, shades?: Uint8Array, light?: Uint8Array, hex?: string, links?: Float32Array}} CellsLayer
 * @typedef {"costs" | "heights" | "reading" | "heat"} PaletteName
 * @typedef {{type: "image", size: Point, bytes: Uint8Array<ArrayBuffer>}} ImageLayer
 * @typedef {{type: "streets", points: Float32Array, first: Uint32Array, rank: Uint8Array}} StreetsLayer
 * @typedef {{type: "network", points: Float32Array, edges: Uint32Array, directed: boolean,
 *   labels?: string[], costs?: string[]}} NetworkLayer
 * @typedef {{name: string, label: string, shade: number}} Brush
 * @typedef {{kind: string, name: string, caption: string, size: Point,
 *   layers: (CellsLayer | ImageLayer | StreetsLayer | NetworkLayer)[], views: string[], methods: string[],
 *   formats: string[], depart?: string,
 *   brushes: Brush[], corridor?: number, metres?: number, timed?: boolean, credit?: string,
 *   candidates?: Point[], doubts?: string[], fault?: string}} Scene
 *
 * @typedef {{point: Point, text: string}} End
 * @typedef {{method: string, why: string, cost: number, optimal: boolean, expanded: number, notes: string[],
 *   headline: string, detail: string, line: Float32Array, proof?: string,
 *   passes?: string[], stops?: Float32Array, excess?: number}} Route
 * @typedef {{method: string, why: string, optimal: boolean, makespan: number, notes: string[], headline: string,
 *   detail: string, tracks: Float32Array[]}} Plan
 * @typedef {{headline: string, detail: string, itinerary: string[], notes: string[],
 *   legs: {line: Float32Array, walk: boolean}[]}} Journey
 * @typedef {[node: number, cost: number, guess: number | null]} Entry
 * @typedef {{taken: Entry, improved: [node: number, old: number | null, cost: number][], queue: Entry[],
 *   waiting: number, backward: boolean}} Step
 * @typedef {{labels: string[], points: Float32Array, list: Step[]}} Steps
 * @typedef {{method: string, route?: Route, explored?: Uint32Array | Float32Array, excess?: number,
 *   failure?: string, short?: boolean, steps?: Steps}} Racer
 * @typedef {{racers: Racer[], auto?: {method: string, why: string}}} Race
 * @typedef {CellsLayer | {type: "nodes", shades: Uint8Array}
 *   | {type: "lines", shades: Uint8Array, area: Float32Array[]} | {type: "bands", bands: Float32Array[][]}} Wash
 * @typedef {{method: string, why: string, headline: string, key: string[], most: number, limited: boolean,
 *   wash: Wash}} Reach
 * @typedef {{headline: string, reason: string, closest?: Float32Array}} Failure
 * @typedef {{python: string, command: string, downloads: string[]}} Code
 * @typedef {{ends: (End | null)[], routes?: Route[], race?: Race, reach?: Reach, failure?: Failure,
 *   plan?: Plan, journey?: Journey, code?: Code}} Answer
 *
 * @typedef {{name: string, label: string, type: string, choices: [unknown, string][], hint: string}} Setting
 * @typedef {{width: number, height: number, seed?: number, braid?: number}} Recipe
 * @typedef {{files?: string[], recipe?: Recipe, options: Record<string, unknown>}} Source
 * @typedef {{brush: string, runs: number[]}} Stroke  Each run is a first cell and a length.
 * @typedef {{source: Source, strokes: Stroke[], ends: (Point | string | null)[], mode: string, method: string,
 *   racers: string[], inflation: number, limit: number | null, routes: number, agents: number, depart: string}} Work
 */

export {};
