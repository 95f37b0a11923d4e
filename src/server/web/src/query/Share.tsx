import { type SavedQuery, useStatus } from "../api";
import { Button, copyText, Dialog, Field, TextInput } from "../ui";

function Link({ label, hint, url }: { label: string; hint?: string | false; url: string }) {
  return (
    <Field label={label} hint={hint}>
      <div class="row">
        <TextInput
          readOnly
          class="input grow mono"
          value={url}
          onChange={() => {}}
          onFocus={(event) => event.currentTarget.select()}
        />
        <Button icon="copy" title={`Copy: ${label}`} onClick={() => copyText(url, "the URL")}>
          Copy
        </Button>
      </div>
    </Field>
  );
}

interface ShareProps {
  saved: SavedQuery | undefined;
  isChanged: boolean;
  onClose: () => void;
}

export function ShareDialog({ saved, isChanged, onClose }: ShareProps) {
  const file = saved && `${location.origin}/queries/${saved.name.split("/").map(encodeURIComponent).join("/")}`;
  const hint = isChanged
    ? "These give the query as it was saved, without your changes."
    : "These always give the present rows, to a spreadsheet or a program.";
  return (
    <Dialog isWide title="Share the query" onClose={onClose}>
      <Link
        label="This page"
        url={`${location.origin}/${location.hash}`}
        hint="It holds the whole query, saved or not."
      />
      {file ? (
        <>
          <Link label="As CSV" url={`${file}.csv`} />
          <Link label="As JSON" url={`${file}.json`} hint={hint} />
        </>
      ) : (
        <p class="muted">Once it is saved, it also has URLs that give its rows as CSV and JSON.</p>
      )}
      {useStatus().private && (
        <p class="muted">
          This server answers only those who have its token. A person first opens the address that{" "}
          <code>lavish serve</code> printed, and a program sends the token as a password or as{" "}
          <code>Authorization: Bearer</code>.
        </p>
      )}
    </Dialog>
  );
}
