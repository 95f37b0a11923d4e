// Connects the pieces of a sketch, by the shortest paths.
import { type Outcome, withConcept, withEdge } from "./edits";
import { type Node, reach, type Sketch } from "./sketch";
import type { Vocabulary } from "./vocabulary";

const MOST_CHOICES = 12;

interface Hop {
  relation: string;
  isBackward: boolean;
  concept: string;
}

interface Route {
  start: Node;
  hops: Hop[];
}

type Fits = (concept: string, side: string) => boolean;

const conceptAtEnd = ({ start, hops }: Route) => (hops.at(-1) ?? start).concept;

function extensionsOf(route: Route, words: Vocabulary, fits: Fits): Route[] {
  const here = conceptAtEnd(route);
  const hops = words.graph.relations.flatMap(({ from, iri, to }) => [
    ...(fits(here, from) ? [{ relation: iri, isBackward: false, concept: to }] : []),
    ...(fits(here, to) ? [{ relation: iri, isBackward: true, concept: from }] : []),
  ]);
  return hops.map((hop) => ({ ...route, hops: [...route.hops, hop] }));
}

/** Breadth first. A concept passes on only a few of the routes that reach it, since they may be very many. */
function shortestRoutes(starts: Node[], ends: Node[], words: Vocabulary, fits: Fits): [Route, Node][] {
  const passed = new Set<string>();
  for (let routes = starts.map((start): Route => ({ start, hops: [] })); routes.length > 0;) {
    routes.forEach((route) => passed.add(conceptAtEnd(route)));
    const longer = routes.flatMap((route) => extensionsOf(route, words, fits));
    const arrivals = longer.flatMap((route) =>
      ends.filter((end) => fits(end.concept, conceptAtEnd(route))).map((end): [Route, Node] => [route, end]),
    );
    if (arrivals.length > 0) return arrivals;
    const counts = new Map<string, number>();
    routes = longer.filter((route) => {
      const concept = conceptAtEnd(route);
      counts.set(concept, (counts.get(concept) ?? 0) + 1);
      return !passed.has(concept) && counts.get(concept)! <= MOST_CHOICES;
    });
  }
  return [];
}

function along(sketch: Sketch, { start, hops }: Route, end: Node, words: Vocabulary) {
  let [here, label] = [start.name, start.name];
  for (const hop of hops) {
    const [grown, next] = hop === hops.at(-1) ? [sketch, end.name] : withConcept(sketch, hop.concept);
    const name = words.spell(hop.relation);
    sketch = hop.isBackward ? withEdge(grown, next, hop.relation, here) : withEdge(grown, here, hop.relation, next);
    label += hop.isBackward ? ` ← ${name} ─ ${next}` : ` ─ ${name} → ${next}`;
    here = next;
  }
  return { label, sketch };
}

/** Makes one node of two, of which one's concept is below the other's. */
function merged(sketch: Sketch, kept: Node, other: Node, words: Vocabulary) {
  const [below, above] = words.isA(kept.concept, other.concept) ? [kept, other] : [other, kept];
  const moved = (name: string) => (name === other.name ? kept.name : name);
  const columns = sketch.columns.map((column) => ({ ...column, node: moved(column.node) }));
  return {
    label: `The same one: each ${above.name} that is a ${below.name}`,
    sketch: {
      ...sketch,
      nodes: sketch.nodes.flatMap((node) =>
        node === other ? [] : node === kept ? { ...kept, concept: below.concept } : node,
      ),
      edges: sketch.edges.map((edge) => ({ ...edge, from: moved(edge.from), to: moved(edge.to) })),
      columns: columns.filter((a) => a === columns.find((b) => a.node === b.node && a.feature === b.feature)),
    },
  };
}

/** A concept is the same node wherever a walk names it. */
function repeatsConcept({ nodes }: Sketch): boolean {
  const concepts = nodes.flatMap(({ concept, is_alias }) => (is_alias ? [] : concept));
  return new Set(concepts).size < concepts.length;
}

/** The sketch in one piece, or the first question on the way there. */
export function joined(sketch: Sketch, words: Vocabulary): Outcome {
  const [first] = sketch.nodes;
  const main = reach(first?.name ?? "", sketch.edges);
  const starts = sketch.nodes.filter(({ name }) => main.has(name));
  const ends = sketch.nodes.filter(({ name }) => !main.has(name));
  if (!first || !ends[0]) return sketch;

  const merges = starts
    .flatMap((start) =>
      ends.filter((end) => words.areKin(start.concept, end.concept)).map((end) => merged(sketch, start, end, words)),
    )
    .filter((choice) => !repeatsConcept(choice.sketch));
  const plain = shortestRoutes(starts, ends, words, words.isA);
  const routes = plain.length + merges.length > 0 ? plain : shortestRoutes(starts, ends, words, words.areKin);
  // Routes to different pieces are no alternatives: each piece has its turn.
  const piece = reach((routes[0]?.[1] ?? ends[0]).name, sketch.edges);
  const ways = routes.flatMap(([route, end]) => (piece.has(end.name) ? along(sketch, route, end, words) : []));
  const choices = [...new Map([...merges, ...ways].map((choice) => [choice.label, choice])).values()];

  const [name] = piece;
  if (!choices[0]) return { reason: `No relations lead from ${first.name} to ${name}, so they can't be in one walk.` };
  if (choices.length === 1) return joined(choices[0].sketch, words);
  return { title: `Which way to ${name}?`, choices: choices.slice(0, MOST_CHOICES) };
}
