import { api, type Finding, type Source, useLoad } from "../api";
import { count } from "../lib/text";
import { hrefOf, navigate, useRoute } from "../shell/route";
import { useShortcuts } from "../shell/shortcuts";
import { EmptyState, Icon } from "../ui";
import { RefreshButton, RegisterButton, UnfinishedRelease } from "./actions";
import { FindingCount } from "./Findings";
import { Overview } from "./Overview";
import { SourcePage } from "./SourcePage";

interface SourceListProps {
  sources: Source[];
  current: string | undefined;
  findings: Finding[];
}

function SourceList({ sources, current, findings }: SourceListProps) {
  const names = [undefined, ...sources.map(({ name }) => name)];
  const move = (by: number) => () =>
    navigate("sources", { source: names.at((names.indexOf(current) + by) % names.length) });
  useShortcuts("Sources", [
    { keys: "j", does: "Go to the next source", run: move(1) },
    { keys: "k", does: "Go to the previous source", run: move(-1) },
  ]);
  return (
    <nav class="scroll" aria-label="Sources">
      <a href={hrefOf("sources")} aria-current={current === undefined ? "page" : undefined}>
        <Icon name="graph" />
        <span class="grow">All sources</span>
      </a>
      {sources.map(({ name, releases }) => (
        <a href={hrefOf("sources", { source: name })} aria-current={name === current ? "page" : undefined}>
          <Icon name="database" />
          <span class="grow clip" title={name}>
            {name}
          </span>
          <FindingCount findings={findings.filter(({ source }) => source === name)} />
          <span class="small muted">{count(releases.length, "release")}</span>
        </a>
      ))}
    </nav>
  );
}

function NoSources() {
  return (
    <EmptyState icon="database" title="There are no sources yet" actions={<RegisterButton look="primary" />}>
      <div class="stack">
        <p>
          A source is a file, an API or a database. Register its first release: say where the data is, and draw round
          the part of the global graph that it fills.
        </p>
        <UnfinishedRelease />
      </div>
    </EmptyState>
  );
}

/** The list of sources, beside all of them or one. */
export function Browser({ sources }: { sources: Source[] }) {
  const { parameters } = useRoute();
  const check = useLoad(sources.length > 0 ? (signal) => api.getCheck({}, signal) : null, []);
  if (sources.length === 0) return <NoSources />;
  const source = sources.find(({ name }) => name === parameters.source);
  return (
    <div class="sources">
      <aside class="source-list">
        <RegisterButton look="primary" source={source?.name} />
        <UnfinishedRelease />
        <SourceList sources={sources} current={parameters.source} findings={check.data?.findings ?? []} />
        <RefreshButton />
      </aside>
      {source ? (
        <SourcePage key={source.name} source={source} check={check} />
      ) : parameters.source === undefined ? (
        <Overview sources={sources} check={check} />
      ) : (
        <EmptyState icon="search" title={`There is no source “${parameters.source}”`}>
          It may have been renamed or removed. Choose another from the list.
        </EmptyState>
      )}
    </div>
  );
}
