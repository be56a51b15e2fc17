/** An answer in words. */

import { icon, make, number, sentence } from "./dom.js";
import { ownColour } from "./theme.js";

/** @import { Answer, Failure, Journey, Plan, Race, Racer, Reach, Route } from "./types.js" */

/** @type {Record<string, string>} */
const NAMES = {
  astar: "A*",
  bellmanford: "Bellman-Ford",
  bidirectional: "Bidirectional",
  breadthfirst: "Breadth-first",
  depthfirst: "Depth-first",
  dijkstra: "Dijkstra",
  greedy: "Greedy",
  hierarchy: "Hierarchy",
  jps: "Jump points",
  lacam: "LaCAM",
  prioritised: "By priority",
  raptor: "RAPTOR",
  topological: "Topological order",
  leftturn: "Wall follower",
};
const LISTED = 14; // streets or nodes of a route

/** @param {string} method */
export function methodName(method) {
  return NAMES[method] ?? method;
}

/** How a racer's route compares with the best. @param {Pick<Racer, "excess" | "failure">} racer */
export function verdict({ excess, failure }) {
  if (failure) return make("span", { class: "badge bad", title: failure }, "no route");
  if (excess === undefined) return null;
  if (!excess) return make("span", { class: "badge good" }, icon("check"), "best");
  return make(
    "span",
    { class: "badge warn" },
    excess < 0.001 ? "dearer" : `+${number(Math.round(1000 * excess) / 10)}%`,
  );
}

/** @param {Answer} answer */
export function report({ routes, race, reach, failure, plan, journey }) {
  if (failure) return failureReport(failure);
  if (plan) return planReport(plan);
  if (journey) return journeyReport(journey);
  return race ? raceReport(race) : reach ? reachReport(reach) : (routes ?? []).flatMap(routeReport);
}

/** @param {string} text @param {Node | null} badge */
export function headline(text, badge = null) {
  return make("div", { class: "headline" }, make("h2", {}, text), badge);
}

/** @param {string} lead @param {string} why */
function reason(lead, why) {
  return make("p", { class: "why" }, make("strong", {}, `${lead}: `), `${why}.`);
}

/** @param {Route} route @param {number} place @param {Route[]} routes */
function routeReport(route, place, routes) {
  const passes = [...(route.passes ?? [])];
  if (passes.length > LISTED)
    passes.splice(LISTED / 2, passes.length - LISTED + 1, `${number(passes.length - LISTED + 1)} more`);
  const title = headline(route.headline, verdict(route) ?? proof(route));
  if (routes.length > 1) {
    Object.assign(title.style, { borderLeft: `6px solid ${ownColour(place)}`, paddingLeft: "10px" });
    return [title, make("p", { class: "detail" }, route.detail), ...(place + 1 < routes.length ? [] : notes(route))];
  }
  return [
    title,
    make(
      "p",
      { class: "detail" },
      [route.detail, `${number(route.expanded)} nodes expanded`].filter(Boolean).join(" · "),
    ),
    passes.length > 0 && make("ol", { class: "passes" }, ...passes.map((name) => make("li", {}, name))),
    reason(methodName(route.method), route.why.replace(/^you asked for it; /, "")),
    ...notes(route),
  ];
}

/** @param {{optimal: boolean, proof?: string}} result */
function proof({ optimal, proof = "Proven best" }) {
  return optimal
    ? make("span", { class: "badge good" }, icon("check"), proof)
    : make("span", { class: "badge warn" }, "Not proven best");
}

/** @param {{notes: string[]}} result */
function notes(result) {
  return result.notes.map((note) => make("p", { class: "note" }, sentence(note)));
}

/** @param {Plan} plan */
function planReport(plan) {
  const detail = make("p", { class: "detail" }, plan.detail);
  return [headline(plan.headline, proof(plan)), detail, reason(methodName(plan.method), plan.why), ...notes(plan)];
}

/** A line of the itinerary that begins with a time is a place. @param {Journey} journey */
function journeyReport(journey) {
  const lines = journey.itinerary.map((line) => make("li", /^\d/.test(line) ? {} : { class: "move" }, line));
  const detail = make("p", { class: "detail" }, journey.detail);
  return [headline(journey.headline), detail, make("ol", { class: "itinerary" }, ...lines), ...notes(journey)];
}

/** @param {Race} race */
function raceReport({ racers, auto }) {
  const most = Math.max(...racers.map(({ route }) => route?.expanded ?? 0), 1);
  const rows = racers.map((racer) => {
    const { route } = racer;
    const bar = make("span", { class: "bar" });
    bar.style.width = `${(100 * (route?.expanded ?? 0)) / most}%`;
    const name = make(
      "th",
      { scope: "row", title: route?.why.replace(/^you asked for it; /, "") },
      methodName(racer.method),
    );
    if (!route) return make("tr", {}, name, make("td", { colspan: 3, class: "note" }, sentence(racer.failure ?? "")));
    const cells = [[number(route.expanded), bar], [number(route.cost)], [verdict(racer)]];
    return make("tr", {}, name, ...cells.map((content) => make("td", {}, ...content)));
  });
  const head = make(
    "tr",
    {},
    ...["Method", "Expanded", "Cost", "Route"].map((name) => make("th", { scope: "col" }, name)),
  );
  return [
    make("table", { class: "standings" }, make("thead", {}, head), make("tbody", {}, ...rows)),
    auto && reason(`Left to itself, clew picks ${methodName(auto.method)}`, auto.why),
  ];
}

/** @param {Reach} reach */
function reachReport(reach) {
  return [
    headline(reach.headline),
    make("p", { class: "detail" }, `can be reached within ${reach.key[1]}`),
    make("div", { class: "key" }, make("span", {}, reach.key[0]), make("i"), make("span", {}, reach.key[1])),
    reason(methodName(reach.method), reach.why),
  ];
}

/** @param {Failure} failure */
function failureReport(failure) {
  return [
    headline(failure.headline),
    make("p", { class: "why" }, sentence(failure.reason)),
    failure.closest && make("p", { class: "note" }, "The dashed line gets nearest, and the ring is where it stops."),
  ];
}
