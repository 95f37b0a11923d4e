// All that the wrangle has been told.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { api, type Hint, useLoad, type Weight } from "../api";
import { setParameters, useRoute } from "../shell/route";
import { Button, Chip, Dialog, EditButton, Loaded, Tabs } from "../ui";
import type { Changing } from "./changing";
import { Share } from "./figures";
import { phraseOf, PriorityForm } from "./PriorityForm";

const DATA_CONTEXT: Hint["kind"][] = ["reference", "master", "examples"];

const ofKinds = (hints: Hint[], ...kinds: Hint["kind"][]) => hints.filter(({ kind }) => kinds.includes(kind));

interface HintsProps {
  title: string;
  hints: Hint[];
  onForget?: (hint: Hint) => void;
  /** What to say if there are none. Without it, nothing is shown then. */
  children?: ComponentChildren;
}

function Hints({ title, hints, onForget, children }: HintsProps) {
  if (hints.length === 0 && !children) return null;
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {hints.length === 0 && <p class="muted">{children}</p>}
      <ul class="wrangle-hints">
        {hints.map((hint) => (
          <li key={hint.id} class="row">
            <div class="grow">
              {hint.hint} {DATA_CONTEXT.includes(hint.kind) && <Chip tone="accent">{hint.kind}</Chip>}
              {hint.note && <p class="muted small">{hint.note}</p>}
            </div>
            {onForget && (
              <EditButton look="quiet" icon="trash" label={`Forget ${hint.hint}`} onClick={() => onForget(hint)} />
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

/** It asks before forgetting, since the page cannot add a table again. */
function Data({ hints, changing }: { hints: Hint[]; changing: Changing }) {
  const [doomed, setDoomed] = useState<Hint>();
  const sources = ofKinds(hints, "source");
  const close = () => setDoomed(undefined);
  const forget = ({ id }: Hint) => {
    close();
    void changing.forget(id);
  };
  const actions = (
    <>
      <Button onClick={close}>Cancel</Button>
      <Button type="submit" look="danger">
        Forget it
      </Button>
    </>
  );
  return (
    <>
      <Hints title="Target" hints={ofKinds(hints, "target")} />
      <Hints title="Sources" hints={sources} onForget={sources.length > 1 ? setDoomed : undefined} />
      <Hints title="Data context" hints={ofKinds(hints, ...DATA_CONTEXT)} onForget={setDoomed}>
        Tables that you trust help to match and to repair. Add one with <code>lavish wrangle --reference FILE</code>.
      </Hints>
      <Hints title="Facts" hints={ofKinds(hints, "fact")} />
      {doomed && (
        <Dialog title={`Forget ${doomed.hint}?`} actions={actions} onSubmit={() => forget(doomed)} onClose={close}>
          <p>
            The result will be made without it. Its data stays, but only <code>lavish wrangle</code> can add it again.
          </p>
        </Dialog>
      )}
    </>
  );
}

function Weights({ weights }: { weights: Weight[] }) {
  return (
    <section aria-label="Weights">
      <h3>Weights</h3>
      <ul class="wrangle-hints">
        {weights.map((weight) => (
          <li class="row">
            <span class="grow">{phraseOf(weight)}</span>
            <Share share={weight.weight} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function Priorities({ hints, columns, changing }: { hints: Hint[]; columns: string[]; changing: Changing }) {
  const [isAdding, setAdding] = useState(false);
  const close = () => setAdding(false);
  const add = async (statement: string) => (await changing.prioritize(statement)) && close();
  return (
    <>
      <Hints title="Priorities" hints={hints} onForget={({ id }) => changing.forget(id)}>
        Say what matters more to you, and sources and mappings are chosen by that.
      </Hints>
      {isAdding ? (
        <PriorityForm columns={columns} isBusy={changing.isBusy} onAdd={add} onClose={close} />
      ) : (
        <div>
          <EditButton icon="plus" onClick={() => setAdding(true)}>
            Add a priority
          </EditButton>
        </div>
      )}
    </>
  );
}

interface ContextsProps {
  name: string;
  columns: string[];
  weights: Weight[];
  changing: Changing;
}

export function Contexts({ name, columns, weights, changing }: ContextsProps) {
  const { hints: wanted } = useRoute().parameters;
  const load = useLoad((signal) => api.getWrangleHints({ name }, signal), []);
  const hints = load.data?.hints ?? [];
  const [priorities, feedback] = [ofKinds(hints, "priority"), ofKinds(hints, "feedback")];
  const tabs = [
    { id: "data", title: "Data" },
    { id: "priorities", title: "Priorities", badge: priorities.length || undefined },
    { id: "feedback", title: "Feedback", badge: feedback.length || undefined },
  ];
  const tab = tabs.find(({ id }) => id === wanted)?.id ?? "data";
  return (
    <Tabs label="Hints" tabs={tabs} value={tab} onChange={(id) => setParameters({ hints: id }, { replace: true })}>
      <Loaded load={load}>
        {() => (
          <div key={tab} class="scroll stack wrangle-contexts">
            {tab === "data" && <Data hints={hints} changing={changing} />}
            {tab === "priorities" && <Priorities hints={priorities} columns={columns} changing={changing} />}
            {tab === "priorities" && weights.length > 0 && <Weights weights={weights} />}
            {tab === "feedback" && (
              <Hints title="Feedback given" hints={feedback} onForget={({ id }) => changing.forget(id)}>
                None yet. Choose a value or a row of the result, and say whether it is right.
              </Hints>
            )}
          </div>
        )}
      </Loaded>
    </Tabs>
  );
}
