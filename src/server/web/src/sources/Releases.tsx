// A source's releases, newest first, each with its wrappers and what has changed since the one before.
import { api, type Attribute, type Release, type Source, useLoad, type Wrapper } from "../api";
import { count, localName } from "../lib/text";
import { hrefOf } from "../shell/route";
import { Chip, type Column, Loaded, Table } from "../ui";
import { FreezeButton } from "./actions";
import { locationsOf } from "./catalog";
import { Changes } from "./Changes";

const SIGNATURE: Column<Attribute>[] = [
  { title: "Attribute", cell: ({ name }) => <Chip tone="attribute">{name}</Chip> },
  {
    title: "Path",
    cell: ({ path, is_optional }) => (
      <>
        <code>{path}</code> {is_optional && <span class="badge">optional</span>}
      </>
    ),
  },
  { title: "Steps", cell: ({ steps }) => <code>{steps.join("; ")}</code> },
  {
    title: "Feature",
    cell: ({ feature, via }) => (
      <>
        {feature !== null && <Chip tone="feature">{localName(feature)}</Chip>}
        {via.length > 0 && <span class="muted"> via {via.map(localName).join(" › ")}</span>}
      </>
    ),
  },
];

function WrapperSummary({ wrapper }: { wrapper: Wrapper }) {
  const { name, source, records, attributes, concepts, file, comment } = wrapper;
  const locations = locationsOf(wrapper);
  const linkTo = (tab: string, title: string) => (
    <a class="button quiet" href={hrefOf("sources", { source, tab, wrapper: name, show: name })}>
      {title}
    </a>
  );
  return (
    <section class="wrapper-summary" aria-label={name}>
      <div class="row">
        <Chip tone="wrapper">{name}</Chip>
        {wrapper.is_frozen && <Chip tone="accent">frozen</Chip>}
        <code class="grow clip muted" title={locations.join("\n")}>
          {[locations.join(", ") || "no location", records].filter(Boolean).join(" · ")}
        </code>
        {!wrapper.is_rdf && linkTo("mappings", "Contour")}
        {linkTo("rows", "Rows")}
        {linkTo("profile", "Profile")}
        {!wrapper.is_frozen && !wrapper.is_rdf && <FreezeButton wrapper={wrapper} />}
      </div>
      {comment && <p>{comment}</p>}
      {!wrapper.is_rdf && (
        <details>
          <summary class="muted">
            {count(attributes.length, "attribute")}, for {concepts.map(localName).join(", ")}, in <code>{file}</code>
          </summary>
          <Table label={`The signature of ${name}`} columns={SIGNATURE} rows={attributes} />
        </details>
      )}
    </section>
  );
}

function Difference({ name, from, to }: { name: string; from: string; to: string }) {
  const diff = useLoad((signal) => api.getDiff({ name, from, to }, signal), [name, from, to]);
  return <Loaded load={diff}>{({ changes }) => <Changes title={`Since release ${from}`} changes={changes} />}</Loaded>;
}

export function Releases({ source: { name, releases } }: { source: Source }) {
  const item = ({ version, wrappers }: Release, index: number) => {
    const previous = releases[index - 1];
    return (
      <li key={version} class="card stack" aria-label={`Release ${version}`}>
        <div class="row">
          <h2>Release {version}</h2>
          {index === releases.length - 1 && <span class="badge">newest</span>}
        </div>
        {wrappers.map((wrapper) => (
          <WrapperSummary key={wrapper.name} wrapper={wrapper} />
        ))}
        {previous && <Difference name={name} from={previous.version} to={version} />}
      </li>
    );
  };
  return (
    <ol class="releases" aria-label="Releases" reversed>
      {releases.map(item).reverse()}
    </ol>
  );
}
