import type { CheckReply, Load, Source } from "../api";
import { setParameters, useRoute } from "../shell/route";
import { Chip, Notices, Select, Tabs } from "../ui";
import { newestWrappers, wrappersOf } from "./catalog";
import { CheckButton, FindingCount, FindingList } from "./Findings";
import { Overlay } from "./Overlay";
import { Profile } from "./Profile";
import { Releases } from "./Releases";
import { Sample } from "./Sample";

export function SourcePage({ source, check }: { source: Source; check: Load<CheckReply> }) {
  const { parameters } = useRoute();
  const tabs = [
    { id: "releases", title: "Releases", badge: source.releases.length },
    { id: "mappings", title: "Mappings" },
    { id: "rows", title: "Sample rows" },
    { id: "profile", title: "Profile" },
  ] as const;
  const tab = tabs.find(({ id }) => id === parameters.tab)?.id ?? "releases";
  const wrappers = wrappersOf(source);
  const wrapper = wrappers.find(({ name }) => name === parameters.wrapper) ?? newestWrappers(source)[0];
  const findings = check.data?.findings.filter((finding) => finding.source === source.name) ?? [];
  const isWell = check.data && findings.every(({ severity }) => severity === "note");
  const chooser = wrapper && (tab === "rows" || tab === "profile") && (
    <Select
      aria-label="Wrapper"
      options={wrappers.map(({ name, version }) => ({ value: name, label: `${name} (release ${version})` }))}
      value={wrapper.name}
      onChange={(name) => setParameters({ wrapper: name, attribute: undefined })}
    />
  );
  return (
    <div class="fill">
      <header class="source-title row">
        <h2 class="clip">{source.name}</h2>
        {isWell ? <Chip tone="success">no drift</Chip> : <FindingCount findings={findings} />}
        <span class="grow" />
        <CheckButton check={check} />
      </header>
      <Tabs label={source.name} tabs={tabs} value={tab} onChange={(id) => setParameters({ tab: id })} tools={chooser}>
        {tab === "releases" && (
          <div class="scroll">
            <div class="sheet stack">
              <Notices errors={check.error?.errors} />
              <FindingList findings={findings} />
              <Releases source={source} />
            </div>
          </div>
        )}
        {tab === "mappings" && <Overlay wrappers={wrappers} atFirst={wrappers.slice(-3)} />}
        {tab === "rows" && wrapper && <Sample key={wrapper.name} wrapper={wrapper} />}
        {tab === "profile" && wrapper && <Profile wrapper={wrapper} />}
      </Tabs>
    </div>
  );
}
