// The buttons that do something to sources.
import { useState } from "preact/hooks";
import { api, reloadAll, useAction, useCanEdit, useStatus, type Wrapper } from "../api";
import { count } from "../lib/text";
import { hrefOf } from "../shell/route";
import { useShortcuts } from "../shell/shortcuts";
import { Button, Dialog, EditButton, explainReadOnly, Icon, Notices, toast } from "../ui";
import { beginRelease, useWork } from "./register/work";

export function RegisterButton({ source, look }: { source?: string; look?: "primary" }) {
  const begin = () => beginRelease({ source });
  useShortcuts("Releases", [{ keys: "n", does: "Register a release", run: useCanEdit() ? begin : explainReadOnly }]);
  return (
    <EditButton look={look} icon="plus" keys="n" onClick={begin}>
      Register a release
    </EditButton>
  );
}

export function UnfinishedRelease() {
  const { drafted } = useWork();
  if (!useCanEdit() || !drafted) return null;
  return (
    <a class="unfinished" href={hrefOf("sources", { register: "mapping" })}>
      <Icon name="edit" />
      <span class="clip">
        Resume {drafted.draft.source} {drafted.draft.version}
      </span>
    </a>
  );
}

export function RefreshButton() {
  const refresh = useAction((signal) => api.refresh({}, signal));
  const Tag = useStatus().authorized ? Button : EditButton;
  const run = async () => {
    const wrappers = (await refresh.run())?.wrappers;
    reloadAll();
    if (!wrappers) return;
    const read = wrappers.reduce((total, wrapper) => total + wrapper.read, 0);
    toast(`Refreshed ${count(wrappers.length, "wrapper")}: ${count(read, "document")} read anew`);
  };
  return (
    <>
      <Tag icon="refresh" title="Fetch and read what has changed" isBusy={refresh.isBusy} onClick={run}>
        Refresh all
      </Tag>
      {refresh.error && (
        <Dialog title="The refresh failed" onClose={refresh.cancel}>
          <Notices errors={refresh.error.errors} warnings={refresh.error.warnings} />
        </Dialog>
      )}
    </>
  );
}

function FreezeDialog({ wrapper: { name, file }, onClose }: { wrapper: Wrapper; onClose: () => void }) {
  const freeze = useAction((signal) => api.freeze({ name }, signal));
  const submit = async () => {
    const reply = await freeze.run();
    if (!reply) return;
    for (const { wrapper, rows } of reply.frozen) toast(`Froze ${wrapper}, with ${count(rows, "row")}`);
    onClose();
  };
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" look="primary" isBusy={freeze.isBusy}>
        Freeze
      </Button>
    </>
  );
  return (
    <Dialog title={`Freeze ${name}?`} onClose={onClose} onSubmit={submit} actions={actions}>
      <p>
        Its last good rows are written into the workspace, and it reads only those from then on. That suits a source
        that has changed in place, or shut down.
      </p>
      <p class="muted">
        To undo it, take <code>lav:frozen</code> out of <code>{file}</code>.
      </p>
      <Notices errors={freeze.error?.errors} />
    </Dialog>
  );
}

export function FreezeButton({ wrapper }: { wrapper: Wrapper }) {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <EditButton look="quiet" icon="lock" aria-label={`Freeze ${wrapper.name}`} onClick={() => setAsking(true)}>
        Freeze
      </EditButton>
      {isAsking && <FreezeDialog wrapper={wrapper} onClose={() => setAsking(false)} />}
    </>
  );
}
