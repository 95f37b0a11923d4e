import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { api, ApiError, type Edit, type Graph, notice, readGraph, useAction, useLoad } from "../api";
import { Button, Dialog, Diff, Notices, toast } from "../ui";
import { changes } from "./history";

/** What every form is given. */
export interface FormProps {
  graph: Graph;
  onClose: () => void;
  /** With the graphs before and after. */
  onSaved: (before: Graph, after: Graph) => void;
}

interface EditDialogProps extends FormProps {
  title: string;
  /** None while the form is not filled in, or changes nothing. */
  edits: Edit[];
  /** What was done, for the message afterwards. */
  summary: string;
  verb: "Add" | "Save" | "Remove";
  children: ComponentChildren;
}

const CONFLICT = notice(
  "The ontology has changed since you opened this form, so nothing was saved.",
  "What you typed is kept. Look over the changes again, which now start from the new text, and try again.",
  "conflict",
);

/** Saves against the revision that the form was opened on. After a conflict that is the present one. */
function useSave({ graph, edits, summary, onSaved, onClose }: EditDialogProps) {
  const [base, setBase] = useState(graph);
  return useAction(async () => {
    const reply = await api.editGraph({ revision: base.revision, edits }).catch(async (error: ApiError) => {
      if (error.status !== 409) throw error;
      setBase(await readGraph());
      throw new ApiError(409, [CONFLICT]);
    });
    if (reply.diff) changes.set([{ summary, ...reply }, ...changes.value]);
    // It is saved, whether or not the new graph can be had.
    const after = await readGraph().catch(() => undefined);
    if (after) onSaved(base, after);
    toast(reply.diff ? summary : "That changed nothing");
    onClose();
  });
}

/** A form, beside the diff that it would make. */
export function EditDialog(props: EditDialogProps) {
  const { graph, title, edits, verb, onClose, children } = props;
  const save = useSave(props);
  const wanted = JSON.stringify(edits);
  const preview = useLoad(
    edits.length > 0 ? (signal) => api.editGraph({ revision: graph.revision, edits, dry_run: true }, signal) : null,
    [wanted, graph.revision],
    { keep: true, delayMs: 250 },
  );
  const savedAs = useRef(wanted);
  useEffect(() => {
    if (save.error && savedAs.current !== wanted) save.cancel();
  }, [wanted, save.error]);
  const submit = () => {
    savedAs.current = wanted;
    if (edits.length > 0) void save.run();
  };
  // A preview conflicts only until the new graph has been loaded.
  const failure = save.error ?? (preview.error?.status === 409 ? undefined : preview.error);

  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        type="submit"
        look={verb === "Remove" ? "danger" : "primary"}
        isBusy={save.isBusy}
        disabled={edits.length === 0}
      >
        {verb}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={onClose} onSubmit={submit} actions={actions} isWide={verb !== "Remove"}>
      <div class={verb === "Remove" ? "stack" : "term-form"}>
        <div class="stack">{children}</div>
        <section class="stack" aria-label="Preview" aria-busy={preview.isLoading}>
          <h3>In the files</h3>
          <Notices errors={failure?.errors} warnings={preview.data?.warnings} />
          {preview.data?.diff && <Diff text={preview.data.diff} />}
          {!preview.data?.diff && !failure && (
            <p class="muted">The lines that will change appear here, before anything is written.</p>
          )}
        </section>
      </div>
    </Dialog>
  );
}
