import "./links.css";
import { setParameters, useRoute } from "../shell/route";
import { useShortcuts } from "../shell/shortcuts";
import { Tabs } from "../ui";
import { filterOf } from "./filter";
import { RelatedMap } from "./RelatedMap";
import { Review } from "./Review";

const TABS = [
  { id: "review", title: "Review" },
  { id: "map", title: "Related tables" },
] as const;

export function LinksView() {
  const { parameters } = useRoute();
  const isMap = parameters.tab === "map";
  const open = (tab: string) => setParameters({ tab: tab === "map" ? tab : undefined });
  useShortcuts("Links", [
    { keys: "m", does: "Switch between the review and the map", run: () => open(isMap ? "review" : "map") },
  ]);
  return (
    <Tabs label="Links" tabs={TABS} value={isMap ? "map" : "review"} onChange={open}>
      {isMap ? <RelatedMap /> : <Review filter={filterOf(parameters)} />}
    </Tabs>
  );
}
