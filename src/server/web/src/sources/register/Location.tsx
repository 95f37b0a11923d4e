// The first step: which source, and where its data is.
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { api, notice, type Release, type Source, useAction, useLoad, useStatus } from "../../api";
import { setParameters, useRoute } from "../../shell/route";
import { Button, Combobox, Field, Notices, Select, TextInput } from "../../ui";
import { locationsOf } from "../catalog";
import { Frame } from "./Frame";
import { changeWork, draftFrom, goToStep, isDrafted, type Origin, useWork } from "./work";

const FORMAT_NAMES = "csv tsv json jsonl xml xlsx arff parquet sqlite".split(" ");
const FORMATS = [{ value: "", label: "told by the data" }, ...FORMAT_NAMES];

const BY_HAND = notice(
  "You have edited the TriG by hand, so nothing that you change here reaches it.",
  "To start from a new draft, discard those edits in the step Mapping.",
);

/** players, for data/players-v2.json. */
function sourceNameFor(location: string): string {
  const stem = location
    .replace(/[?#].*/, "")
    .split("/")
    .findLast((part) => /\p{L}/u.test(part.split(".")[0]!));
  return stem?.split(".")[0]!.replace(/[-_ ]v?\d.*$/, "") ?? "";
}

interface LocationFieldProps {
  label: string;
  hint?: string;
  value: string;
  onChange: (value: string) => void;
}

function LocationField({ label, hint, value, onChange }: LocationFieldProps) {
  const all = useLoad((signal) => api.getFiles({}, signal), []).data;
  const narrowed = useLoad(all?.more && value ? (signal) => api.getFiles({ prefix: value }, signal) : null, [value], {
    keep: true,
    delayMs: 150,
  }).data;
  const files = new Set([...(narrowed?.files ?? []), ...(all?.files ?? [])]);
  const options = [...files].filter((file) => file !== value).map((file) => ({ value: file, label: file }));
  return (
    <Field label={label} hint={hint}>
      <Combobox isFree options={options} value={value} onChange={onChange} placeholder="A file, a glob or a URL" />
    </Field>
  );
}

/** The one whose mappings are carried over, as far as the page can tell. */
function releaseBefore({ releases }: Source, version: string): Release | undefined {
  const index = releases.findIndex((release) => release.version === version);
  return index < 0 ? releases.at(-1) : releases[index - 1];
}

function sourceHint(known: Source | undefined, version: string): string {
  if (!known) return "Choose a source, or name a new one.";
  if (known.releases.some((release) => release.version === version))
    return `It has a release ${version} already. This adds a wrapper to that, or overwrites one; the impact tells which.`;
  if (version !== "") return "The mappings of the release before this version are carried over.";
  return `This follows release ${known.releases.at(-1)?.version}, whose mappings are carried over.`;
}

function useLocationHint(before: Release | undefined): string {
  const { hosts } = useStatus();
  const urls = hosts.length > 0 ? `a URL at ${hosts.join(", ")}` : "a URL at a host that --allow-host names";
  const earlier = before?.wrappers.flatMap(locationsOf);
  const again = earlier?.length ? ` Leave it empty to read ${[...new Set(earlier)].join(", ")} again.` : "";
  return `A path inside the workspace, such as data/*.csv, or ${urls}.${again}`;
}

function Options({ origin, change }: { origin: Origin; change: (changes: Partial<Origin>) => void }) {
  const { version, records, format } = origin;
  return (
    <div class="origin-options">
      <Field label="Version">
        <TextInput value={version} placeholder="the next" onChange={(text) => change({ version: text })} />
      </Field>
      <Field label="Format">
        <Select options={FORMATS} value={format} onChange={(text) => change({ format: text })} />
      </Field>
      <Field label="Records" hint="A JSONPath, XPath, sheet or table.">
        <TextInput value={records} placeholder="found in the data" onChange={(text) => change({ records: text })} />
      </Field>
    </div>
  );
}

export function Location({ sources }: { sources: Source[] }) {
  const work = useWork();
  const { origin } = work;
  const { source, locations } = origin;
  const known = sources.find(({ name }) => name === source.trim());
  const draft = useAction((signal) => draftFrom(origin, signal));
  const before = known && releaseBefore(known, origin.version.trim());
  const isComplete = source.trim() !== "" && (before !== undefined || locations.some((text) => text.trim()));
  const hint = useLocationHint(before);

  const change = (changes: Partial<Origin>) => {
    draft.cancel();
    changeWork({ origin: { ...origin, ...changes } });
  };
  const locate = (index: number, location: string) => {
    const isGuessed = index === 0 && source === sourceNameFor(locations[0]!) && !(known && locations[0] === "");
    change({ locations: locations.with(index, location), source: isGuessed ? sourceNameFor(location) : source });
  };
  const read = async () => {
    if (isComplete && (await draft.run())) goToStep("signature");
  };
  const submit = (event: Event) => {
    event.preventDefault();
    void read();
  };
  const isAskedTo = useRoute().parameters.draft === "now";
  useEffect(() => {
    if (!isAskedTo) return;
    setParameters({ draft: undefined }, { replace: true });
    void read();
  }, [isAskedTo]);
  useEffect(() => draft.cancel, []);
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current!.querySelectorAll("input")[source === "" ? 0 : 1]!.focus(), []);

  const next = { title: "Read the data", run: read, isBusy: draft.isBusy, isDisabled: !isComplete };
  const note = isDrafted(work) ? "Reading it again keeps your choices." : "Nothing is written until you confirm.";
  return (
    <Frame step="location" next={next} note={draft.isBusy ? "Reading the data…" : note}>
      <div class="scroll">
        <form ref={form} class="sheet narrow stack" onSubmit={submit}>
          <h2>Where is the data?</h2>
          <Field label="Source" hint={sourceHint(known, origin.version.trim())}>
            <Combobox
              isFree
              options={sources.flatMap(({ name }) => (name === source ? [] : { value: name, label: name }))}
              value={source}
              onChange={(name) => change({ source: name })}
            />
          </Field>
          {locations.map((location, index) => (
            <LocationField
              label={index === 0 ? "Location" : `Location ${index + 1}`}
              hint={index === locations.length - 1 ? hint : undefined}
              value={location}
              onChange={(text) => locate(index, text)}
            />
          ))}
          <Notices errors={draft.error?.errors} warnings={work.text === undefined ? [] : [BY_HAND]} />
          <div>
            <Button look="quiet" icon="plus" onClick={() => change({ locations: [...locations, ""] })}>
              Add another
            </Button>
          </div>
          <Options origin={origin} change={change} />
          <button type="submit" hidden />
        </form>
      </div>
    </Frame>
  );
}
