// Keeps the drawing and the walk's text in step. The text is the truth: each edit of the drawing writes a new one.
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Load, Rewriting } from "../api";
import { toast } from "../ui";
import { changeQuery, currentAddress, replaceQuery, revisited, visit } from "./address";
import { variablesIn } from "./clauses";
import type { Edit, Question } from "./edits";
import { joined } from "./joining";
import { BLANK, isInCycle, type Sketch, sketchOf, variablesOf } from "./sketch";
import type { Vocabulary } from "./vocabulary";
import { write } from "./writing";

export interface Drawing {
  /** Of this text, or else of the last that could be read. */
  sketch: Sketch;
  /** The text has a fault, so the sketch is not its own. */
  isBehind: boolean;
  /** It was made by hand, so the view should not move to show it. */
  isDrawn: boolean;
  change: (edit: Edit) => void;
  question: Question | undefined;
  answer: (chosen: Sketch) => void;
  dismiss: () => void;
}

const TANGLED = "This walk has an optional part within a cycle, which only its text can express. Change it there.";

/** By their texts. A drawn walk that the server rejects, as when no wrapper fills it, can then still be redrawn. */
const drawnWalks = new Map<string, Sketch>();

/** Without what can no longer hold, and with a sentence for each such loss. */
function mended(before: Sketch, after: Sketch): [Sketch, string[]] {
  const gone = variablesOf(before).filter((name) => !variablesOf(after).includes(name));
  const isOrphan = (clause: string) => variablesIn(clause).some((name) => gone.includes(name));
  const tangled = after.fixedPaths ? [] : after.edges.filter((edge) => edge.is_optional && isInCycle(after, edge));
  const nodes = before.nodes.map(({ name }) => name).filter((name) => gone.includes(name));
  const orphans = [...after.where, ...after.order_by].filter(isOrphan);
  const sketch = {
    ...after,
    edges: after.edges.map((edge) => (tangled.includes(edge) ? { ...edge, is_optional: false } : edge)),
    where: after.where.filter((clause) => !isOrphan(clause)),
    order_by: after.order_by.filter((clause) => !isOrphan(clause)),
  };
  const losses = [
    nodes.length > 1 && `${nodes.join(", ")} left the walk.`,
    orphans.length > 0 && `Dropped ${orphans.join(" and ")}, since the walk no longer has what it needs.`,
    tangled.length > 0 && "A relation in a cycle can't be optional, so it is now required.",
  ];
  return [sketch, losses.filter((loss) => loss !== false)];
}

function commit(before: Sketch, after: Sketch, words: Vocabulary): void {
  const [draft, losses] = mended(before, after);
  const { text, sketch } = write(draft, words);
  const address = currentAddress();
  const { q = "", sort, desc } = address;
  if (text === q) return;
  drawnWalks.set(text, sketch);
  changeQuery({ q: text || undefined, ...(sketch.columns.some(({ name }) => name === sort) && { sort, desc }) });
  // By the time it is pressed, this may no longer be the last change.
  const action = { label: "Undo", run: () => replaceQuery(revisited(address)) };
  if (losses.length > 0) toast(losses.join(" "), { isWarning: true, action });
}

const hasSameShape = (a: Sketch, b: Sketch) => a.nodes === b.nodes && a.edges === b.edges && a.columns === b.columns;

export function useDrawing(text: string, reading: Load<Rewriting>, words: Vocabulary): Drawing {
  const walk = reading.data?.walk;
  const read = useMemo(() => walk && sketchOf(walk), [walk]);
  const current = text.trim() === "" ? BLANK : (read ?? drawnWalks.get(text));
  const last = useRef(BLANK);
  last.current = current ?? last.current;
  const [question, setQuestion] = useState<Question>();
  // Edits wait here until the server has read the text and any question is answered. Those for a query that has been
  // left are dropped.
  const [edits, setEdits] = useState<{ edit: Edit; visit: number }[]>([]);
  const queued = (edit: Edit) => ({ edit, visit: visit.value });

  const apply = (edit: Edit, sketch: Sketch) => {
    const edited = edit(sketch, words);
    const outcome = "nodes" in edited ? joined(edited, words) : edited;
    if ("reason" in outcome) toast(outcome.reason, { isWarning: true });
    else if (sketch.fixedPaths && !("nodes" in outcome && hasSameShape(sketch, outcome)))
      toast(TANGLED, { isWarning: true });
    else if ("choices" in outcome) setQuestion(outcome);
    else commit(sketch, outcome, words);
  };
  useLayoutEffect(() => {
    if (!edits[0] || question || (!current && reading.isLoading)) return;
    setEdits((waiting) => waiting.slice(1));
    if (edits[0].visit !== visit.value) return;
    if (current) return apply(edits[0].edit, current);
    const action = { label: "Start afresh", run: () => replaceQuery({}) };
    toast("The drawing can't change a text that has a fault. Mend the text first.", { isWarning: true, action });
  }, [edits, question, current, reading.isLoading]);
  useLayoutEffect(() => setQuestion(undefined), [text]);

  return {
    sketch: last.current,
    isBehind: !current && !reading.isLoading,
    isDrawn: drawnWalks.has(text),
    change: (edit) => setEdits((waiting) => [...waiting, queued(edit)]),
    question,
    answer: (chosen) => {
      setEdits((waiting) => [queued(() => chosen), ...waiting]);
      setQuestion(undefined);
    },
    dismiss: () => setQuestion(undefined),
  };
}
