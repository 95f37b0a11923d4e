// Saving and deleting a query. Whatever goes wrong, the text stays in the editor.
import { useState } from "preact/hooks";
import { api, ApiError, type SavedQuery, useAction } from "../api";
import { Button, Dialog, Field, Notices, TextInput, toast } from "../ui";
import { adjustLater, currentAddress, replaceQuery } from "./address";

export const openSaved = ({ name, text, revision }: SavedQuery): void =>
  replaceQuery({ saved: name, rev: revision, q: text });

/** A save that was refused, since the file is not as it was read. Without `theirs`, the file is gone. */
interface Conflict {
  name: string;
  isNew: boolean;
  theirs: SavedQuery | undefined;
}

export type Saving = ReturnType<typeof useSaving>;

export function useSaving(onSaved: (query: SavedQuery) => void) {
  const [step, setStep] = useState<"naming" | Conflict>();
  const action = useAction(async (signal, name: string, revision: string | undefined) => {
    const text = currentAddress().q ?? "";
    const adjust = adjustLater();
    try {
      const { query } = await api.saveQuery({ name, revision, text: text.replace(/\n?$/, "\n") }, signal);
      onSaved(query);
      adjust({ saved: query.name, rev: query.revision });
      setStep(undefined);
      toast(`Saved ${query.file}`);
    } catch (error) {
      if (!(error instanceof ApiError) || error.status !== 409) throw error;
      const { queries } = await api.getQueries({}, signal);
      setStep({ name, isNew: revision === undefined, theirs: queries.find((query) => query.name === name) });
    }
  });
  const goTo = (next: typeof step) => (action.cancel(), setStep(next));
  const save = () => {
    const { saved, rev } = currentAddress();
    if (saved === undefined) goTo("naming");
    else void action.run(saved, rev);
  };
  return { step, action, save, saveAs: () => goTo("naming"), close: () => goTo(undefined) };
}

function NameDialog({ action, close }: Saving) {
  const [name, setName] = useState(currentAddress().saved ?? "");
  const actions = (
    <>
      <Button onClick={close}>Cancel</Button>
      <Button type="submit" look="primary" isBusy={action.isBusy}>
        Save
      </Button>
    </>
  );
  return (
    <Dialog
      title="Save the query"
      onClose={close}
      onSubmit={() => action.run(name.trim(), undefined)}
      actions={actions}
    >
      <Field label="Name" hint="It becomes a file in queries/, and a URL that gives its rows.">
        <TextInput required pattern=".*\S.*" placeholder="tall-players" value={name} onChange={setName} />
      </Field>
      <Notices errors={action.error?.errors} />
    </Dialog>
  );
}

function ConflictDialog({ name, isNew, theirs, action, saveAs, close }: Saving & Conflict) {
  const title = !theirs
    ? `${name} has been deleted`
    : isNew
      ? `${name} exists already`
      : `${name} has changed since you opened it`;
  const actions = (
    <>
      {theirs && <Button onClick={() => (close(), openSaved(theirs))}>Open that one</Button>}
      <Button look={theirs && "danger"} isBusy={action.isBusy} onClick={() => action.run(name, theirs?.revision)}>
        {theirs ? "Replace it" : "Save it again"}
      </Button>
      <Button look="primary" autofocus onClick={saveAs}>
        Save as…
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={close} actions={actions}>
      <p>Nothing was saved, and your text is still in the editor. {theirs && `This is ${theirs.file} now:`}</p>
      {theirs && <pre class="command">{theirs.text}</pre>}
      <Notices errors={action.error?.errors} />
    </Dialog>
  );
}

export function SavingDialogs(saving: Saving) {
  const { step, action, close } = saving;
  if (step === "naming") return <NameDialog {...saving} />;
  if (step) return <ConflictDialog {...saving} {...step} />;
  if (!action.error) return null;
  return (
    <Dialog title="The query was not saved" onClose={close}>
      <Notices errors={action.error.errors} />
    </Dialog>
  );
}

export function DeleteDialog({ query, onClose }: { query: SavedQuery; onClose: () => void }) {
  const { name, revision, file, text } = query;
  const action = useAction(async (signal) => {
    const adjust = adjustLater();
    await api.deleteQuery({ name, revision }, signal);
    adjust({ saved: undefined, rev: undefined });
    onClose();
    toast(`Deleted ${file}. Its text is still in the editor.`);
  });
  const actions = (
    <>
      <Button autofocus onClick={onClose}>
        Cancel
      </Button>
      <Button look="danger" icon="trash" isBusy={action.isBusy} onClick={() => action.run()}>
        Delete
      </Button>
    </>
  );
  return (
    <Dialog title={`Delete ${name}?`} onClose={onClose} actions={actions}>
      <p>This removes {file}, and its URLs stop giving rows.</p>
      <pre class="command">{text}</pre>
      <Notices errors={action.error?.errors} />
    </Dialog>
  );
}
