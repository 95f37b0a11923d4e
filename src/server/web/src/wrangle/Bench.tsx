import { api, useLoad } from "../api";
import { useRoute } from "../shell/route";
import { Split } from "../ui";
import { useChanging } from "./changing";
import { Contexts } from "./Contexts";
import { Inspector } from "./Inspector";
import { Result, useResult } from "./Result";
import { selectionOf } from "./selection";
import { WorkingsTabs } from "./Workings";

/** One wrangle: its result above its workings, and beside them the selected value above the hints. */
export function Bench({ name, names }: { name: string; names: string[] }) {
  const { parameters } = useRoute();
  const result = useResult(name);
  const workings = useLoad((signal) => api.getWrangleWorkings({ name }, signal), []);
  const changing = useChanging(name, workings.data?.metrics ?? []);
  const selection = result.data && selectionOf(result.data, parameters);
  const columns = result.data?.columns.slice(1) ?? [];
  return (
    <Split name="wrangle" share={0.7}>
      <Split name="wrangle-result" share={0.6} isStacked>
        <Result {...{ name, names, selection, changing }} load={result} />
        <WorkingsTabs name={name} load={workings} outcome={changing.outcome} />
      </Split>
      <Split name="wrangle-side" share={0.42} isStacked>
        <Inspector {...{ name, selection, changing }} />
        <Contexts {...{ name, columns, changing }} weights={workings.data?.weights ?? []} />
      </Split>
    </Split>
  );
}
