// What is done with a query as a whole: opening, undoing, saving and sharing it.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { api, type SavedQuery, useCanEdit, useLoad } from "../api";
import { useStore } from "../lib/store";
import { useShortcuts } from "../shell/shortcuts";
import { Button, Chip, Combobox, EditButton, explainReadOnly, Notices, type Option } from "../ui";
import { adjust, history, redo, replaceQuery, undo, useAddress } from "./address";
import { Menu } from "./Menu";
import { DeleteDialog, openSaved, SavingDialogs, useSaving } from "./saving";
import { ShareDialog } from "./Share";

function optionOf({ name, language, text }: SavedQuery): Option {
  return {
    value: name,
    label: name,
    keywords: text,
    detail: /^#\s*(.*)/.exec(text)?.[1] ?? (language === "walk" ? "walk" : "SPARQL"),
  };
}

/** The editor has only line feeds, and a file ends with one. */
const plain = (text: string) => text.replace(/\r\n?/g, "\n").trimEnd();

export function QueryBar({ finishTyping }: { finishTyping: () => void }) {
  const { q, saved: name, rev } = useAddress();
  const { past, future } = useStore(history);
  const list = useLoad((signal) => api.getQueries({}, signal), []);
  const queries = list.data?.queries ?? [];
  const saved = queries.find((query) => query.name === name);
  const isChanged = saved !== undefined && plain(saved.text) !== plain(q ?? "");
  const saving = useSaving((query) =>
    list.amend((data) => ({ ...data, queries: [...data.queries.filter(({ file }) => file !== query.file), query] })),
  );
  const [dialog, setDialog] = useState<"share" | "delete">();
  const picker = useRef<HTMLInputElement>(null);

  // A link may give only the name.
  const isBare = name !== undefined && q === undefined && rev === undefined;
  useLayoutEffect(() => {
    if (isBare && saved) adjust({ q: saved.text, rev: saved.revision });
  }, [isBare, saved]);

  const canEdit = useCanEdit();
  const editing = (act: () => void) => (canEdit ? act : explainReadOnly);
  const save = editing(() => (finishTyping(), saving.save()));
  const open = (chosen: string) => queries.filter((query) => query.name === chosen).forEach(openSaved);
  const clear = () => replaceQuery({});
  useShortcuts("Query", [
    { keys: "n", does: "Start a new query", run: clear },
    { keys: "o", does: "Open a saved query", run: () => (picker.current?.focus(), picker.current?.click()) },
    { keys: "Mod+s", does: "Save the query", run: save },
    { keys: "Mod+z", does: "Undo", run: undo },
    { keys: ["Mod+y", "Mod+Z"], does: "Redo", run: redo },
  ]);

  const more = [
    { label: "Save as…", icon: "save" as const, run: editing(saving.saveAs) },
    isChanged && { label: "Go back to the saved text", icon: "history" as const, run: () => openSaved(saved) },
    saved !== undefined && { label: "Delete…", icon: "trash" as const, run: editing(() => setDialog("delete")) },
  ];
  return (
    <>
      <div class="query-bar bar">
        <Combobox
          aria-label="Saved queries"
          placeholder={queries.length > 0 ? "Open a saved query" : "No saved queries yet"}
          inputRef={picker}
          options={queries.map(optionOf)}
          value={name ?? ""}
          onType={() => {}}
          onChange={open}
        />
        {isChanged && <Chip tone="warning">{saved.revision === rev ? "changed" : "the file has changed"}</Chip>}
        {name !== undefined && !saved && list.data && !list.isLoading && (
          <Chip tone="warning">no such saved query</Chip>
        )}
        <span class="grow" />
        <Button look="quiet" icon="undo" label="Undo" keys="Mod+z" disabled={past.length === 0} onClick={undo} />
        <Button
          look="quiet"
          icon="undo"
          class="query-redo"
          label="Redo"
          keys="Mod+y"
          disabled={future.length === 0}
          onClick={redo}
        />
        <Button icon="plus" keys="n" onClick={clear}>
          New
        </Button>
        <Button icon="link" disabled={!q} onClick={() => setDialog("share")}>
          Share
        </Button>
        <span class="query-save">
          <EditButton icon="save" keys="Mod+s" disabled={!q} isBusy={saving.action.isBusy} onClick={save}>
            Save
          </EditButton>
          <Menu class="button square" label="More ways to save" items={[more]}>
            {null}
          </Menu>
        </span>
      </div>
      <Notices errors={list.error?.status ? list.error.errors : []} />
      <SavingDialogs {...saving} />
      {dialog === "share" && <ShareDialog saved={saved} isChanged={isChanged} onClose={() => setDialog(undefined)} />}
      {dialog === "delete" && saved && <DeleteDialog query={saved} onClose={() => setDialog(undefined)} />}
    </>
  );
}
