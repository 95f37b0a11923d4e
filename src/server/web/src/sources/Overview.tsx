import type { CheckReply, Load, Source } from "../api";
import { setParameters, useRoute } from "../shell/route";
import { Tabs } from "../ui";
import { newestWrappers, wrappersOf } from "./catalog";
import { AllFindings, CheckButton } from "./Findings";
import { Overlay } from "./Overlay";
import { SourceGraph } from "./SourceGraph";

/** More than there are colours would be a tangle. */
const MOST_AT_FIRST = 6;

export function Overview({ sources, check }: { sources: Source[]; check: Load<CheckReply> }) {
  const tabs = [
    { id: "graph", title: "Source graph" },
    { id: "mappings", title: "Mappings" },
    { id: "findings", title: "Findings", badge: check.data?.findings.length },
  ] as const;
  const { parameters } = useRoute();
  const tab = tabs.find(({ id }) => id === parameters.tab)?.id ?? "graph";
  return (
    <Tabs
      label="All sources"
      tabs={tabs}
      value={tab}
      onChange={(id) => setParameters({ tab: id })}
      tools={<CheckButton check={check} />}
    >
      {tab === "graph" && <SourceGraph sources={sources} />}
      {tab === "mappings" && (
        <Overlay
          wrappers={sources.flatMap(wrappersOf)}
          atFirst={sources.flatMap(newestWrappers).slice(0, MOST_AT_FIRST)}
        />
      )}
      {tab === "findings" && <AllFindings check={check} />}
    </Tabs>
  );
}
